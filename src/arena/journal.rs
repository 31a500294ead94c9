//! Results files: JSON lines, with the terms first and then each game as it ends.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{PlayedGame, Terms};

const FORMAT: &str = "wuzi-match";
const VERSION: u32 = 1;
/// Room for a few million games.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(flatten)]
    terms: Terms,
}

/// The games of one match, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    pub(crate) terms: Option<Terms>,
    /// In the order in which they were written.
    pub(crate) games: Vec<PlayedGame>,
    places: HashMap<u32, usize>,
}

impl Results {
    /// Adds a file's games. One that is already here counts once.
    pub(crate) fn add_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let bytes = File::open(path).map_err(Into::into).and_then(|file| contents(&file));
        bytes.and_then(|bytes| self.add_lines(&bytes)).map(drop).with_context(|| name(path))
    }

    pub(crate) fn contains(&self, number: u32) -> bool {
        self.places.contains_key(&number)
    }

    /// Returns how many bytes count: all but a last line that a kill cut short.
    fn add_lines(&mut self, bytes: &[u8]) -> anyhow::Result<usize> {
        let mut headed = false;
        for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
            let added = match serde_json::from_slice::<Value>(text) {
                _ if text.is_empty() => Ok(()),
                Ok(value) if value["format"] == FORMAT => {
                    headed = true;
                    self.add_header(value)
                }
                _ if !headed => bail!("not a results file of `wuzi match`"),
                Ok(value) => self.add_game(value),
                Err(_) if !line.ends_with(b"\n") => return Ok(bytes.len() - line.len()),
                Err(_) => Err(anyhow::anyhow!("not a line of JSON")),
            };
            added.with_context(|| format!("line {number}"))?;
        }
        Ok(bytes.len())
    }

    fn add_header(&mut self, header: Value) -> anyhow::Result<()> {
        let version = &header["version"];
        ensure!(version == VERSION, "version {version}, but this wuzi reads version {VERSION}");
        let Header { terms, .. } = serde_json::from_value(header)?;
        terms.check_same(self.terms.get_or_insert_with(|| terms.clone()))
    }

    fn add_game(&mut self, game: Value) -> anyhow::Result<()> {
        let game: PlayedGame = serde_json::from_value(game)?;
        ensure!(game.number > 0, "games are numbered from 1");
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
            let header = Header { format: FORMAT.into(), version: VERSION, terms: terms.clone() };
            journal.preamble = json_line(&header)?;
        } else if !whole.ends_with(b"\n") {
            journal.preamble = b"\n".to_vec();
        }
        Ok((journal, results))
    }

    /// Opens a file that should hold `text`, and adds whatever a kill kept from its end.
    pub(crate) fn of_text(path: &Path, text: &str) -> anyhow::Result<Journal> {
        let (mut journal, bytes) = Journal::open(path)?;
        let Some(missing) = text.as_bytes().strip_prefix(bytes.as_slice()) else {
            bail!("{} holds other games than the results; choose a new name", name(path));
        };
        journal.append(missing)?;
        Ok(journal)
    }

    pub(crate) fn append_game(&mut self, game: &PlayedGame) -> anyhow::Result<()> {
        self.append(&json_line(game)?)
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let bytes = [&std::mem::take(&mut self.preamble), bytes].concat();
        let written = self.file.seek(SeekFrom::End(0)).and_then(|_| self.file.write_all(&bytes));
        written.with_context(|| format!("cannot write {}", name(&self.path)))
    }

    fn open(path: &Path) -> anyhow::Result<(Journal, Vec<u8>)> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("cannot open {}", name(path)))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{} is being written by another match", name(path));
        }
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
