//! Files with a position on each line.

use std::path::Path;

use crate::game::{Names, Point};
use crate::record::list;

/// Applies `convert` to the moves on each line: a pos string, up to any tab.
pub(super) fn read<T>(
    file: &Path,
    names: Names,
    convert: impl Fn(Vec<Point>) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    list::read(file, names, false, |warning| eprintln!("wuzi: warning: {warning}"), convert)
}
