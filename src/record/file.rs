//! The contents of a file that the user has named.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::reader::{MAX_MIB, Reader};
use super::text::{decode, normalise};

/// The text of a file, or of stdin for `-`, with every line ending as `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_capped(path, MAX_MIB)
}

/// As [`read_text`], with another limit on the size.
pub(crate) fn read_capped(path: &Path, mib: u64) -> Result<String> {
    read(path, mib, |bytes| decode(bytes).map(normalise))
}

/// A reader of the games in a file, or in stdin for `-`.
pub(crate) fn read_file(path: &Path) -> Result<Reader> {
    read(path, MAX_MIB, |bytes| Ok(Reader::from_bytes(bytes)?))
}

fn read<T>(path: &Path, mib: u64, convert: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    let read = || {
        let too_big = format!("it is larger than {mib} MiB");
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            let file = File::open(path)?;
            ensure!(file.metadata()?.len() <= mib << 20, too_big);
            Box::new(file)
        };
        source.take((mib << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= mib << 20, too_big);
        convert(bytes)
    };
    let name = if path == "-" { Path::new("stdin") } else { path };
    read().with_context(|| format!("cannot read {}", name.display()))
}
