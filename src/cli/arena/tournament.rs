//! `wuzi tournament`.

use std::process::ExitCode;

use super::contest::ContestFlags;
use super::report::print_crosstable;
use crate::arena::{Crosstable, EngineCommand, System};

#[derive(clap::Args)]
pub(in crate::cli) struct TournamentArgs {
    /// Two or more commands of Gomocup engines, or after `baseline:` of baseline-protocol ones
    #[arg(required = true, value_name = "ENGINE")]
    engines: Vec<EngineCommand>,
    /// Play only the first engine against each of the others
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    contest: ContestFlags,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl TournamentArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let system = if self.gauntlet { System::Gauntlet } else { System::RoundRobin };
        let contest = self.contest.arrange(self.engines, Some(system))?;
        let table = Crosstable::new(&contest.terms);
        self.contest.hold(&contest, table, |table| print_crosstable(table, self.json))
    }
}
