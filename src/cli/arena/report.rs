//! How the result of a match or a tournament is shown.

use std::io::{self, Write};

use crate::arena::{Crosstable, Sprt, Summary, Terms};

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
        let (a, b) = (&terms.engines[0], &terms.engines[1]);
        if self.json {
            writeln!(io::stdout(), "{}", summary.to_json())
        } else {
            writeln!(io::stdout(), "A         {a}\nB         {b}\n{summary}")
        }
    }
}

pub(super) fn print_crosstable(table: &Crosstable, json: bool) -> io::Result<()> {
    if json {
        writeln!(io::stdout(), "{}", table.to_json())
    } else {
        write!(io::stdout(), "{table}")
    }
}
