//! Where each part of the network lies among its weights.
//!
//! To try a larger shape, raise a width or add a part at the end. Smaller weights still load.

use std::ops::Range;

use super::links;
use super::windows::FACTOR_COUNT;
use crate::eval::features::{OFFSETS, Variant};
use crate::eval::parts::Part;
use crate::pattern::{Cell, CellSet, Position, Threats};

/// The numbers that describe a cell.
pub(crate) const CHANNELS: usize = 32;
/// The units of the trunk, and of the value head's hidden layer.
pub(crate) const HIDDEN: usize = 32;

/// A stored weight of this much stands for 1.
pub(crate) const WEIGHT_ONE: i32 = 4096;
/// The numbers that describe a region.
pub(crate) const REGION_FEATURES: usize = 16;
/// The numbers that describe a threat cell.
pub(crate) const THREAT_UNITS: usize = 16;
/// A threat cell reads the first channels of its linked cells, and these and the next of itself.
pub(crate) const OWN_CHANNELS: usize = 16;
/// An upper bound on the [`threat_cell_features`].
pub(crate) const THREAT_CELL_FEATURES: usize = 2 * Threats::COUNT + 16 * 16;
/// What the sum of all cells is divided by, before the next layer sees it.
pub(crate) const POOL_DIVISOR: i32 = 8;
/// The same for the sum of one region's cells.
pub(crate) const REGION_DIVISOR: i32 = 4;
/// The same for the sum of all regions' features, and of all threat cells' units.
pub(crate) const FEATURE_DIVISOR: i32 = 2;

/// The steps in which the network sees the board fill up.
const FULLNESS_STEPS: usize = 16;

/// Gives each matrix its range among the weights, and lists their sizes as [`SHAPE`].
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident: $rows:expr, $columns:expr;)*) => {
        pub(crate) const SHAPE: &[Part] = &[$(Part { rows: $rows, columns: $columns }),*];
        parts!(@from 0; $($(#[$doc])* $name: $rows * $columns;)*);
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident: $length:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $name: Range<usize> = $start..$start + $length;
        parts!(@from $name.end; $($rest)*);
    };
    (@from $start:expr;) => {};
}

parts! {
    /// The rows that a window's row is the sum of.
    FACTORS: FACTOR_COUNT, CHANNELS;
    /// From the pool to the trunk.
    TRUNK_FROM_POOL: CHANNELS, HIDDEN;
    /// Rows added to the trunk, by [`context_features`].
    CONTEXT: Variant::COUNT + 2 * Threats::COUNT, HIDDEN;
    /// From the trunk to the value head's hidden layer.
    VALUE_LAYER: HIDDEN, HIDDEN;
    VALUE_BIAS: 1, HIDDEN;
    /// From that layer to the value.
    VALUE: HIDDEN, 1;
    /// From the trunk to the policy query: the vector that a move's cell is multiplied by.
    POLICY_LAYER: HIDDEN, CHANNELS;
    POLICY_BIAS: 1, CHANNELS;
    /// Added to a move's logit, by its offset from each of the last two stones, then by
    /// [`threat_features`].
    MOVE_BIAS: 2 * (OFFSETS + Threats::COUNT), 1;
    /// From a region's pool to its features.
    REGION_LAYER: CHANNELS, REGION_FEATURES;
    REGION_BIAS: 1, REGION_FEATURES;
    /// From the regions' features to the trunk.
    TRUNK_FROM_REGIONS: REGION_FEATURES, HIDDEN;
    /// From the value head's hidden layer to what the upside and the downside exceed the usual swing by.
    UPSIDE: HIDDEN, 1;
    DOWNSIDE: HIDDEN, 1;
    /// Rows added to the trunk, by [`phase`].
    PHASE: 2 * FULLNESS_STEPS, HIDDEN;
    /// From the value head's hidden layer to the logit of a draw.
    DRAW: HIDDEN, 1;
    /// Added to a linked cell's first channels, by the link's class.
    LINK_BIAS: links::CLASSES, THREAT_UNITS;
    /// Rows added to a threat cell's units, by [`threat_cell_features`].
    THREAT_BIAS: THREAT_CELL_FEATURES, THREAT_UNITS;
    /// From each of a threat cell's [`OWN_CHANNELS`] to one of its units.
    THREAT_SCALE: 1, THREAT_UNITS;
    /// From the sum of the threat cells' units to the trunk.
    TRUNK_FROM_THREATS: THREAT_UNITS, HIDDEN;
    /// From the trunk to the query that a threat cell's units are multiplied by.
    THREAT_POLICY_LAYER: HIDDEN, THREAT_UNITS;
    THREAT_POLICY_BIAS: 1, THREAT_UNITS;
}

/// The shape of the files that state none. The older they are, the fewer of its parts they have.
#[rustfmt::skip]
pub(crate) const UNSTATED_SHAPE: [Part; 22] = {
    const fn part(rows: usize, columns: usize) -> Part {
        Part { rows, columns }
    }
    [
        part(10_242, 32), part(32, 32), part(517, 32), part(32, 32), part(1, 32), part(32, 1),
        part(32, 32), part(1, 32), part(640, 1), part(32, 16), part(1, 16), part(16, 32),
        part(32, 1), part(32, 1), part(32, 32), part(32, 1), part(100, 16), part(768, 16),
        part(1, 16), part(16, 32), part(32, 16), part(1, 16),
    ]
};

/// The value head's outputs.
pub(crate) const OUTPUTS: [Range<usize>; 4] = [VALUE, UPSIDE, DOWNSIDE, DRAW];

/// How full the board is, up to three fifths, and whether it is a large one.
#[inline(always)]
pub(crate) fn phase(position: &Position) -> usize {
    let fullness = position.stones().len() as u32 * 26 / position.size().pow(2) as u32;
    (fullness as usize).min(FULLNESS_STEPS - 1)
        + if position.size() >= 18 { FULLNESS_STEPS } else { 0 }
}

/// The variant, and the threats that each side holds.
#[inline(always)]
pub(crate) fn context_features(position: &Position) -> [usize; 3] {
    let us = position.to_move();
    [
        Variant::of(position.rule(), us) as usize,
        Variant::COUNT + position.threats(us).index(),
        Variant::COUNT + Threats::COUNT + position.threats(!us).index(),
    ]
}

/// The [`threat_features`] of a move that makes and denies none.
pub(crate) const QUIET_FEATURES: [usize; 2] = [2 * OFFSETS, 2 * OFFSETS + Threats::COUNT];

/// The threats that a move makes, and those that it denies.
#[inline(always)]
pub(crate) fn threat_features(position: &Position, cell: Cell) -> [usize; 2] {
    let (us, [made, denied]) = (position.to_move(), QUIET_FEATURES);
    [made + position.threats_at(cell, us).index(), denied + position.threats_at(cell, !us).index()]
}

/// The cells where the side to move can make a threat.
#[inline(always)]
pub(crate) fn threat_cells(position: &Position) -> CellSet {
    position.cells_making(position.to_move(), Threats::ANY)
}

/// The threats that a move makes and denies, and both sides' shapes on each of its lines.
#[inline(always)]
pub(crate) fn threat_cell_features(position: &Position, cell: Cell) -> [usize; 6] {
    let (us, them) = (position.to_move(), !position.to_move());
    let (own, their) = (position.cross(cell, us).index(), position.cross(cell, them).index());
    let shapes = |line: usize| {
        2 * Threats::COUNT + (own >> (4 * line) & 15) * 16 + (their >> (4 * line) & 15)
    };
    let (made, denied) =
        (position.threats_at(cell, us).index(), position.threats_at(cell, them).index());
    [made, Threats::COUNT + denied, shapes(0), shapes(1), shapes(2), shapes(3)]
}
