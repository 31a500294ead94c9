//! Mirror twins: moves that a symmetry of the position makes alike.

use super::{Game, Point};

/// The rotations and reflections, other than doing nothing, that leave a position as it is.
pub(crate) struct Twins {
    mirrors: Vec<Mirror>,
    centre: Point,
}

/// A rotation or reflection about a point, which may lie between the board's lines.
#[derive(Clone, Copy)]
struct Mirror {
    flips_x: bool,
    flips_y: bool,
    transposes: bool,
    /// Doubled, to keep it whole.
    pivot: (i64, i64),
    size: usize,
}

impl Twins {
    /// By the board's own symmetries. Such twins are worth exactly the same.
    pub(crate) fn on_board(game: &Game) -> Twins {
        let last = game.size() as i64 - 1;
        Twins::about((last, last), game)
    }

    /// By symmetries about the middle of the stones, as renju's opening rules count them. The
    /// edges are ignored.
    pub(crate) fn among_stones(game: &Game) -> Twins {
        let middle = |axis: fn(Point) -> u8| {
            let values = || game.moves().map(axis).map(i64::from);
            Some(values().min()? + values().max()?)
        };
        let pivot = middle(Point::x).zip(middle(Point::y));
        pivot.map_or_else(|| Twins::on_board(game), |pivot| Twins::about(pivot, game))
    }

    fn about(pivot: (i64, i64), game: &Game) -> Twins {
        let mirror = |bits: u8| {
            let [flips_x, flips_y, transposes] = [1, 2, 4].map(|bit| bits & bit != 0);
            Mirror { flips_x, flips_y, transposes, pivot, size: game.size() }
        };
        let keeps_stones = |mirror: &Mirror| {
            let color_at_image = |point| game.stone_at(mirror.image(point)?);
            game.stones().iter().all(|&(point, color)| color_at_image(point) == Some(color))
        };
        Twins { mirrors: (1..8).map(mirror).filter(keeps_stones).collect(), centre: game.centre() }
    }

    pub(crate) fn exist(&self) -> bool {
        !self.mirrors.is_empty()
    }

    pub(crate) fn are(&self, one: Point, other: Point) -> bool {
        one == other || self.mirrors.iter().any(|mirror| mirror.image(one) == Some(other))
    }

    /// Parts `points` into one of each set of twins, the nearest to the centre, and the rest.
    pub(crate) fn part(&self, points: impl Iterator<Item = Point>) -> (Vec<Point>, Vec<Point>) {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        let mut points: Vec<Point> = points.collect();
        points.sort_by_key(|it| square(it.x(), self.centre.x()) + square(it.y(), self.centre.y()));
        let (mut distinct, mut repeats) = (Vec::new(), Vec::new());
        for point in points {
            let is_repeat = distinct.iter().any(|&earlier| self.are(earlier, point));
            if is_repeat { &mut repeats } else { &mut distinct }.push(point);
        }
        (distinct, repeats)
    }

    /// `line` and its images, one for each twin of its first move.
    pub(crate) fn of_line(&self, line: &[Point]) -> Vec<Vec<Point>> {
        let image = |mirror: &Mirror| line.iter().map(|&point| mirror.image(point)).collect();
        let mut lines = vec![line.to_vec()];
        for image in self.mirrors.iter().filter_map::<Vec<Point>, _>(image) {
            if lines.iter().all(|known| known.first() != image.first()) {
                lines.push(image);
            }
        }
        lines
    }
}

impl Mirror {
    /// None if the image is off the board, or between its lines.
    fn image(&self, point: Point) -> Option<Point> {
        let (pivot_x, pivot_y) = self.pivot;
        let offset = |at: u8, pivot: i64, flips: bool| {
            (2 * i64::from(at) - pivot) * if flips { -1 } else { 1 }
        };
        let dx = offset(point.x(), pivot_x, self.flips_x);
        let dy = offset(point.y(), pivot_y, self.flips_y);
        let (dx, dy) = if self.transposes { (dy, dx) } else { (dx, dy) };
        let (x, y) = (pivot_x + dx, pivot_y + dy);
        Point::on_board(x / 2, y / 2, self.size).filter(|_| x % 2 == 0 && y % 2 == 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::{played, points};
    use crate::game::{Rule, canonical};

    #[test]
    fn twins_on_the_board_are_the_moves_that_lead_to_the_same_position() {
        for moves in ["", "h8", "h8h9", "h8i9", "g8h7i8h9", "h8i9j8"] {
            let game = played(Rule::Renju, moves);
            let after = |point: Point| canonical(&played(Rule::Renju, &format!("{moves}{point}")));
            let (distinct, repeats) = Twins::on_board(&game).part(game.board().empty_points());
            let mut positions: Vec<_> = distinct.iter().copied().map(after).collect();
            assert!(repeats.into_iter().all(|it| positions.contains(&after(it))), "{moves}");
            positions.sort();
            positions.dedup();
            assert_eq!(positions.len(), distinct.len(), "{moves}");
        }
    }

    #[test]
    fn twins_among_the_stones_need_not_be_twins_on_the_board() {
        let game = played(Rule::Renju, "h8h9i8i9");
        let [g8, j8, g9] = points("g8j8g9")[..] else { unreachable!() };
        let twins = Twins::among_stones(&game);
        assert!(twins.are(g8, j8) && !twins.are(g8, g9));
        assert!(!Twins::on_board(&game).exist());
    }

    #[test]
    fn a_line_is_mirrored_whole() {
        let twins = Twins::on_board(&played(Rule::Renju, "h8h9"));
        assert_eq!(twins.of_line(&points("i9j10")), [points("i9j10"), points("g9f10")]);
        assert_eq!(twins.of_line(&points("h7j10")), [points("h7j10")]);
    }
}
