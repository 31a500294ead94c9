//! The text of a file that the user has named.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::text::{decode, normalise};

const MAX_MIB: u64 = 64;

/// The text of a file, or of stdin for `-`, with every line ending as `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_capped(path, MAX_MIB)
}

/// As [`read_text`], with another limit on the size.
pub(crate) fn read_capped(path: &Path, mib: u64) -> Result<String> {
    let read = || {
        let too_big = format!("it is larger than {mib} MiB");
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = if path == "-" {
            Box::new(io::stdin())
        } else {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            ensure!(length <= mib << 20, too_big);
            bytes.try_reserve_exact(length as usize).map_err(io::Error::from)?;
            Box::new(file)
        };
        source.take((mib << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= mib << 20, too_big);
        decode(bytes).map(normalise)
    };
    let name = if path == "-" { Path::new("stdin") } else { path };
    read().with_context(|| format!("cannot read {}", name.display()))
}
