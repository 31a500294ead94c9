//! `wuzi results`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::archive::{ensure_unused, sgf_journal};
use super::report::ReportFlags;
use crate::arena::{Results, Summary};

#[derive(clap::Args)]
pub(in crate::cli) struct ResultsArgs {
    /// Files written by `wuzi match --results`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write all the games to a new SGF file
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

impl ResultsArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut results = Results::default();
        self.files.iter().try_for_each(|path| results.add_file(path))?;
        let terms = results.terms.context("the files hold no game")?;
        if let Some(path) = &self.sgf {
            ensure_unused(path, "choose a new name")?;
            sgf_journal(path, &terms, &results.games)?;
        }
        self.report.print(&terms, &Summary::new(&results.games, self.report.sprt))?;
        Ok(ExitCode::SUCCESS)
    }
}
