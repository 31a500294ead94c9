//! `wuzi openings`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::value_parser;

use crate::arena::openings::Generator;
use crate::cli::engine_flags::{BoardFlags, EvalFlags};
use crate::cli::progress::progress_bar;
use crate::engine::{Engine, Options};
use crate::random::generator;
use crate::study::opening::OpeningRequest;

#[derive(clap::Args)]
pub(in crate::cli) struct OpeningsArgs {
    /// How many openings to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The stones in each
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    stones: u16,
    /// The size of the search that judges each
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The largest score, for either side, that counts as balanced
    #[arg(long, value_name = "SCORE", default_value_t = 60)]
    tolerance: u16,
    /// Makes the list repeat
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    eval: EvalFlags,
}

impl OpeningsArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let OpeningsArgs { count, nodes, seed, .. } = self;
        let (size, rule, stones) = (self.board.size(), self.board.rule(), self.stones.into());
        ensure!(stones <= size * size / 2, "{stones} stones would fill over half of the board");
        let request =
            OpeningRequest { size, rule, stones, nodes, tolerance: self.tolerance.into() };
        let engine = Engine::new(Options { seed, ..self.eval.options() })?;
        let mut openings = Generator::new(engine, generator(seed), request);
        let bar = progress_bar(count);
        for _ in 0..count {
            let opening = openings.find()?;
            let moves: String = opening.moves().map(|point| self.board.names().of(point)).collect();
            bar.suspend(|| writeln!(io::stdout(), "{moves}"))?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(ExitCode::SUCCESS)
    }
}
