//! The commands that measure and train the engine.

mod bench;
mod selfplay;
mod train;

use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Search a set of positions, and print the nodes and the speed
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

/// Drawn only at a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg} ({eta} left)");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
