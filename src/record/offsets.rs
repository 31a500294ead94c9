//! Gomocup openings: `dx,dy, dx,dy` from the centre, Black first.

use anyhow::{Context, Result, bail, ensure};

use super::{Hint, RecordError, excerpt};
use crate::game::{Names, Point};

/// The points of one line of offsets, on a board of `size`.
pub(super) fn parse(text: &str, size: usize) -> Result<Vec<Point>> {
    let mut numbers = words(text).map(|word| {
        // A spreadsheet may write 1.0 or 1E+00.
        let number = word.replace('−', "-").parse::<f64>().ok();
        let number = number.filter(|number| number.fract() == 0.0).map(|number| number as i32);
        number.with_context(|| format!("{} is not an offset from the centre", excerpt(word)))
    });
    let mut points = Vec::new();
    while let Some(dx) = numbers.next() {
        let number = points.len() + 1;
        ensure!(number <= size * size, "there are more offsets than points on the board");
        let dx = dx?;
        let dy = numbers.next().with_context(|| format!("move {number} has a dx but no dy"))??;
        let [x, y] = [dx, dy].map(|offset| i64::from(offset) + size as i64 / 2);
        points.push(Point::on_board(x, y, size).ok_or_else(|| {
            let cause =
                format!("move {number}: the offset {dx},{dy} is off the {size}x{size} board");
            RecordError::coded("off_board", "", &[&size])
                .worded(cause)
                .with_hint(Some(Hint::GiveSize))
        })?);
    }
    Ok(points)
}

/// Whether a line has numbers, but no letters or passes.
pub(super) fn recognises(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
        && !line.contains(char::is_alphabetic)
        && !line.contains("--")
}

/// Whether a sign or a start from the centre shows that these are offsets. The protocol's pass,
/// `-1,-1`, does not.
pub(super) fn are_beyond_doubt(text: &str) -> bool {
    let is_signed = |word: &&str| word.starts_with(['-', '−', '+']);
    let mut words = words(text);
    let mut pairs = std::iter::from_fn(|| Some([words.next()?, words.next()?]));
    let is_zero = |field: &str| field.parse() == Ok(0.0);
    let zeros = Vec::from_iter(text.splitn(3, ',').map(is_zero));
    matches!(zeros[..], [true, true, _])
        || pairs.any(|pair| pair != ["-1"; 2] && pair.iter().any(is_signed))
}

/// Whether a line is punctuated as Gomocup's are. One that `is_lone` in its text is no row of some
/// other format's table, and needs less.
pub(super) fn is_styled(text: &str, is_lone: bool) -> bool {
    text.starts_with("0,0")
        || text.split(", ").nth(1).is_some_and(|pair| pair.contains(','))
        || is_lone && text.contains([',', ';', '\t'])
}

/// An empty field between numbers would put the later ones in the wrong places.
pub(super) fn ensure_no_gap(text: &str) -> Result<()> {
    let mut fields = text.trim_matches(is_separator).split([',', ';']);
    let refusal = || RecordError::coded("empty_field", "a field between the numbers is empty", &[]);
    ensure!(fields.all(|field| !field.trim().is_empty()), refusal());
    Ok(())
}

/// Refuses offsets that may as well be the protocol's `x,y` points.
pub(super) fn ensure_not_points(points: &[Point], names: Names) -> Result<()> {
    let Some(&first) = points.first() else { return Ok(()) };
    let numbers = [first.x(), first.y()].map(|place| place.checked_sub(names.size as u8 / 2));
    let [Some(x), Some(y)] = numbers else { return Ok(()) };
    let text = "{} is {} as a point, but {} as an offset from the centre; write the moves by \
                name, or an offset with a sign, as in +{}";
    let (pair, [point, offset]) =
        (format!("{x},{y}"), [Point::new(x, y), first].map(|it| names.of(it)));
    bail!(RecordError::coded("points_or_offsets", text, &[&pair, &point, &offset, &pair]))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"".contains(c)
}
