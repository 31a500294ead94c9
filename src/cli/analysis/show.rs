//! `wuzi show`: a picture of the board.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::input::Input;
use crate::cli::engine_flags::BoardFlags;
use crate::record::diagram::{self, Style};
use crate::record::{GameResult, Record, svg};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    input: Input,
    /// Print a numbered diagram in SVG
    #[arg(long)]
    svg: bool,
    /// Put row 1 at the bottom
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    board: BoardFlags,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let record = self.input.record(&self.board)?;
        let mut out = io::stdout();
        if self.svg {
            write!(out, "{}", svg::write(&record, self.flip))?;
        } else {
            let color =
                out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|v| v.is_empty());
            write!(out, "{}", diagram::text(&record.game, Style { color, flipped: self.flip }))?;
            writeln!(out, "{}", caption(&record))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn caption(record: &Record) -> String {
    let game = &record.game;
    // A name from a file must not be able to steer the terminal.
    let player = |side: &str, name: &Option<String>| match name {
        Some(name) => format!("{side} ({})", name.replace(char::is_control, " ")),
        None => side.to_owned(),
    };
    let state = match (game.outcome(), record.result) {
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(GameResult::Win(winner))) => {
            format!("{} to move; {winner} won", game.to_move())
        }
        (None, Some(GameResult::Draw)) => format!("{} to move; drawn", game.to_move()),
        (None, None) => format!("{} to move", game.to_move()),
    };
    let (black, white) = (player("X black", &record.black), player("O white", &record.white));
    format!("{black}, {white}; {}; {state}", game.rule())
}
