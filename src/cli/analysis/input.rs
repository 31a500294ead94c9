//! The position that a command works on.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::cli::engine_flags::BoardFlags;
use crate::record::{self, Hint, Reader, Record, RecordError};

#[derive(clap::Args)]
pub(super) struct Input {
    /// Moves such as h8i9g7, a file (pos, SGF, .psq, offsets, playok or JSON), or - for stdin
    input: OsString,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
}

/// The text of an input, ready to be read as games.
pub(super) struct Source {
    /// What to call it in a message.
    name: String,
    reader: Reader,
    /// Whether it came from a file or stdin, and not from the argument itself.
    pub(super) is_file: bool,
}

impl Input {
    pub(super) fn open(&self, board: &BoardFlags) -> Result<Source> {
        let path = Path::new(&self.input);
        let literal = self
            .input
            .to_str()
            .filter(|&text| text != "-" && !path.exists() && !resembles_a_path(text));
        let (name, text): (String, String) = match literal {
            // Text with no move in it is no game, so the empty board needs spelling out.
            Some("") => ("the empty board".into(), "(;)".into()),
            Some(text) => ("no such file, and as a position".into(), text.into()),
            None if path == "-" => ("stdin".into(), record::read_text(path)?),
            None => (path.display().to_string(), record::read_text(path)?),
        };
        let mut reader = Reader::from_text(text);
        if let Some(rule) = board.rule {
            reader = reader.rule(rule);
        }
        if let Some(size) = board.size {
            reader = reader.size(size.into());
        }
        Ok(Source { name, reader, is_file: literal.is_none() })
    }

    /// Fails before any long work if `path` is the input, or is no place for a file.
    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        let name = path.display();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        ensure!(path != "-", "stdout carries the report, so name a file in place of -");
        let real = |path: &Path| path.canonicalize().ok();
        let is_input = real(path).is_some() && real(path) == real(Path::new(&self.input));
        ensure!(!is_input, "{name} is the input, and would be overwritten");
        Ok(())
    }

    /// The chosen game, or else the first.
    pub(super) fn record(&self, board: &BoardFlags) -> Result<Record> {
        let source = self.open(board)?;
        let record = source.game(self.game.map_or(1, NonZeroUsize::get))?;
        if self.game.is_none() && source.holds_several() {
            eprintln!("wuzi: this is the first of several games; --game N chooses another");
        }
        Ok(record)
    }
}

impl Source {
    /// The games in order. Their warnings go to stderr.
    pub(super) fn games(&self) -> impl Iterator<Item = Result<Record>> {
        self.reader.records().map(|record| self.explain(record))
    }

    pub(super) fn holds_several(&self) -> bool {
        self.reader.records().nth(1).is_some()
    }

    /// The game with this number, from 1.
    pub(super) fn game(&self, number: usize) -> Result<Record> {
        match self.reader.records().take(number).enumerate().last() {
            Some((index, game)) if index + 1 == number => self.explain(game),
            Some((index, _)) => Err(anyhow!("the last game is number {}", index + 1)),
            None => Err(anyhow!("it holds no game")),
        }
        .with_context(|| self.name.clone())
    }

    fn explain(&self, record: Result<Record, RecordError>) -> Result<Record> {
        let record = record.map_err(|error| anyhow!(with_flag(&error)))?;
        let place = if self.is_file { format!("{}: ", self.name) } else { String::new() };
        for warning in record.warnings() {
            // A closed stderr is no reason to stop.
            let _ = writeln!(io::stderr(), "wuzi: warning: {place}{}", with_flag(warning));
        }
        Ok(record)
    }
}

/// The message, and the flag that may mend it.
fn with_flag(error: &RecordError) -> String {
    match error.hint {
        None => error.to_string(),
        Some(Hint::OtherRule(rule)) => format!("{error} (if not {rule}, give --rule)"),
        Some(Hint::GiveRule) => format!("{error} (give --rule)"),
        Some(Hint::GiveSize) => format!("{error} (give --size)"),
        Some(Hint::SizeConflict { written, given }) => {
            format!("the record's board size is {written}, but --size is {given}")
        }
    }
}

/// Moves have no folder and no extension, though their labels and comments may.
fn resembles_a_path(text: &str) -> bool {
    let text = text.split(['\t', '\n']).next().unwrap_or_default();
    let text = text.split(" #").next().unwrap_or_default();
    let extension = Path::new(text).extension().and_then(|extension| extension.to_str());
    let lettered =
        |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic) && word != "pass";
    !text.contains(['[', '{'])
        && !text.contains("1/2")
        && (text.contains(['/', '\\']) || extension.is_some_and(lettered))
}
