//! The commands that measure and train the engine.

mod bench;
mod positions;
mod selfplay;
mod train;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Search a set of positions (to depth 14 unless told otherwise), and print nodes and speed
    Bench(bench::BenchArgs),
    /// Play games against itself, and append them to a file to train on
    Selfplay(selfplay::SelfplayArgs),
    /// Fit an evaluation to self-play games
    #[command(subcommand)]
    Train(train::Target),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Bench(args) => args.run(),
            Command::Selfplay(args) => args.run(),
            Command::Train(target) => target.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
