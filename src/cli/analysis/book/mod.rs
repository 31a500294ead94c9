//! `wuzi book`: stored analysis.

mod build;
mod exchange;
mod show;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Grow a book from a position, best move first, and prove what can be proved
    #[command(args_override_self = true)]
    Build(build::Args),
    /// List the moves that a book has for a position
    Show(show::ShowArgs),
    /// Count a book's positions, and check that it is whole and consistent
    Check(show::CheckArgs),
    /// Add the positions and notes of RenLib, SGF, Yixin or Rapfi files
    Import(exchange::ImportArgs),
    /// Print a book's tree of variations
    Export(exchange::ExportArgs),
    /// Add other books to a book, or back one up into a new file
    Merge(exchange::MergeArgs),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Build(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Import(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Merge(args) => args.run(),
        }
    }
}
