//! `wuzi tune`

use std::path::PathBuf;

use clap::value_parser;

use super::{Reporter, fraction};
use crate::arena::{Spsa, Tunable, openings};
use crate::cli::engine_flags::{BoardFlags, EvalFlags, threads_or_cores};
use crate::game::Game;
use crate::train::Progress;

#[derive(clap::Args)]
pub(in crate::cli) struct TuneArgs {
    /// A file from `wuzi openings`
    openings: PathBuf,
    /// The numbers of src/search/tunables.rs to tune
    #[arg(required = true, value_name = "NAME=VALUE:STEP")]
    tunables: Vec<Tunable>,
    /// Where the numbers are kept, from which the same command goes on
    #[arg(long, value_name = "FILE", default_value = "tuning.json")]
    output: PathBuf,
    /// Games in all
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..))]
    games: u32,
    /// Nodes for a move
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The steps that a number drifts for each win
    #[arg(long, default_value_t = 0.008, value_parser = fraction)]
    rate: f32,
    /// Pairs of games to play at once [default: one for each core]
    #[arg(long, value_name = "C", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    eval: EvalFlags,
}

impl TuneArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (rule, size) = (self.board.rule(), self.board.size());
        let openings = openings::read(&self.openings, self.board.names(), rule)?;
        let openings = openings.iter().map(|moves| Game::from_moves(size, rule, moves));
        let openings = openings.collect::<Result<Vec<_>, _>>()?;
        let TuneArgs { tunables, games, nodes, rate, .. } = self;
        let (spsa, reporter) =
            (Spsa { tunables, pairs: games / 2, nodes, rate }, Reporter::of_results());
        let threads = threads_or_cores(self.concurrency);
        spsa.run(&self.output, (&self.eval.options(), &openings), threads, |done, setting| {
            reporter.show(Progress::Share(f64::from(done) / f64::from(games)));
            reporter.show(Progress::Result(format!("{done} games: {setting}")));
        })
    }
}
