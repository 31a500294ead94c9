//! `wuzi bench`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use crate::cli::engine_flags::EngineFlags;
use crate::cli::tell;
use crate::game::{Game, Names, Point, Rule};
use crate::record::list;
use crate::study::bench;

#[derive(clap::Args)]
pub(in crate::cli) struct BenchArgs {
    /// Positions to search in place of the built-in ones, a pos string at the start of each line
    file: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl BenchArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut limits = self.engine.given_limits().for_analysis();
        if limits.time.is_none() && limits.nodes.is_none() {
            limits.depth.get_or_insert(bench::DEPTH);
        }
        let (mut engine, mut out) = (self.engine.engine()?, io::stdout());
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for (number, game) in (1..).zip(self.games()?) {
            let names = self.engine.board.origin.on(game.size());
            engine.set_game(game);
            engine.forget();
            let found = engine.think(&limits)?;
            let (best, score) = (names.of(found.best_move()), found.score());
            writeln!(
                out,
                "{number:3}  depth {:2}  {best:3}  {score:>5}  {:9} nodes",
                found.depth, found.nodes
            )?;
            (nodes, elapsed) = (nodes + found.nodes, elapsed + found.elapsed);
        }
        Ok(writeln!(out, "{nodes} nodes {} nps", (nodes as f64 / elapsed.as_secs_f64()) as u64)?)
    }

    fn games(&self) -> anyhow::Result<Vec<Game>> {
        let (board, warn) =
            (&self.engine.board, |warning| tell(format_args!("warning: {warning}")));
        match &self.file {
            Some(file) => list::read(file, board.names(), false, warn, |moves| {
                open_game(board.rule(), board.names(), &moves)
            }),
            None => bench::games(),
        }
    }
}

fn open_game(rule: Rule, names: Names, moves: &[Point]) -> anyhow::Result<Game> {
    let game = Game::from_moves(names.size, rule, moves).map_err(|error| names.error(error))?;
    ensure!(game.outcome().is_none(), "the game is already over");
    Ok(game)
}
