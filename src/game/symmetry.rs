//! The eight rotations and reflections of the board.

use super::{Color, Game, Point};

/// The least of the position's eight images, which is the same for all of them.
pub(crate) fn canonical(game: &Game) -> Vec<(Point, Color)> {
    let last = game.size() as u8 - 1;
    let image = |symmetry: u8| {
        let moved = |&(point, color): &(Point, Color)| {
            let x = if symmetry & 1 == 0 { point.x() } else { last - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { last - point.y() };
            (if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }, color)
        };
        let mut stones: Vec<_> = game.stones().iter().map(moved).collect();
        stones.sort_unstable();
        stones
    };
    (1..8).map(image).fold(image(0), Ord::min)
}
