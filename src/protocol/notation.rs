//! How each protocol writes a point.

use super::quote;
use crate::game::{GameError, MAX_SIZE, Names, Origin, Point};

/// A way to write a point as two numbers. Either reads `h8` too.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    /// The baseline protocol's `row col`.
    RowCol,
    /// The Gomocup protocol's `x,y`.
    Xy,
}

/// A point as a host wrote it. Numbers count from the top, but a name's row may not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Written {
    Numbers(Point),
    Name(Point),
}

impl Written {
    pub(super) fn place(self, names: Names) -> Point {
        match self {
            Written::Numbers(point) => point,
            Written::Name(parsed) => names.place(parsed),
        }
    }
}

impl Notation {
    /// For a host whose names count from the top.
    pub(super) fn read(self, text: &str) -> Result<Point, String> {
        self.read_written(text).map(|(Written::Numbers(point) | Written::Name(point))| point)
    }

    pub(super) fn read_written(self, text: &str) -> Result<Written, String> {
        if let Ok(point) = text.parse() {
            return Ok(Written::Name(point));
        }
        let expected = match self {
            Notation::RowCol => "row col, as in 7 7 or h8",
            Notation::Xy => "x,y, as in 7,7",
        };
        let (first, second) = number_pair(text)
            .ok_or_else(|| format!("{} is not a point: expected {expected}", quote(text)))?;
        match (self, u8::try_from(first), u8::try_from(second)) {
            (Notation::RowCol, Ok(y), Ok(x)) | (Notation::Xy, Ok(x), Ok(y)) => {
                Ok(Written::Numbers(Point::new(x, y)))
            }
            _ => Err(format!("{} is off the board", self.join(first, second))),
        }
    }

    pub(super) fn write(self, point: Point) -> String {
        let (x, y) = (point.x().into(), point.y().into());
        match self {
            Notation::RowCol => self.join(y, x),
            Notation::Xy => self.join(x, y),
        }
    }

    /// Points with spaces between them.
    pub(super) fn write_all(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.write(point)).collect::<Vec<_>>().join(" ")
    }

    /// An error's message, with its point as the host writes it.
    pub(super) fn explain(self, error: &GameError) -> String {
        self.explain_named(error, Origin::Top.on(MAX_SIZE))
    }

    /// The same, for a host whose points have these `names`.
    pub(super) fn explain_named(self, error: &GameError, names: Names) -> String {
        match *error {
            GameError::Occupied(point) => {
                format!("{} ({}) is occupied", self.write(point), names.of(point))
            }
            GameError::OffBoard(point, size) => {
                format!("{} is off the {size}x{size} board", self.write(point))
            }
            _ => error.to_string(),
        }
    }

    fn join(self, first: i64, second: i64) -> String {
        match self {
            Notation::RowCol => format!("{first} {second}"),
            Notation::Xy => format!("{first},{second}"),
        }
    }
}

/// Two whole numbers with a space or a comma between them.
pub(super) fn number_pair(text: &str) -> Option<(i64, i64)> {
    let (first, second) = text.split_once([' ', ','])?;
    Some((first.parse().ok()?, second.parse().ok()?))
}
