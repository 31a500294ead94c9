//! `wuzi match`.

use std::process::ExitCode;

use super::contest::ContestFlags;
use super::report::ReportFlags;
use crate::arena::{EngineCommand, Summary};

#[derive(clap::Args)]
pub(in crate::cli) struct MatchArgs {
    /// The command of a Gomocup engine, or after `baseline:` of a baseline-protocol one
    a: EngineCommand,
    /// The opponent's command
    b: EngineCommand,
    #[command(flatten)]
    contest: ContestFlags,
    #[command(flatten)]
    report: ReportFlags,
}

impl MatchArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let contest = self.contest.arrange(vec![self.a, self.b], None)?;
        let summary = Summary::new(self.report.sprt);
        self.contest.hold(&contest, summary, |summary| self.report.print(&contest.terms, summary))
    }
}
