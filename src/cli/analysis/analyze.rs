//! `wuzi analyze`: the best moves in a position.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::input::Input;
use super::output::{percent, progress, report, unless_unread};
use crate::cli::engine_flags::EngineFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::engine::Engine;
use crate::game::{Game, Origin};
use crate::platform;
use crate::record::Record;
use crate::results::Ranked;
use crate::search::{Analysis, Limits};
use crate::study::tags::in_words;

/// The text mentions a draw only if it is this likely.
const NOTABLE_DRAW_RATE: f64 = 0.2;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Analyze every position of a list, or the last of every game of a file
    #[arg(long, conflicts_with = "game")]
    all: bool,
    /// How many positions --all analyzes at once [default: the cores, divided by --threads]
    #[arg(long, value_name = "C", requires = "all", value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// How many moves to rank
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// List once the moves that mirror each other
    #[arg(long)]
    distinct: bool,
    /// Print a line of JSON for each move; with --all, for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

/// A line of `--all --json`.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Answer { game: usize, lines: Vec<Ranked> },
    Failure { game: usize, error: String },
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        if self.all { self.analyze_all() } else { self.analyze_one() }
    }

    fn analyze_one(&self) -> Result<ExitCode> {
        let game = self.input.record(&self.engine.board)?.game().clone();
        let names = self.engine.board.origin.on(game.size());
        let mut engine = self.engine.engine()?;
        engine.set_game(game.clone());
        let (limits, bar) = (self.limits(), progress());
        let analysis = engine.think_aloud(&limits, |so_far| {
            let rate = percent(so_far.score().win_rate());
            bar.set_message(format!(
                "depth {}: {} {rate}",
                so_far.depth,
                names.of(so_far.best_move())
            ));
        })?;
        bar.finish_and_clear();
        let (lines, text) = describe(&game, &analysis, names.origin);
        unless_unread(match self.json {
            true => lines.iter().try_for_each(|line| report(true, line, "")),
            false => report(false, &(), &text),
        })?;
        if limits.stop.is_raised() {
            return Ok(interrupted(&format!("the search had finished depth {}", analysis.depth)));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn analyze_all(&self) -> Result<ExitCode> {
        let source = self.input.open(&self.engine.board)?;
        let mut records = source.games().peekable();
        ensure!(records.peek().is_some(), "there are no positions to analyze");
        let (engines, limits) = (self.engine.engines(self.concurrency)?, self.limits());
        let (bar, origin) = (progress(), self.engine.board.origin);
        let (mut game, mut code) = (0, ExitCode::SUCCESS);
        let analyze = |engine: &mut Engine, record: Result<Record>| {
            // An answer must not depend on which positions its engine had before.
            engine.forget();
            engine.set_game(record?.game().clone());
            let analysis = engine.think(&limits)?;
            anyhow::Ok(describe(engine.game(), &analysis, origin))
        };
        let work = |engine: &mut Engine, record| {
            Some(analyze(engine, record)).filter(|_| !limits.stop.is_raised())
        };
        let records = records.take_while(|_| !limits.stop.is_raised());
        let printed = platform::map_in_order(engines, records, work, |answer| {
            game += 1;
            bar.set_message(format!("{game} positions analyzed"));
            let (entry, text) = match answer {
                None => return Ok(()),
                Some(Ok((lines, text))) => (Entry::Answer { game, lines }, text),
                Some(Err(error)) => {
                    code = ExitCode::FAILURE;
                    let error = format!("{error:#}");
                    let text = format!("error: {error}");
                    (Entry::Failure { game, error }, text)
                }
            };
            let printed =
                bar.suspend(|| report(self.json, &entry, &format!("game {game}: {text}")));
            printed.inspect_err(|_| limits.stop.raise())
        });
        bar.finish_and_clear();
        if printed.is_ok() && limits.stop.is_raised() {
            return Ok(interrupted("only the positions that were finished are listed"));
        }
        unless_unread(printed).map(|()| code)
    }

    fn limits(&self) -> Limits {
        let (lines, stop) = (Some(self.top.into()), interrupt::catch());
        Limits { lines, distinct: self.distinct, stop, ..self.engine.limits() }
    }
}

/// The lines for programs, and a table for people.
fn describe(game: &Game, analysis: &Analysis, origin: Origin) -> (Vec<Ranked>, String) {
    let (depth, nodes, ms) = (analysis.depth, analysis.nodes, analysis.elapsed.as_millis());
    let (side, rule, names) = (game.to_move(), game.rule(), origin.on(game.size()));
    let mut text = format!("{side} to move, {rule}; depth {depth}, {nodes} nodes, {ms} ms");
    let draws = analysis.lines[0].draw_rate().filter(|&rate| rate >= NOTABLE_DRAW_RATE);
    text.extend(draws.map(|rate| format!("; a draw is {} likely", percent(rate))));
    text += "\n    move  win rate  score  line";
    let ranked = Ranked::all(game, analysis, names);
    for (entry, line) in ranked.iter().zip(&analysis.lines) {
        let (rank, first, score) = (entry.rank, names.of(line.moves[0]), line.score);
        let (rate, line) = (percent(score.win_rate()), names.all(&line.moves).join(" "));
        text += &format!("\n{rank:2}  {first:4}  {rate:>8}  {score:>5}  {line}");
        text.extend(in_words(entry.tags()).map(|words| format!("  ({first} {words})")));
    }
    (ranked, text)
}
