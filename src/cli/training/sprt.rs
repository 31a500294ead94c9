//! `wuzi sprt`

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::value_parser;

use super::Reporter;
use crate::arena::{Allowance, EngineCommand, Sprt, Trial};
use crate::cli::engine_flags::{BoardFlags, threads_or_cores};
use crate::random::checksum;
use crate::train::Progress;

const NOT_ACCEPTED: u8 = 3;

#[derive(clap::Args)]
pub(in crate::cli) struct SprtArgs {
    /// The command of the engine on trial
    new: EngineCommand,
    /// The command of the engine to beat
    base: EngineCommand,
    /// Where each test gets a folder, from which the same command goes on
    #[arg(long, value_name = "FOLDER", default_value = "sprt")]
    folder: PathBuf,
    /// Nodes for a move
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Time for a move instead, which needs a quiet core for each game
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    time_ms: Option<u32>,
    /// The bounds in Elo
    #[arg(long, value_name = "LO,HI", default_value = "0,15", allow_hyphen_values = true)]
    sprt: Sprt,
    /// The most games
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "C", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    #[command(flatten)]
    board: BoardFlags,
}

impl SprtArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let SprtArgs { new, base, time_ms, sprt, games, .. } = self;
        let nodes = time_ms.is_none().then_some(self.nodes);
        let (rule, size) = (self.board.rule(), self.board.size());
        let terms = format!("{new}\n{base}\n{nodes:?} {time_ms:?} {games} {rule} {size}");
        // A binary or weights that changed under the same name must not inherit the old games.
        let files = new.files().chain(base.files()).map(fs::read).collect::<Result<Vec<_>, _>>()?;
        let seed = checksum(&[terms.into_bytes(), files.concat()].concat());
        let folder = self.folder.join(format!("test-{seed:016x}"));
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let allowance = Allowance { time_ms, nodes, clock_ms: None };
        let trial = Trial { folder, sprt, games, allowance, rule, size, seed };
        let (reporter, concurrency) = (Reporter::of_results(), threads_or_cores(self.concurrency));
        let finding =
            trial.play([new, base], concurrency, |share| reporter.show(Progress::Share(share)))?;
        reporter.show(Progress::Result(finding.summary));
        Ok(if finding.accepted { ExitCode::SUCCESS } else { NOT_ACCEPTED.into() })
    }
}
