//! Renju's forbidden moves, read literally from the rules.

use std::fmt;

use super::{Board, Color, DIRECTIONS, Direction, FoulMemo, Point, Rule};

/// A move that loses the game for Black under renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, on one line or two.
    DoubleFour,
    /// Two threes at once, each of which a legal move could turn into a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}

impl Board {
    /// The foul that a black stone on the empty `point` would be under renju.
    pub(crate) fn foul(&self, point: Point) -> Option<Foul> {
        // A foul needs two other stones on each of two lines, or four on one. Few moves have them.
        let pairs = DIRECTIONS.iter().map(|&d| self.neighbours(point, d, Color::Black) / 2);
        (pairs.sum::<usize>() >= 2).then(|| self.nested_foul(point, &mut FoulMemo::default()))?
    }

    fn nested_foul(&self, point: Point, memo: &mut FoulMemo) -> Option<Foul> {
        if self.makes_five(point, Color::Black, Rule::Renju) {
            return None;
        }
        if DIRECTIONS.iter().any(|&d| self.run(point, d, Color::Black).length() > 5) {
            return Some(Foul::Overline);
        }
        let after = self.with_black(point);
        let fours = DIRECTIONS.map(|direction| after.fours(point, direction));
        if fours.iter().map(|four| four.count()).sum::<usize>() >= 2 {
            return Some(Foul::DoubleFour);
        }
        let threes = after.threes(point, fours);
        let is_real = |memo: &mut FoulMemo, points: &Vec<Point>| {
            points.iter().any(|&next| {
                memo.read_lines(next);
                !after.makes_five(next, Color::Black, Rule::Renju)
                    && after.nested_foul(next, memo).is_none()
            })
        };
        (threes.len() >= 2 && memo.is_double_three(point, &threes, is_real))
            .then_some(Foul::DoubleThree)
    }

    /// For each three that `stone` stands in, the points that would make it a straight four.
    fn threes(&self, stone: Point, fours: [Fours; 4]) -> Vec<Vec<Point>> {
        (DIRECTIONS.into_iter().zip(fours))
            .filter(|&(_, four)| four == Fours::None)
            .map(|(direction, _)| self.straight_four_points(stone, direction))
            .filter(|points| !points.is_empty())
            .collect()
    }

    fn with_black(&self, point: Point) -> Board {
        let mut board = self.clone();
        board.set(point, Some(Color::Black));
        board
    }

    /// The first empty point on each side of the black row through `stone`. Only these can join it.
    fn row_ends(&self, stone: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let run = self.run(stone, direction, Color::Black);
        [-run.behind - 1, run.ahead + 1]
            .into_iter()
            .filter_map(move |steps| stone.step(direction, steps, self.size()))
            .filter(|&point| self.get(point).is_none())
    }

    fn fours(&self, stone: Point, direction: Direction) -> Fours {
        let length = |point: Point| self.run(point, direction, Color::Black).length();
        match self.row_ends(stone, direction).filter(|&end| length(end) == 5).count() {
            0 => Fours::None,
            1 => Fours::One,
            _ if length(stone) == 4 => Fours::Straight,
            _ => Fours::Two,
        }
    }

    fn straight_four_points(&self, stone: Point, direction: Direction) -> Vec<Point> {
        self.row_ends(stone, direction)
            .filter(|&end| self.run(end, direction, Color::Black).length() == 4)
            .filter(|&end| self.with_black(end).fours(stone, direction) == Fours::Straight)
            .collect()
    }
}

/// The fours that one stone stands in along one line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fours {
    None,
    One,
    Straight,
    Two,
}

impl Fours {
    fn count(self) -> usize {
        match self {
            Fours::None => 0,
            Fours::One | Fours::Straight => 1,
            Fours::Two => 2,
        }
    }
}

#[cfg(test)]
mod tests;
