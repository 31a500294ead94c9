//! The incremental position: what a stone on each empty cell would make, and what that forces.

mod cell;
mod foul;
mod geometry;
mod lines;
mod made;
mod position;
mod shape;
pub(crate) mod tactics;
mod threat;

pub(crate) use cell::{Cell, CellSet, GROUP, MAX_CELLS, set_bits};
pub(crate) use lines::{Lane, Lines, Slot};
pub(crate) use made::Made;
pub(crate) use position::{Position, Step};
pub(crate) use shape::{Cross, Crosses, Shape, ShapeTable};
pub(crate) use threat::Threats;

#[cfg(test)]
mod tests;
