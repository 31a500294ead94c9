//! Writing files so that a kill or a full disk leaves either the old one or the new.

use std::fs;
use std::path::Path;

use anyhow::Context;

/// Replaces the file whole, or not at all.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".partial");
    let saved = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    saved.with_context(|| format!("cannot write {}", path.display()))
}
