//! The rules of the game, written to be plainly right rather than fast.

mod board;
mod color;
mod foul;
mod foul_memo;
mod origin;
mod point;
mod rule;
mod state;
mod symmetry;
mod twins;

pub(crate) use board::Board;
pub use color::Color;
pub use foul::Foul;
pub(crate) use foul_memo::FoulMemo;
pub(crate) use origin::Names;
pub use origin::{Origin, ParseOriginError};
pub(crate) use point::{DIRECTIONS, Direction, pos_string};
pub use point::{ParsePointError, Point};
pub use rule::{ParseRuleError, Rule};
pub use state::{Game, GameError, Outcome};
#[cfg(any(test, feature = "cli"))]
pub(crate) use symmetry::canonical;
pub(crate) use symmetry::{canonical_stones, images};
pub(crate) use twins::Twins;

/// The side of the smallest board.
pub const MIN_SIZE: usize = 5;
/// The side of the largest board.
pub const MAX_SIZE: usize = 22;

#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
