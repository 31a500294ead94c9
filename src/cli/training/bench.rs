//! `wuzi bench`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use super::positions;
use crate::cli::engine_flags::EngineFlags;
use crate::game::{Game, Names, Origin, Point, Rule};
use crate::record::pos;

const DEFAULT_DEPTH: u32 = 14;

/// Openings and middle games under every rule, so that the signature covers them all.
const POSITIONS: [(Rule, usize, &str); 8] = [
    (Rule::Freestyle, 15, "h8i9g10"),
    (Rule::Freestyle, 15, "c3e4d6f6b5"),
    (Rule::Freestyle, 15, "m12k11l9j10k13l12"),
    (Rule::Freestyle, 20, "q4o5r7p7n3o6"),
    (Rule::Standard, 15, "d12f11e9g10c10f9"),
    (Rule::Renju, 15, "h8h9h6i10i6i9g9g8j11i7"),
    (Rule::Caro, 15, "h8i9i7g9h9h10"),
    (Rule::CaroExact, 15, "e5f6g5f5f4e3"),
];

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
            limits.depth.get_or_insert(DEFAULT_DEPTH);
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
        let board = &self.engine.board;
        match &self.file {
            Some(file) => positions::read(file, board.names(), |moves| {
                open_game(board.rule(), board.names(), &moves)
            }),
            None => POSITIONS
                .iter()
                .map(|&(rule, size, moves)| {
                    open_game(rule, Origin::Top.on(size), &pos::parse(moves)?)
                })
                .collect(),
        }
    }
}

fn open_game(rule: Rule, names: Names, moves: &[Point]) -> anyhow::Result<Game> {
    let game = Game::from_moves(names.size, rule, moves).map_err(|error| names.error(error))?;
    ensure!(game.outcome().is_none(), "the game is already over");
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Engine, Options};
    use crate::search::Limits;
    use crate::simd::IS_PORTABLE;

    #[test]
    fn the_portable_kernels_give_the_bench_signature() {
        IS_PORTABLE.set(true);
        let mut engine = Engine::new(Options::default()).unwrap();
        let mut nodes = 0;
        for (rule, size, moves) in POSITIONS {
            engine.set_game(
                open_game(rule, Origin::Top.on(size), &pos::parse(moves).unwrap()).unwrap(),
            );
            engine.forget();
            nodes += engine.think(&Limits::depth(DEFAULT_DEPTH).for_analysis()).unwrap().nodes;
        }
        let documented = include_str!("../../../docs/performance.md");
        assert!(documented.contains(&format!("`{nodes} nodes`")), "{nodes}");
    }
}
