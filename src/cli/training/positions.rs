//! Files with a position on each line.

use std::path::Path;

use anyhow::ensure;

use crate::game::Point;
use crate::record::{list, pos};

/// Applies `convert` to the moves on each line: a pos string, up to any tab.
pub(super) fn read<T>(
    file: &Path,
    convert: impl Fn(Vec<Point>) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    list::read(file, |line| {
        let moves = pos::parse(line.split('\t').next().unwrap_or_default())?;
        ensure!(!moves.is_empty(), "there is no move in it");
        convert(moves)
    })
}
