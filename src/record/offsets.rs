//! Gomocup openings: `dx,dy, dx,dy` from the centre, Black first.

use anyhow::{Context, Result, ensure};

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
            RecordError::new(cause, Some(Hint::GiveSize))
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

/// Whether a negative number shows that these are offsets. The protocol's pass, `-1,-1`, does not.
pub(super) fn is_signed(text: &str) -> bool {
    let mut words = words(text);
    std::iter::from_fn(|| Some([words.next()?, words.next()?]))
        .any(|pair| pair != ["-1"; 2] && pair.iter().any(|word| word.starts_with(['-', '−'])))
}

/// Whether a line is punctuated as Gomocup's are. One that `is_lone` in its text is no row of some
/// other format's table, and needs less.
pub(super) fn is_styled(text: &str, is_lone: bool) -> bool {
    text.starts_with("0,0")
        || text.split(", ").nth(1).is_some_and(|pair| pair.contains(','))
        || is_lone && text.contains([',', ';', '\t'])
}

/// A warning for an empty field between numbers, which puts the later ones in the wrong places.
pub(super) fn gap(text: &str) -> Option<String> {
    let mut fields = text.trim_matches(is_separator).split([',', ';']);
    fields.any(|field| field.trim().is_empty()).then(|| "an empty field was left out".into())
}

/// A warning for offsets that are not signed, which may be the protocol's `x,y` points. Only the
/// start of a Gomocup opening from the centre, `0,0,`, is beyond doubt.
pub(super) fn doubt(text: &str, points: &[Point], names: Names) -> Option<String> {
    let first = points.first().filter(|_| !text.starts_with("0,0,"))?;
    let [x, y] = [first.x(), first.y()].map(|place| place.checked_sub(names.size as u8 / 2));
    let point = Point::new(x?, y?);
    let [first, name] = [*first, point].map(|point| names.of(point));
    Some(format!(
        "the numbers were taken as offsets from the centre, so {},{} is {first}; \
         if they are the protocol's points, write that one as {name}",
        point.x(),
        point.y()
    ))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"".contains(c)
}
