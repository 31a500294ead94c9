//! The position that a command works on.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::arena::Results;
use crate::cli::engine_flags::BoardFlags;
use crate::game::Origin;
use crate::record::{self, Hint, Reader, Record, RecordError};

#[derive(clap::Args)]
pub(super) struct Input {
    /// Moves such as h8i9g7, a link, a file (SGF, .lib, .rif, .psq and more), or - for stdin
    pub(super) input: OsString,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
    /// Work on the position after these moves of the record's tree [default: the main line's end]
    #[arg(long, value_name = "MOVES")]
    pub(super) at: Option<String>,
    /// Of an input that has been opened, and that leads to no file, as a pipe does not.
    #[arg(skip)]
    fingerprint: Cell<Option<u64>>,
}

/// An input, ready to be read as games.
pub(super) struct Source {
    /// What to call it in a message.
    pub(super) name: String,
    pub(super) reader: Reader,
    /// The moves that lead to the position wanted.
    at: Option<String>,
    origin: Origin,
    /// Whether it came from a file or stdin, and not from the argument itself.
    pub(super) is_file: bool,
}

impl Input {
    pub(super) fn new(input: OsString, at: Option<&str>) -> Input {
        Input { input, game: None, at: at.map(str::to_owned), fingerprint: Cell::default() }
    }

    pub(super) fn open(&self, board: &BoardFlags) -> Result<Source> {
        let source = Source::open(&self.input, board)?;
        self.fingerprint.set(self.file().is_none().then(|| source.reader.fingerprint()));
        Ok(Source { at: self.at.clone(), ..source })
    }

    /// The file that the input is read from, where the system tells.
    fn file(&self) -> Option<PathBuf> {
        let path =
            Path::new(if self.input == "-" { OsStr::new("/dev/stdin") } else { &self.input });
        path.canonicalize().ok().filter(|path| path.is_file() && !path.starts_with("/dev/fd"))
    }

    /// Fails before any long work if `path` is the opened input, or is no place for a file.
    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        let name = path.display();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        ensure!(path != "-", "stdout carries the report, so name a file in place of -");
        let has = |print| record::read_file(path).is_ok_and(|it| it.fingerprint() == print);
        let is_input = path.is_file()
            && self.fingerprint.get().map_or_else(|| path.canonicalize().ok() == self.file(), has);
        ensure!(!is_input, "{name} is the input, and would be overwritten");
        // The engine's book and weights are inputs too.
        ensure!(!is_binary(path), "{name} is not a text file, and would be overwritten");
        Ok(())
    }

    /// The chosen game, or else the first.
    pub(super) fn record(&self, board: &BoardFlags) -> Result<Record> {
        let source = self.open(board)?;
        let (record, has_more) = source.game(self.game)?;
        if has_more {
            eprintln!("wuzi: this is the first of several games; --game N chooses another");
        }
        Ok(record)
    }
}

impl Source {
    pub(super) fn open(input: &OsStr, board: &BoardFlags) -> Result<Source> {
        let path = Path::new(input);
        let literal =
            input.to_str().filter(|&text| text != "-" && !path.exists() && !resembles_a_path(text));
        let (name, mut reader) = match literal {
            // Text with no move in it is no game, so the empty board needs spelling out.
            Some("") => ("the empty board".into(), Reader::from_text("(;)")),
            Some(text) => ("no such file, and as a position".into(), Reader::from_text(text)),
            None if path == "-" => ("stdin".into(), record::read_file(path)?),
            None if Results::recognises(path) => (path.display().to_string(), match_games(path)?),
            None => (path.display().to_string(), record::read_file(path)?),
        };
        if let Some(rule) = board.rule {
            reader = reader.rule(rule);
        }
        if let Some(size) = board.size {
            reader = reader.size(size.into());
        }
        let (origin, is_file) = (board.origin, literal.is_none());
        Ok(Source { name, reader: reader.origin(origin), at: None, origin, is_file })
    }

    /// The games in order. Their warnings go to stderr.
    pub(super) fn games(&self) -> impl Iterator<Item = Result<Record>> {
        self.reader.records().map(|record| self.explain(record))
    }

    /// The game with this number, from 1. With none, the first, and whether others follow it.
    pub(super) fn game(&self, number: Option<NonZeroUsize>) -> Result<(Record, bool)> {
        let read = || {
            let (record, mut later) = self.reader.records_from(number.map_or(1, usize::from))?;
            anyhow::Ok((self.explain(record)?, number.is_none() && later.next().is_some()))
        };
        read().with_context(|| self.name.clone())
    }

    pub(super) fn holds_several(&self) -> bool {
        self.reader.records_from(2).is_ok()
    }

    /// Fails if the first game cannot be read.
    pub(super) fn ensure_readable(&self) -> Result<()> {
        let error = self.reader.records().next().and_then(Result::err);
        error.map_or(Ok(()), |error| Err(anyhow!("{}: {}", self.name, with_flag(&error))))
    }

    fn explain(&self, record: Result<Record, RecordError>) -> Result<Record> {
        let mut record = record.map_err(|error| anyhow!(with_flag(&error)))?;
        let place = if self.is_file { format!("{}: ", self.name) } else { String::new() };
        for warning in record.warnings() {
            // A closed stderr is no reason to stop.
            let _ = writeln!(io::stderr(), "wuzi: warning: {place}{}", with_flag(warning));
        }
        if let Some(moves) = &self.at {
            record.go_to(moves, self.origin).context("--at")?;
        }
        Ok(record)
    }
}

/// The games of a results file, in the order of their numbers.
fn match_games(path: &Path) -> Result<Reader> {
    let mut results = Results::default();
    results.add_file(path)?;
    results.games.sort_by_key(|game| game.number);
    let games =
        results.terms.iter().flat_map(|terms| results.games.iter().map(|it| it.to_sgf(terms)));
    let sgf = games.collect::<Result<String>>().with_context(|| path.display().to_string())?;
    Ok(Reader::from_text(sgf))
}

fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(1024).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && start.contains(&0)
}

/// The message, and the flag that may mend it.
fn with_flag(error: &RecordError) -> String {
    match error.hint {
        None | Some(Hint::TooLarge) => error.to_string(),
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
    if record::link::recognises(text) {
        return false;
    }
    let text = text.split(['\t', '\n']).next().unwrap_or_default();
    let text = text.split(" #").next().unwrap_or_default();
    let extension = Path::new(text).extension().and_then(|extension| extension.to_str());
    let lettered =
        |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic) && word != "pass";
    !text.contains(['[', '{', '<'])
        && !text.contains("1/2")
        && (text.contains(['/', '\\']) || extension.is_some_and(lettered))
}
