//! The commands that run matches and tournaments.

mod archive;
mod contest;
mod openings;
mod report;
mod results;
mod run_match;
mod tournament;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play a match between two engines
    Match(Box<run_match::MatchArgs>),
    /// Play a round robin or a gauntlet, and rate the engines
    Tournament(Box<tournament::TournamentArgs>),
    /// Add up the results files of a match or a tournament, or of its shards
    Results(results::ResultsArgs),
    /// Generate balanced openings for matches
    Openings(openings::OpeningsArgs),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Match(args) => args.run(),
            Command::Tournament(args) => args.run(),
            Command::Results(args) => args.run(),
            Command::Openings(args) => args.run(),
        }
    }
}
