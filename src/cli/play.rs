//! `wuzi` with no command: play on stdin and stdout.

use std::io::{self, BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use clap::ArgAction;

use super::console::Terminal;
use super::engine_flags::EngineFlags;
use crate::book::{Book, NotebookFile};
use crate::game::Origin;
use crate::protocol::{self, Host, Setup};
use crate::terminal::{self, Screen};

/// Keeps what is typed in Yixin-Board, unless there is a `--book`.
const NOTES: &str = "wuzi-notes.book";

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    engine: EngineFlags,
    /// Open with balanced stones, and take the baseline protocol's swap when it pays
    #[arg(long, env = "WUZI_SWAP", value_name = "0|1", value_parser = switch)]
    #[arg(action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "0", default_missing_value = "1", hide_possible_values = true)]
    swap: bool,
    /// Think on the opponent's time
    #[arg(long, env = "WUZI_PONDER", value_name = "0|1", value_parser = switch)]
    #[arg(action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "0", default_missing_value = "1", hide_possible_values = true)]
    ponder: bool,
    /// Play from this book, which `wuzi book build` makes
    #[arg(long, env = "WUZI_BOOK", value_name = "FILE")]
    book: Option<PathBuf>,
    /// The answer to a player id; when empty, no name line is sent
    #[arg(long, env = "WUZI_NAME", default_value = "wuzi", value_parser = one_line)]
    name: String,
    /// Does nothing; Yixin-Board passes it on Windows
    #[arg(long = "force-utf8")]
    _force_utf8: bool,
}

impl PlayArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let PlayArgs { engine: flags, swap, ponder, book, name, .. } = self;
        let mut engine = flags.engine()?;
        let opened = book.as_deref().map(Book::open).transpose()?.map(Arc::new);
        if let Some(opened) = opened.clone() {
            engine.set_book(opened);
        }
        let notebook = NotebookFile { path: book.unwrap_or(NOTES.into()), book: opened };
        let setup = Setup {
            engine,
            notebook: Box::new(notebook),
            limits: flags.given_limits(),
            is_hash_given: flags.hash_mb.is_some(),
            name,
            swap,
            ponder,
            origin: flags.board.origin,
        };
        let output = Arc::new(Mutex::new(io::stdout()));
        let host = Host { input: Box::new(BufReader::new(io::stdin())), output };
        match screen(flags.board.origin) {
            Some(screen) => terminal::serve(setup, host, screen)?,
            None => protocol::serve(setup, host)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// None for a program, which may never read stderr.
fn screen(origin: Origin) -> Option<Screen> {
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let is_person = io::stdin().is_terminal() && io::stderr().is_terminal();
    is_person.then(|| Screen::new(Terminal::default(), !plain, origin))
}

/// A slip must not turn the swap on, since some hosts count it as a loss.
fn switch(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Ok(true),
        "" | "0" | "false" | "no" | "off" => Ok(false),
        _ => Err("expected 0 or 1"),
    }
}

/// A second line would be read as the first move.
fn one_line(name: &str) -> Result<String, &'static str> {
    if name.contains(char::is_control) {
        return Err("a name must be one line, with no control characters");
    }
    Ok(name.to_owned())
}
