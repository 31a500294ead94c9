//! Files with a position on each line.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::game::Point;
use crate::record::{pos, read_text};

/// Applies `convert` to the moves on each line: a pos string, up to any tab.
pub(super) fn read<T>(
    file: &Path,
    convert: impl Fn(Vec<Point>) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    let text = read_text(file)?.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let positions = lines.map(|(number, line)| {
        let moves = pos::parse(line.trim().split('\t').next().unwrap_or_default());
        moves.and_then(&convert).with_context(|| format!("{}, line {number}", file.display()))
    });
    let positions = positions.collect::<anyhow::Result<Vec<T>>>()?;
    ensure!(!positions.is_empty(), "{} holds no positions", file.display());
    Ok(positions)
}
