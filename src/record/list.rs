//! Files that list positions, one on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::read_text;

/// Applies `parse` to each line that holds anything. `#` starts a comment.
pub(crate) fn read<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let text = read_text(path)?.replace("\r\n", "\n");
    let mut items = Vec::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        let line = line.split_once('#').map_or(line, |(item, _comment)| item).trim();
        if !line.is_empty() {
            items.push(parse(line).with_context(|| format!("{}: line {number}", path.display()))?);
        }
    }
    ensure!(!items.is_empty(), "{} holds no positions", path.display());
    Ok(items)
}
