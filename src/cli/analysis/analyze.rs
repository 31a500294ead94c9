//! `wuzi analyze`: the best moves in a position.

use std::process::ExitCode;

use super::input::Input;
use super::output::{percent, progress, report, unless_unread};
use crate::cli::engine_flags::EngineFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::game::{Game, Names};
use crate::results::Ranked;
use crate::search::{Analysis, Limits};

/// The text mentions a draw only if it is this likely.
const NOTABLE_DRAW_RATE: f64 = 0.2;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// How many moves to rank
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// List once the moves that mirror each other
    #[arg(long)]
    distinct: bool,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let game = self.input.record(&self.engine.board)?.game().clone();
        let names = self.engine.board.origin.on(game.size());
        let mut engine = self.engine.engine()?;
        engine.set_game(game.clone());
        let limits = Limits {
            lines: Some(self.top.into()),
            distinct: self.distinct,
            stop: interrupt::catch(),
            ..self.engine.limits()
        };
        let bar = progress();
        let analysis = engine.think_aloud(&limits, |so_far| {
            let rate = percent(so_far.score().win_rate());
            bar.set_message(format!(
                "depth {}: {} {rate}",
                so_far.depth,
                names.of(so_far.best_move())
            ));
        })?;
        bar.finish_and_clear();
        unless_unread(self.print(&game, &analysis, names))?;
        if limits.stop.is_raised() {
            return Ok(interrupted(&format!("the search had finished depth {}", analysis.depth)));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, game: &Game, analysis: &Analysis, names: Names) -> anyhow::Result<()> {
        let (depth, nodes, ms) = (analysis.depth, analysis.nodes, analysis.elapsed.as_millis());
        if !self.json {
            let (side, rule) = (game.to_move(), game.rule());
            let heading = format!("{side} to move, {rule}; depth {depth}, {nodes} nodes, {ms} ms");
            let draws = analysis.lines[0].draw_rate().filter(|&rate| rate >= NOTABLE_DRAW_RATE);
            let draws =
                draws.map_or(String::new(), |rate| format!("; a draw is {} likely", percent(rate)));
            report(false, &(), &format!("{heading}{draws}\n    move  win rate  score  line"))?;
        }
        for (entry, line) in Ranked::all(analysis, names).iter().zip(&analysis.lines) {
            let (rank, first, score) = (entry.rank, names.of(line.moves[0]), line.score);
            let (rate, line) = (percent(score.win_rate()), names.all(&line.moves).join(" "));
            let text = format!("{rank:2}  {first:4}  {rate:>8}  {score:>5}  {line}");
            report(self.json, entry, &text)?;
        }
        Ok(())
    }
}
