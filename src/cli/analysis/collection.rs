//! The games of several files and folders.

use std::ffi::OsString;
use std::path::Path;
use std::{fmt, fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::input::{Input, Source};
use super::output::printable;
use crate::cli::engine_flags::BoardFlags;
use crate::record::Record;

pub(super) struct Collection {
    /// A file that cannot be opened counts as one bad game, unless it is all that was named.
    files: Vec<(String, Input, Result<Source>)>,
    is_one_file: bool,
}

/// Where a game stands.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Place<'a> {
    /// None if only one file was named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<&'a str>,
    /// Its number in the file, from 1.
    pub(super) game: usize,
}

impl Collection {
    /// Each game is taken after the moves `at`, if they are given.
    pub(super) fn open(
        names: &[OsString],
        at: Option<&str>,
        board: &BoardFlags,
    ) -> Result<Collection> {
        let mut paths = Vec::new();
        for name in names {
            let (path, known) = (Path::new(name), paths.len());
            if path.is_dir() {
                list(path, &mut paths)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                ensure!(paths.len() > known, "the folder {} holds no files", path.display());
            } else {
                paths.push(name.clone());
            }
        }
        let is_one_file = names.len() == 1 && paths == names;
        let open = |path: OsString| {
            let (name, input) = (path.display().to_string(), Input::new(path, at));
            match input.open(board) {
                Err(error) if is_one_file => Err(error),
                source => Ok((name, input, source)),
            }
        };
        Ok(Collection { files: paths.into_iter().map(open).collect::<Result<_>>()?, is_one_file })
    }

    /// The file, if only one was named.
    pub(super) fn only_source(&self) -> Option<&Source> {
        self.files[0].2.as_ref().ok().filter(|_| self.is_one_file)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = (Place<'_>, Result<Record>)> {
        self.files.iter().flat_map(|(name, _, source)| {
            let failure = source.as_ref().err().map(|error| Err(anyhow!("{error:#}")));
            let file = (!self.is_one_file).then_some(name.as_str());
            let places = (1..).map(move |game| Place { file, game });
            places.zip(source.iter().flat_map(Source::games).chain(failure))
        })
    }

    /// Fails before any long work if `path` is one of the files, or cannot be written.
    pub(super) fn check_output(&self, path: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(_, input, _)| input.check_output(path))?;
        crate::output::check(path)
    }
}

/// Adds the files in and below `folder`, by name. Hidden ones and links to folders are left out.
fn list(folder: &Path, paths: &mut Vec<OsString>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        if entry.file_type()?.is_dir() {
            list(&entry.path(), paths)?;
        } else if entry.path().is_file() {
            paths.push(entry.path().into());
        }
    }
    Ok(())
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", printable(file)))?;
        write!(f, "game {}", self.game)
    }
}
