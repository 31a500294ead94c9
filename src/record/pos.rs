//! Pos strings: `h8i9g7`, in any case, with or without separators and move numbers.

use anyhow::{Result, bail, ensure};

use super::draft::MAX_STEPS;
use super::{Record, excerpt};
use crate::game::{Point, pos_string};

/// The points of a pos string. Nothing is checked against a board.
pub(crate) fn parse(text: &str) -> Result<Vec<Point>> {
    parse_after(text, 0)
}

/// The points of a piece of a pos string, which follows `earlier` moves.
pub(super) fn parse_after(text: &str, earlier: usize) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let index = earlier + points.len();
        ensure!(index < MAX_STEPS, "there are more than {MAX_STEPS} moves");
        let letters = usize::from(rest.starts_with(|c: char| c.is_ascii_alphabetic()));
        let digits = rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
        let (word, after) = rest.split_at(letters + digits);
        if letters == 0 && digits > 0 {
            // Numbers count stones or pairs of them. Any other means that a move has been lost.
            let expected = |number: usize| number == index + 1 || 2 * number == index + 2;
            let counted = word.parse().is_ok_and(|number| number < MAX_STEPS && expected(number));
            ensure!(counted, "move {}: the number {} is out of place", index + 1, excerpt(word));
        } else if let Ok(point) = word.parse() {
            points.push(point);
        } else {
            bail!("move {}: expected a point such as h8, but found {}", index + 1, excerpt(rest));
        }
        rest = after.trim_start_matches(is_separator);
    }
    Ok(points)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:-()[]\"'，、；".contains(c)
}

/// The moves run together on one line.
pub(super) fn write(record: &Record) -> Result<String> {
    Ok(pos_string(record.alternating_moves()?) + "\n")
}
