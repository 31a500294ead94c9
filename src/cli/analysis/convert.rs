//! `wuzi convert`: games in another format.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::input::Input;
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;
use crate::game::Origin;
use crate::record::{self, Record};

const LEFT_OUT: &str = "left out, since this format cannot hold it";
/// The games of a collection whose losses are listed.
const MAX_REPORTED: usize = 5;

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
        let source = self.input.open(&self.board)?;
        let convert = |mut record: Record| {
            if self.input.at.is_some() {
                record.prune();
            }
            write(&record, self.to, self.board.origin)
        };
        if self.input.game.is_some() || !source.holds_several() {
            tell_left_out(&convert(source.game(self.input.game)?.0)?);
            return Ok(ExitCode::SUCCESS);
        }
        ensure!(
            !matches!(self.to, Format::Psq | Format::Lib),
            "{}: it holds several games, and this format only one; choose it with --game N",
            source.name
        );
        let (mut status, mut lossy) = (ExitCode::SUCCESS, 0);
        for (number, record) in (1..).zip(source.games()) {
            match record.and_then(convert).with_context(|| format!("game {number}")) {
                Ok(lost) if lost.is_empty() => {}
                Ok(lost) => {
                    lossy += 1;
                    if lossy <= MAX_REPORTED {
                        tell(format_args!("game {number}: {LEFT_OUT}: {}", lost.join(", ")));
                    }
                }
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    tell(format_args!("{}: {error:#}", source.name));
                    status = ExitCode::FAILURE;
                }
            }
        }
        if lossy > MAX_REPORTED {
            tell(format_args!("parts of {} more games were left out", lossy - MAX_REPORTED));
        }
        Ok(status)
    }
}

/// Prints a record, and says on stderr what the format has no place for.
pub(super) fn print(record: &Record, format: Format, origin: Origin) -> anyhow::Result<ExitCode> {
    tell_left_out(&write(record, format, origin)?);
    Ok(ExitCode::SUCCESS)
}

/// Prints a record, and returns what the format has no place for.
fn write(record: &Record, format: Format, origin: Origin) -> anyhow::Result<Vec<String>> {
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
    Ok(record.left_out(format))
}

fn tell_left_out(lost: &[String]) {
    if !lost.is_empty() {
        tell(format_args!("{LEFT_OUT}: {}", lost.join(", ")));
    }
}
