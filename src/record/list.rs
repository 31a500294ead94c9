//! Files that list positions, one on each line.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::pos::{self, Scanner};
use super::row::Layout;
use super::{Hint, RecordError, comment, read_text, text};
use crate::game::{GameError, MAX_SIZE, Names, Point};

const MAX_WARNINGS: usize = 5;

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
    let (mut items, mut warnings) = (Vec::new(), 0);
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
    ensure!(!items.is_empty(), "{name} holds no positions");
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
