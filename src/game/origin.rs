//! Which edge the rows of a point's name are counted from.

use std::fmt;
use std::str::FromStr;

use super::{GameError, Point};

/// The edge of the board that has row 1. A [`Point`] parses and prints as counted from the top.
///
/// ```
/// use wuzi::{Origin, Point};
///
/// let corner = Origin::Bottom.convert("a1".parse()?, 15);
/// assert_eq!(corner, Point::new(0, 14));
/// assert_eq!(Origin::Bottom.convert(corner, 15).to_string(), "a1");
/// # Ok::<(), wuzi::ParsePointError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// As Gomocup's tools count.
    #[default]
    Top,
    /// As renju players, RenLib, Yixin-Board and Gomocalc count.
    Bottom,
}

impl Origin {
    /// From a point as it was parsed to its place on a board of `size`, or from its place to the
    /// point that prints its name. A row that is off the board keeps its number.
    #[must_use]
    pub fn convert(self, point: Point, size: usize) -> Point {
        match (self, size.checked_sub(usize::from(point.y()) + 1).map(u8::try_from)) {
            (Origin::Bottom, Some(Ok(y))) => Point::new(point.x(), y),
            _ => point,
        }
    }

    /// The names of the points on a board of `size`.
    pub(crate) fn on(self, size: usize) -> Names {
        Names { origin: self, size }
    }
}

/// How the points of one board are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Names {
    pub(crate) origin: Origin,
    pub(crate) size: usize,
}

impl Names {
    /// The place of a point that was parsed from its name.
    pub(crate) fn place(self, parsed: Point) -> Point {
        self.origin.convert(parsed, self.size)
    }

    pub(crate) fn of(self, point: Point) -> String {
        self.origin.convert(point, self.size).to_string()
    }

    pub(crate) fn all(self, points: &[Point]) -> Vec<String> {
        points.iter().map(|&point| self.of(point)).collect()
    }

    /// The same error, for a message that names its point in this way.
    pub(crate) fn error(self, error: GameError) -> GameError {
        let named = |point| self.origin.convert(point, self.size);
        match error {
            GameError::OffBoard(point, size) => GameError::OffBoard(named(point), size),
            GameError::Occupied(point) => GameError::Occupied(named(point)),
            other => other,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Origin::Top => "top",
            Origin::Bottom => "bottom",
        })
    }
}

impl FromStr for Origin {
    type Err = ParseOriginError;

    fn from_str(text: &str) -> Result<Origin, ParseOriginError> {
        [Origin::Top, Origin::Bottom]
            .into_iter()
            .find(|origin| origin.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseOriginError(text.chars().take(20).collect()))
    }
}

/// The text was neither `top` nor `bottom`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseOriginError(String);

impl fmt::Display for ParseOriginError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown origin {:?}: rows are counted from the top or the bottom", self.0)
    }
}

impl std::error::Error for ParseOriginError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_comes_back_as_it_was_typed() {
        let names = Origin::Bottom.on(20);
        let place = |name: &str| names.place(name.parse().unwrap());
        assert_eq!((place("c1"), place("c20")), (Point::new(2, 19), Point::new(2, 0)));
        assert_eq!(names.all(&["c1", "c21", "z3"].map(place)), ["c1", "c21", "z3"]);
        assert_eq!(names.error(GameError::Occupied(place("c1"))).to_string(), "c1 is occupied");
        assert_eq!(Origin::Top.on(20).of(place("c1")), "c20");
    }
}
