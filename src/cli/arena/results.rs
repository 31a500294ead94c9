//! `wuzi results`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::archive::ensure_unused;
use super::report::{ReportFlags, print_crosstable};
use crate::arena::{Crosstable, Journal, Results, Summary, Tally};
use crate::output::Replacement;

#[derive(clap::Args)]
pub(in crate::cli) struct ResultsArgs {
    /// Files written by `wuzi match` or `wuzi tournament` with --results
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
        let is_match = terms.system.is_none();
        ensure!(is_match || self.report.sprt.is_none(), "--sprt is for a match, not a tournament");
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
        if is_match {
            let mut summary = Summary::new(self.report.sprt);
            results.games.iter().for_each(|game| summary.add(game));
            self.report.print(&terms, &summary)?;
        } else {
            let mut table = Crosstable::new(&terms);
            results.games.iter().for_each(|game| table.add(game));
            print_crosstable(&table, self.report.json)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
