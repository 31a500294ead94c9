//! `wuzi convert`: a game in another format.

use std::io::{self, Write};
use std::process::ExitCode;

use super::input::Input;
use crate::cli::engine_flags::BoardFlags;
use crate::record;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "pos", ignore_case = true)]
    to: Format,
    #[command(flatten)]
    board: BoardFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pos,
    Sgf,
    Psq,
    Json,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let record = self.input.record(&self.board)?;
        let text = record.to_text(match self.to {
            Format::Pos => record::Format::Pos,
            Format::Sgf => record::Format::Sgf,
            Format::Psq => record::Format::Psq,
            Format::Json => record::Format::Json,
        })?;
        io::stdout().write_all(text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
