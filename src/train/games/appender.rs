//! Adding games to a file. Nothing that is already there is ever changed.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::scan::framed;
use super::{Damage, FORMAT, PlayedGame, scan};
use crate::platform::open_as_only_writer;

pub(crate) struct Appender {
    file: File,
    /// Goes out with the first game, so that a run that adds none leaves the file as it was.
    header: Vec<u8>,
}

impl Appender {
    /// Opens or creates the file, and calls `found` with each game that it holds.
    pub(crate) fn open(
        path: &Path,
        mut found: impl FnMut(PlayedGame),
    ) -> Result<(Appender, Damage)> {
        let mut open = || -> Result<_> {
            let file =
                open_as_only_writer(File::options().read(true).append(true).create(true), path)?
                    .context("another process is writing to it")?;
            let damage = scan(&file, |game, _| found(game))?;
            Ok((Appender { file, header: FORMAT.header() }, damage))
        };
        open().with_context(|| format!("cannot append self-play games to {}", path.display()))
    }

    /// A single write, so that a kill seldom falls within a game.
    pub(crate) fn append(&mut self, game: &PlayedGame) -> io::Result<()> {
        self.file.write_all(&[std::mem::take(&mut self.header), framed(game)].concat())
    }
}
