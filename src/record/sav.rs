//! Yixin-Board's `.sav`: the height, the width and the count of moves, then `row column` for each.

use anyhow::{Context, Result, ensure};

use super::draft::Draft;
use super::{comment, excerpt};
use crate::game::Point;

/// The three numbers that a file starts with.
pub(super) fn header(text: &str) -> Option<[usize; 3]> {
    let mut numbers = comment::bare_lines(text).map(|(_, line)| line.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

pub(super) fn read(text: &str, [size, width, count]: [usize; 3]) -> Result<Draft> {
    ensure!(size == width, "the board is {width}x{size}, not a square");
    let (mut draft, mut moves) = (Draft::default(), 0);
    draft.size = Some(size);
    for (number, line) in comment::bare_lines(text).skip(3) {
        let fault =
            || format!("line {number}: {} is no row and column of the board", excerpt(line));
        draft.play(number, Some(point(line, size).with_context(fault)?))?;
        moves += 1;
    }
    ensure!(moves == count, "the file announces {count} moves, but has {moves}");
    Ok(draft)
}

fn point(line: &str, size: usize) -> Option<Point> {
    let (row, column) = line.split_once(char::is_whitespace)?;
    Point::on_board(column.trim().parse().ok()?, row.parse().ok()?, size.min(255))
}
