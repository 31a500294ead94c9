//! What depends on the board's size alone.

use std::sync::OnceLock;

use super::{Cell, CellSet, MAX_CELLS};
use crate::game::{Board, DIRECTIONS, MAX_SIZE, Point};

/// Moves are sought this far from a stone in any direction, and a step further along its lines.
const NEAR: u8 = 3;
/// Stones further apart on a line than this share no five.
const STAR: i32 = 4;

/// Where a cell lies on one of its four lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) line: u8,
    pub(super) along: u8,
}

pub(super) struct Geometry {
    pub(super) size: usize,
    pub(super) cells: CellSet,
    pub(super) points: [Point; MAX_CELLS],
    pub(super) places: [[Place; 4]; MAX_CELLS],
    /// The difference in cell number of one step in each direction.
    pub(super) strides: [isize; 4],
    /// The cells that could share a five with each cell.
    pub(super) stars: Vec<CellSet>,
    /// The cells that a stone on each cell makes worth trying.
    pub(super) surroundings: Vec<CellSet>,
}

impl Geometry {
    pub(super) fn of(size: usize) -> &'static Geometry {
        static BUILT: [OnceLock<Box<Geometry>>; MAX_SIZE + 1] = [const { OnceLock::new() }; _];
        BUILT[size].get_or_init(|| Box::new(Geometry::build(size)))
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        Cell::new(usize::from(point.y()) * self.size + usize::from(point.x()))
    }

    fn build(size: usize) -> Geometry {
        let mut geometry = Geometry {
            size,
            cells: (0..size * size).map(Cell::new).collect(),
            points: [Point::new(0, 0); MAX_CELLS],
            places: [[Place::default(); 4]; MAX_CELLS],
            strides: DIRECTIONS.map(|(dx, dy)| dx as isize + dy as isize * size as isize),
            stars: Vec::new(),
            surroundings: Vec::new(),
        };
        let board = Board::new(size);
        for (index, point) in board.points().enumerate() {
            let (x, y, n) = (point.x(), point.y(), size as u8);
            let places = [(y, x), (n + x, y), (3 * n - 1 + x - y, x), (4 * n - 1 + x + y, x)];
            geometry.points[index] = point;
            geometry.places[index] = places.map(|(line, along)| Place { line, along });
            let along =
                |direction| (-STAR..=STAR).filter_map(move |n| point.step(direction, n, size));
            let star: CellSet =
                DIRECTIONS.into_iter().flat_map(along).map(|p| geometry.cell(p)).collect();
            let near = board.points().filter(|other| other.distance(point) <= NEAR);
            let surrounding = star | near.map(|other| geometry.cell(other)).collect();
            geometry.stars.push(star);
            geometry.surroundings.push(surrounding);
        }
        geometry
    }
}
