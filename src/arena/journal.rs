//! Results files: JSON lines, with the terms first and then each game as it ends.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use encoding_rs::Encoding;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{PlayedGame, Terms};
use crate::platform::open_as_only_writer;

const FORMATS: [&str; 2] = ["wuzi-match", "wuzi-tournament"];
const VERSION: u32 = 1;
/// Room for a few million games.
const MAX_BYTES: u64 = 1 << 30;

/// What tells a header from a game. No line is read as a tree of values, which can take a hundred
/// times its length in memory.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(flatten)]
    terms: Terms,
}

/// The games of one match or tournament, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) terms: Option<Terms>,
    /// In the order in which they were written.
    pub(crate) games: Vec<PlayedGame>,
    places: HashMap<u32, usize>,
}

impl Results {
    /// Whether `path` is a file that begins as results do.
    pub(crate) fn recognises(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = |file: File| file.take(64).read_to_end(&mut start);
        path.is_file() && File::open(path).and_then(read).is_ok() && {
            let text = encoding_rs::UTF_8.decode(&start).0;
            let format = text.strip_prefix(r#"{"format":""#);
            format.is_some_and(|format| FORMATS.iter().any(|known| format.starts_with(known)))
        }
    }

    /// Adds a file's games. One that is already here counts once.
    pub(crate) fn add_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut add = || {
            let bytes = contents(&File::open(path)?)?;
            // Shards that were joined in PowerShell are in UTF-16.
            match Encoding::for_bom(&bytes) {
                Some((encoding, _)) => self.add_lines(encoding.decode(&bytes).0.as_bytes()),
                None => self.add_lines(&bytes),
            }
        };
        add().map(drop).with_context(|| name(path))
    }

    pub(crate) fn contains(&self, number: u32) -> bool {
        self.places.contains_key(&number)
    }

    /// Returns how many bytes count: all but a last line that a kill cut short.
    fn add_lines(&mut self, bytes: &[u8]) -> anyhow::Result<usize> {
        let mut headed = false;
        for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
            let added = match serde_json::from_slice::<Label>(text) {
                _ if text.is_empty() => Ok(()),
                Ok(Label { format: Some(format), version })
                    if FORMATS.contains(&format.as_str()) =>
                {
                    headed = true;
                    self.add_header(version, text)
                }
                Err(error) if !headed => bail!("not a results file of `wuzi match`: {error}"),
                _ if !headed => bail!("not a results file of `wuzi match`"),
                _ => match serde_json::from_slice::<IgnoredAny>(text) {
                    Ok(_) => self.add_game(text),
                    // A crash can also leave zeros where the last write should have been.
                    Err(error)
                        if !line.ends_with(b"\n") && (error.is_eof() || text.ends_with(&[0])) =>
                    {
                        return Ok(bytes.len() - line.len());
                    }
                    Err(_) => Err(anyhow::anyhow!("not a line of JSON")),
                },
            };
            added.with_context(|| format!("line {number}"))?;
        }
        Ok(bytes.len())
    }

    fn add_header(&mut self, version: Option<u32>, header: &[u8]) -> anyhow::Result<()> {
        let version = version.context("the header has no version")?;
        ensure!(version == VERSION, "version {version}, but this wuzi reads version {VERSION}");
        let terms: Terms = serde_json::from_slice(header)?;
        terms.check_engines()?;
        terms.check_same(self.terms.get_or_insert_with(|| terms.clone()))
    }

    fn add_game(&mut self, line: &[u8]) -> anyhow::Result<()> {
        let game: PlayedGame = serde_json::from_slice(line)?;
        ensure!(game.number > 0, "games are numbered from 1");
        let players = self.terms.as_ref().and_then(|terms| terms.players(game.number));
        ensure!(game.players == players, "game {} has the wrong players", game.number);
        let place = *self.places.entry(game.number).or_insert(self.games.len());
        match self.games.get(place) {
            Some(known) => ensure!(*known == game, "a second, different game {}", game.number),
            None => self.games.push(game),
        }
        Ok(())
    }
}

/// A file that grows by whole entries, and that no other runner may write meanwhile.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    /// Waits for the first entry, so that a match that cannot start leaves nothing in the way.
    preamble: Vec<u8>,
}

impl Journal {
    /// Opens the results file of a match on `terms`, new or not, and returns the games in it.
    pub(crate) fn of_results(path: &Path, terms: &Terms) -> anyhow::Result<(Journal, Results)> {
        let (mut journal, bytes) = Journal::open(path)?;
        let mut results = Results { terms: Some(terms.clone()), ..Results::default() };
        let whole = &bytes[..results.add_lines(&bytes).with_context(|| name(path))?];
        journal.file.set_len(whole.len() as u64).with_context(|| name(path))?;
        if whole.trim_ascii().is_empty() {
            let format = format!("wuzi-{}", terms.kind());
            let header = Header { format, version: VERSION, terms: terms.clone() };
            journal.preamble = json_line(&header)?;
        } else if !whole.ends_with(b"\n") {
            journal.preamble = b"\n".to_vec();
        }
        Ok((journal, results))
    }

    /// Opens a file that should hold `entries`, and adds whatever a kill kept from its end.
    pub(crate) fn of_entries(
        path: &Path,
        entries: impl Iterator<Item = anyhow::Result<String>>,
    ) -> anyhow::Result<Journal> {
        let (mut journal, bytes) = Journal::open(path)?;
        let foreign =
            format!("{} holds other games than the results; choose a new name", name(path));
        let mut unmatched = bytes.as_slice();
        for entry in entries {
            let entry = entry?.into_bytes();
            let (held, rest) = unmatched.split_at(entry.len().min(unmatched.len()));
            ensure!(entry.starts_with(held), foreign);
            journal.append(&entry[held.len()..])?;
            unmatched = rest;
        }
        ensure!(unmatched.is_empty(), foreign);
        Ok(journal)
    }

    /// Fails if a match is writing the file.
    pub(crate) fn ensure_idle(path: &Path) -> anyhow::Result<()> {
        if path.is_file() { Journal::open(path).map(drop) } else { Ok(()) }
    }

    pub(crate) fn append_game(&mut self, game: &PlayedGame) -> anyhow::Result<()> {
        self.append(&json_line(game)?)
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let bytes = [&std::mem::take(&mut self.preamble), bytes].concat();
        let written = self.file.seek(SeekFrom::End(0)).and_then(|end| {
            // A full disk must not leave half an entry.
            self.file.write_all(&bytes).inspect_err(|_| drop(self.file.set_len(end)))
        });
        written.with_context(|| format!("cannot write {}", name(&self.path)))
    }

    fn open(path: &Path) -> anyhow::Result<(Journal, Vec<u8>)> {
        let file = open_as_only_writer(File::options().read(true).write(true).create(true), path)
            .with_context(|| format!("cannot open {}", name(path)))?
            .with_context(|| format!("{} is being written by another match", name(path)))?;
        let bytes = contents(&file).with_context(|| name(path))?;
        Ok((Journal { file, path: path.to_owned(), preamble: Vec::new() }, bytes))
    }
}

fn json_line(entry: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    Ok((serde_json::to_string(entry)? + "\n").into_bytes())
}

fn contents(mut file: &File) -> anyhow::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    ensure!(metadata.is_file(), "not a regular file");
    ensure!(metadata.len() <= MAX_BYTES, "larger than {} MiB", MAX_BYTES >> 20);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn name(path: &Path) -> String {
    path.display().to_string()
}
