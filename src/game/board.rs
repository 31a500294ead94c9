//! Stones on a grid, and the rows that they form.

use super::{Color, DIRECTIONS, Direction, MAX_SIZE, Point, Rule};

/// A square grid of stones, with no notion of turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    size: usize,
    rows: [[Option<Color>; MAX_SIZE]; MAX_SIZE],
}

/// An unbroken row through a point: how many stones lie behind it and ahead of it.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) behind: i32,
    pub(super) ahead: i32,
}

impl Run {
    pub(super) fn length(self) -> usize {
        (self.behind + 1 + self.ahead) as usize
    }
}

impl Board {
    pub(crate) fn new(size: usize) -> Board {
        Board { size, rows: [[None; MAX_SIZE]; MAX_SIZE] }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        usize::from(point.x().max(point.y())) < self.size
    }

    /// The stone on `point`; none off the board.
    pub(crate) fn get(&self, point: Point) -> Option<Color> {
        *self.rows.get(usize::from(point.y()))?.get(usize::from(point.x()))?
    }

    pub(crate) fn set(&mut self, point: Point, stone: Option<Color>) {
        self.rows[usize::from(point.y())][usize::from(point.x())] = stone;
    }

    /// Every point, row by row.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size as u8;
        (0..size).flat_map(move |y| (0..size).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.get(point).is_none())
    }

    /// Whether a stone of `color` on `point` stands in a winning row.
    pub(crate) fn makes_five(&self, point: Point, color: Color, rule: Rule) -> bool {
        DIRECTIONS.into_iter().any(|direction| self.wins_along(point, direction, color, rule))
    }

    /// The winning row that a stone of `color` on `point` stands in.
    pub(crate) fn winning_row(&self, point: Point, color: Color, rule: Rule) -> Option<Vec<Point>> {
        let direction = DIRECTIONS.into_iter().find(|&d| self.wins_along(point, d, color, rule))?;
        let run = self.run(point, direction, color);
        (-run.behind..=run.ahead).map(|steps| point.step(direction, steps, self.size)).collect()
    }

    /// The row of `color` through `point`, which counts as one of its stones.
    pub(super) fn run(&self, point: Point, direction: Direction, color: Color) -> Run {
        let count = |sign: i32| {
            (1..).take_while(|n| self.stone_at(point, direction, sign * n) == Some(color)).count()
        };
        Run { behind: count(-1) as i32, ahead: count(1) as i32 }
    }

    /// The stones of `color` on one line that are close enough to share a five with `point`.
    pub(crate) fn neighbours(&self, point: Point, (dx, dy): Direction, color: Color) -> usize {
        let at = |steps: i32| {
            // A coordinate below zero wraps round to one off the board, where there is no stone.
            let shift = |from: u8, by: i32| from.wrapping_add_signed((by * steps) as i8);
            self.get(Point::new(shift(point.x(), dx), shift(point.y(), dy)))
        };
        [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().filter(|&steps| at(steps) == Some(color)).count()
    }

    /// Whether `color` could end the game with `moves` more stones, however the other side helps.
    pub(super) fn has_room(&self, color: Color, rule: Rule, moves: usize) -> bool {
        let fits = |point: Point, direction: Direction| {
            let at = |steps| self.stone_at(point, direction, steps);
            let count =
                |steps: &[i32], color| steps.iter().filter(|&&n| at(n) == Some(color)).count();
            let (row, ends) = (&[0, 1, 2, 3, 4], &[-1, 5]);
            point.step(direction, 4, self.size).is_some()
                && row.iter().all(|&steps| at(steps) != Some(!color))
                && count(row, color) + moves >= 5
                // An overline that is a foul ends the game too.
                && (rule.has_fouls(color)
                    || rule.row_wins(color, 5 + count(ends, color), count(ends, !color) == 2))
        };
        let mut starts = self.points().filter(|&point| self.get(point) != Some(!color));
        starts.any(|point| DIRECTIONS.into_iter().any(|direction| fits(point, direction)))
    }

    fn wins_along(&self, point: Point, direction: Direction, color: Color, rule: Rule) -> bool {
        let run = self.run(point, direction, color);
        let ends = [-run.behind - 1, run.ahead + 1];
        let capped = ends.iter().all(|&end| self.stone_at(point, direction, end) == Some(!color));
        rule.row_wins(color, run.length(), capped)
    }

    fn stone_at(&self, point: Point, direction: Direction, steps: i32) -> Option<Color> {
        self.get(point.step(direction, steps, self.size)?)
    }
}
