//! `wuzi results`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::archive::ensure_unused;
use super::report::ReportFlags;
use crate::arena::{Journal, Results, Summary};
use crate::output::Replacement;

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
            Journal::ensure_idle(path)?;
            let mut file = Replacement::begin(path)?;
            for game in &results.games {
                let sgf = game.to_sgf(&terms)?;
                file.add(|out| out.write_all(sgf.as_bytes()))?;
            }
            file.commit()?;
        }
        self.report.print(&terms, &Summary::new(&results.games, self.report.sprt))?;
        Ok(ExitCode::SUCCESS)
    }
}
