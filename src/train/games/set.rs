//! The games of several files, which stay on disk until they are asked for.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::{Damage, PlayedGame, scan};
use crate::container::unseal;
use crate::train::{HoldOut, Progress};

#[derive(Default)]
pub(crate) struct GameSet {
    paths: Vec<PathBuf>,
    /// Copies of the inputs that can be read only once, such as pipes.
    copies: Vec<NamedTempFile>,
    listings: Vec<Listing>,
}

/// Where one game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Listing {
    file: u32,
    offset: u64,
    length: u16,
    pub(crate) turns: u16,
}

impl GameSet {
    /// The games of `files`, but for those that meet an opening in a file of `hold_outs`.
    pub(crate) fn of(
        files: &[PathBuf],
        hold_outs: &[PathBuf],
        report: &mut dyn FnMut(Progress),
    ) -> Result<GameSet> {
        let tests = hold_outs.iter().map(|file| Ok((HoldOut::read(file)?, 0)));
        let (mut tests, mut games) = (tests.collect::<Result<Vec<_>>>()?, GameSet::default());
        for file in files {
            let damage = games.add(file, |game| {
                let met = tests.iter_mut().find(|(openings, _)| openings.meets(game));
                met.map(|(_, count)| *count += 1).is_none()
            })?;
            damage.warning(file).into_iter().for_each(|text| report(Progress::Warning(text)));
        }
        for ((_, count), file) in tests.into_iter().zip(hold_outs) {
            let file = file.display();
            report(Progress::Note(format!(
                "left out {count} games that meet an opening of {file}"
            )));
        }
        Ok(games)
    }

    /// Lists each game of a file that `keep` accepts.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        mut keep: impl FnMut(&PlayedGame) -> bool,
    ) -> Result<Damage> {
        let file = self.paths.len() as u32;
        let mut list = || {
            let rereadable = self.rereadable(path)?;
            self.paths.push(rereadable.clone());
            scan(File::open(rereadable)?, |game, bytes| {
                if keep(&game) {
                    let (offset, length) = (bytes.start, (bytes.end - bytes.start) as u16);
                    let turns = game.turns.len() as u16;
                    self.listings.push(Listing { file, offset, length, turns });
                }
            })
        };
        list().with_context(|| cannot_read(path))
    }

    fn rereadable(&mut self, path: &Path) -> io::Result<PathBuf> {
        if path.metadata()?.is_file() {
            return Ok(path.to_owned());
        }
        let (mut source, mut copy) = (File::open(path)?, NamedTempFile::new()?);
        // Its start is tried first, so that an endless device is refused instead of filling the disk.
        let mut start = Vec::new();
        source.by_ref().take(1 << 20).read_to_end(&mut start)?;
        scan(&start[..], |_, _| {}).map_err(io::Error::other)?;
        io::copy(&mut start.chain(source), &mut copy)?;
        let path = copy.path().to_owned();
        self.copies.push(copy);
        Ok(path)
    }

    /// Every game, in the order of the files.
    pub(crate) fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// Reads games, in the order that they lie on disk.
    pub(crate) fn read(&self, listings: &[Listing]) -> Result<Vec<PlayedGame>> {
        let mut sorted = listings.to_vec();
        sorted.sort_unstable();
        let mut games = Vec::with_capacity(sorted.len());
        for in_one_file in sorted.chunk_by(|a, b| a.file == b.file) {
            let path = &self.paths[in_one_file[0].file as usize];
            let mut file = File::open(path).with_context(|| cannot_read(path))?;
            for listing in in_one_file {
                games.push(listing.read(&mut file).with_context(|| cannot_read(path))?);
            }
        }
        Ok(games)
    }
}

impl Listing {
    fn read(self, file: &mut File) -> Result<PlayedGame> {
        let mut sealed = vec![0; usize::from(self.length) + 4];
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_exact(&mut sealed)?;
        unseal::<4>(&sealed)
            .and_then(PlayedGame::decode)
            .context("it has changed since it was opened")
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read self-play games from {}", path.display())
}
