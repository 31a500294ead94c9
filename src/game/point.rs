//! Points and their notation.

use std::fmt;
use std::str::FromStr;

/// A step along a line, as (dx, dy).
pub(crate) type Direction = (i32, i32);

/// Row, column, falling diagonal and rising diagonal.
pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

const LETTERS: u8 = 26;

/// A point, counted from 0 at the top left. `h8` is x = 7, y = 7.
///
/// ```
/// let point: wuzi::Point = "c10".parse()?;
/// assert_eq!((point.x(), point.y()), (2, 9));
/// # Ok::<(), wuzi::ParsePointError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    y: u8,
    x: u8,
}

impl Point {
    /// The point in column `x` and row `y`. A [`Game`](crate::Game) checks that it is on its board.
    pub const fn new(x: u8, y: u8) -> Point {
        Point { x, y }
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> u8 {
        self.y
    }

    /// The point at (x, y), if a board of `size` has one there.
    pub(crate) fn on_board(x: i64, y: i64, size: usize) -> Option<Point> {
        let span = 0..size as i64;
        (span.contains(&x) && span.contains(&y)).then(|| Point::new(x as u8, y as u8))
    }

    /// The point `steps` away along `direction`, if a board of `size` reaches that far.
    pub(crate) fn step(self, (dx, dy): Direction, steps: i32, size: usize) -> Option<Point> {
        let (x, y) = (i32::from(self.x) + dx * steps, i32::from(self.y) + dy * steps);
        Point::on_board(x.into(), y.into(), size)
    }

    /// Whether both coordinates can be written as letters, as SGF writes them.
    pub(crate) fn has_letters(self) -> bool {
        self.x.max(self.y) < LETTERS
    }

    /// The number of king's moves to `other`.
    pub(crate) fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// Points run together, as in `h8i9g7`.
pub(crate) fn pos_string(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string()).collect()
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.x < LETTERS {
            f.pad(&format!("{}{}", char::from(b'a' + self.x), u32::from(self.y) + 1))
        } else {
            f.pad(&format!("{},{}", self.x, self.y))
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Point, ParsePointError> {
        let parse = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
                return None;
            }
            let row: u8 = text[1..].parse().ok()?;
            Some(Point::new(letter.to_ascii_lowercase() - b'a', row.checked_sub(1)?))
        };
        parse().ok_or_else(|| ParsePointError(text.chars().take(20).collect()))
    }
}

/// The text was not a column letter followed by a row number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsePointError(String);

impl fmt::Display for ParsePointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?} is not a point: expected a column letter and a row from 1, as in h8",
            self.0
        )
    }
}

impl std::error::Error for ParsePointError {}
