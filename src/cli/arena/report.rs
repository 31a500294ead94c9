//! How a match is shown, while it runs and afterwards.

use std::io::{self, Write};

use crate::arena::{Sprt, Summary, Terms};

#[derive(clap::Args)]
pub(super) struct ReportFlags {
    /// Test "A is LO Elo ahead" against "A is HI ahead"; a whole match ends at the verdict
    #[arg(long, value_name = "LO,HI", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// Print the result as a line of JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl ReportFlags {
    pub(super) fn print(&self, terms: &Terms, summary: &Summary) -> io::Result<()> {
        let [a, b] = &terms.engines;
        if self.json {
            writeln!(io::stdout(), "{}", summary.to_json())
        } else {
            writeln!(io::stdout(), "A         {a}\nB         {b}\n{summary}")
        }
    }
}
