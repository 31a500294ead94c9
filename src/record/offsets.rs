//! Gomocup openings: `dx,dy, dx,dy` from the centre, Black first.

use anyhow::{Context, Result, ensure};

use super::excerpt;
use crate::game::Point;

/// The points of one line of offsets, on a board of `size`.
pub(crate) fn parse(text: &str, size: usize) -> Result<Vec<Point>> {
    let mut numbers = text.split(is_separator).filter(|word| !word.is_empty()).map(|word| {
        let number = word.replace('−', "-").parse::<i32>().ok();
        number.with_context(|| format!("{} is not an offset from the centre", excerpt(word)))
    });
    let mut points = Vec::new();
    while let Some(dx) = numbers.next() {
        let number = points.len() + 1;
        ensure!(number <= size * size, "there are more offsets than points on the board");
        let dx = dx?;
        let dy = numbers.next().with_context(|| format!("move {number} has a dx but no dy"))??;
        let [x, y] = [dx, dy].map(|offset| i64::from(offset) + size as i64 / 2);
        points.push(Point::on_board(x, y, size).with_context(|| {
            format!("move {number}: the offset {dx},{dy} is off the {size}x{size} board")
        })?);
    }
    Ok(points)
}

/// Whether a line has numbers but no letters.
pub(super) fn recognises(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"".contains(c)
}
