//! The eight rotations and reflections of the board.

use super::{Color, Point};

/// Where each of the eight takes a point of a board of `size`.
pub(crate) fn images(point: Point, size: usize) -> [Point; 8] {
    let last = size as u8 - 1;
    std::array::from_fn(|symmetry| {
        let x = if symmetry & 1 == 0 { point.x() } else { last - point.x() };
        let y = if symmetry & 2 == 0 { point.y() } else { last - point.y() };
        if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
    })
}

/// The least of the position's eight images, which is the same for all of them.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn canonical(game: &super::Game) -> Vec<(Point, Color)> {
    canonical_stones(game.stones(), game.size())
}

/// The same, for stones on a board of `size`.
pub(crate) fn canonical_stones(stones: &[(Point, Color)], size: usize) -> Vec<(Point, Color)> {
    let image = |symmetry: usize| {
        let moved = |&(point, color): &(Point, Color)| (images(point, size)[symmetry], color);
        let mut stones: Vec<_> = stones.iter().map(moved).collect();
        stones.sort_unstable();
        stones
    };
    (1..8).map(image).fold(image(0), Ord::min)
}
