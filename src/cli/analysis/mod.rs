//! The commands that read, review and solve games.

mod convert;
mod input;
mod show;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Draw a position, in text or as a numbered SVG diagram
    Show(show::Args),
    /// Print a game in another format
    Convert(convert::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Show(args) => args.run(),
            Command::Convert(args) => args.run(),
        }
    }
}
