//! The commands that read, review and solve games.

mod advise;
mod analyze;
mod book;
mod collection;
mod convert;
mod games;
mod input;
mod output;
mod puzzles;
mod review;
mod show;
mod solve;
mod verify;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Rank the best moves in a position, each with its win rate and line
    Analyze(analyze::Args),
    /// Go through a game for its win rates, blunders and missed wins
    Review(review::Args),
    /// Prove that a position is won or lost
    Solve(solve::Args),
    /// Check a proof from `wuzi solve` against the plain rules
    Verify(verify::Args),
    /// Find proved puzzles in games, or make new ones
    Puzzles(puzzles::Args),
    /// Say what to do at a step of an opening rule, such as Soosyrv-8 or Swap2
    Advise(advise::Args),
    /// Build, read and exchange opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Draw a position, in text or as a numbered SVG diagram, or list its branches
    Show(show::Args),
    /// Print a game, or each game of a collection, in another format
    Convert(convert::Args),
    /// List or copy the games of collections, or those of a player or a position
    Games(games::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Analyze(args) => args.run(),
            Command::Review(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Verify(args) => args.run(),
            Command::Puzzles(args) => args.run(),
            Command::Advise(args) => args.run(),
            Command::Book(command) => command.run(),
            Command::Show(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Games(args) => args.run(),
        }
    }
}
