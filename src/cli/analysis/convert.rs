//! `wuzi convert`: a game in another format.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::ensure;

use super::input::Input;
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;
use crate::game::Origin;
use crate::record::{self, Record};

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
pub(super) enum Format {
    Pos,
    Sgf,
    Psq,
    Json,
    Lib,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut record = self.input.record(&self.board)?;
        if self.input.at.is_some() {
            record.prune();
        }
        print(&record, self.to, self.board.origin)
    }
}

/// Prints a record, and says on stderr what the format has no place for.
pub(super) fn print(record: &Record, format: Format, origin: Origin) -> anyhow::Result<ExitCode> {
    let format = match format {
        Format::Pos => record::Format::Pos,
        Format::Sgf => record::Format::Sgf,
        Format::Psq => record::Format::Psq,
        Format::Json => record::Format::Json,
        Format::Lib => record::Format::Lib,
    };
    let garbles = format == record::Format::Lib && io::stdout().is_terminal();
    ensure!(!garbles, "a library is not text, so send it to a file, as in > book.lib");
    io::stdout().write_all(&record.to_bytes(format, origin)?)?;
    io::stdout().flush()?;
    let lost = record.left_out(format);
    if !lost.is_empty() {
        tell(format_args!("left out, since this format cannot hold it: {}", lost.join(", ")));
    }
    Ok(ExitCode::SUCCESS)
}
