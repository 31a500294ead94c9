//! Files that list positions, one on each line.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::memory::{SHORTAGE, ensure_room};
use super::pos::{self, Scanner};
use super::row::Layout;
use super::{Hint, RecordError, comment, read_text, text};
use crate::game::{GameError, MAX_SIZE, Names, Point};

const MAX_WARNINGS: usize = 5;
/// What an item may keep on the heap, in bytes: an allocation, and room for twice its stones.
const HEAP_PER_ITEM: usize = 32;
const HEAP_PER_BYTE_OF_TEXT: usize = 3;
/// What is left over for the work that the list was read for.
const SPARE_BYTES: usize = 4 << 20;

/// Applies `convert` to the moves on each line, which must alternate. They are a pos string, or
/// offsets if the list `takes_offsets`.
pub(crate) fn read<T>(
    path: &Path,
    names: Names,
    takes_offsets: bool,
    warn: impl Fn(String),
    convert: impl Fn(Vec<Point>) -> Result<T>,
) -> Result<Vec<T>> {
    let (text, name) = (read_text(path)?, path.display());
    let layout = if takes_offsets { Layout::of(&text, names) } else { Layout::table(names) };
    let count = comment::bare_lines(&text).count();
    ensure!(count > 0, "{name} holds no positions");
    let mut items = reserve(count, &text).with_context(|| format!("{name}: {count} positions"))?;
    let mut warnings = 0;
    for (number, line) in comment::bare_lines(&text) {
        let moves = layout.read(line, &mut Scanner::default(), |doubt| {
            warnings += 1;
            if warnings <= MAX_WARNINGS {
                warn(format!("{name}: line {number}: {doubt}"));
            }
        });
        let item = moves.and_then(pos::without_passes).and_then(&convert);
        let item = item.map_err(|error| explain(error, line, names));
        items.push(item.with_context(|| format!("{name}: line {number}"))?);
    }
    if warnings > MAX_WARNINGS {
        warn(format!("{name}: {} more warnings are not shown", warnings - MAX_WARNINGS));
    }
    Ok(items)
}

fn explain(error: anyhow::Error, line: &str, names: Names) -> anyhow::Error {
    let is_off_board = matches!(error.downcast_ref(), Some(GameError::OffBoard(..)))
        || error.downcast_ref::<RecordError>().is_some_and(|it| it.hint == Some(Hint::GiveSize));
    if text::has_controls(line) {
        anyhow!(text::NOT_TEXT)
    } else if is_off_board && names.size < MAX_SIZE {
        anyhow!("{error:#} (give --size)")
    } else {
        error
    }
}

fn reserve<T>(count: usize, text: &str) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).ok().context(SHORTAGE)?;
    ensure_room(count * HEAP_PER_ITEM + text.len() * HEAP_PER_BYTE_OF_TEXT + SPARE_BYTES)?;
    Ok(items)
}
