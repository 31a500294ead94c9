//! Where each part of the network lies among its weights. Matrices have a row for each input.

use std::ops::Range;

use super::links;
use super::windows::FACTOR_COUNT;
use crate::eval::features::{OFFSETS, Variant};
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

const fn after(previous: Range<usize>, length: usize) -> Range<usize> {
    previous.end..previous.end + length
}

/// The rows that a window's row is the sum of.
pub(crate) const FACTORS: Range<usize> = 0..FACTOR_COUNT * CHANNELS;
/// From the pool to the trunk.
pub(crate) const TRUNK_FROM_POOL: Range<usize> = after(FACTORS, CHANNELS * HIDDEN);
/// Rows added to the trunk, by [`context_features`].
pub(crate) const CONTEXT: Range<usize> =
    after(TRUNK_FROM_POOL, (Variant::COUNT + 2 * Threats::COUNT) * HIDDEN);
/// From the trunk to the value head's hidden layer.
pub(crate) const VALUE_LAYER: Range<usize> = after(CONTEXT, HIDDEN * HIDDEN);
pub(crate) const VALUE_BIAS: Range<usize> = after(VALUE_LAYER, HIDDEN);
/// From that layer to the value.
pub(crate) const VALUE: Range<usize> = after(VALUE_BIAS, HIDDEN);
/// From the trunk to the policy query: the vector that a move's cell is multiplied by.
pub(crate) const POLICY_LAYER: Range<usize> = after(VALUE, HIDDEN * CHANNELS);
pub(crate) const POLICY_BIAS: Range<usize> = after(POLICY_LAYER, CHANNELS);
/// Added to a move's logit, by its offset from each of the last two stones, then by [`threat_features`].
pub(crate) const MOVE_BIAS: Range<usize> = after(POLICY_BIAS, 2 * (OFFSETS + Threats::COUNT));
/// From a region's pool to its features. Version 1 ends before this, and is read with zeros for the rest.
pub(crate) const REGION_LAYER: Range<usize> = after(MOVE_BIAS, CHANNELS * REGION_FEATURES);
pub(crate) const REGION_BIAS: Range<usize> = after(REGION_LAYER, REGION_FEATURES);
/// From the regions' features to the trunk.
pub(crate) const TRUNK_FROM_REGIONS: Range<usize> = after(REGION_BIAS, REGION_FEATURES * HIDDEN);
/// From the value head's hidden layer to what the upside and the downside exceed the usual swing by.
pub(crate) const UPSIDE: Range<usize> = after(TRUNK_FROM_REGIONS, HIDDEN);
pub(crate) const DOWNSIDE: Range<usize> = after(UPSIDE, HIDDEN);
/// Rows added to the trunk, by [`phase`]. Version 2 ends before this.
pub(crate) const PHASE: Range<usize> = after(DOWNSIDE, 2 * FULLNESS_STEPS * HIDDEN);
/// From the value head's hidden layer to the logit of a draw.
pub(crate) const DRAW: Range<usize> = after(PHASE, HIDDEN);
/// Added to a linked cell's first channels, by the link's class. Version 3 ends before this.
pub(crate) const LINK_BIAS: Range<usize> = after(DRAW, links::CLASSES * THREAT_UNITS);
/// Rows added to a threat cell's units, by [`threat_cell_features`].
pub(crate) const THREAT_BIAS: Range<usize> = after(LINK_BIAS, THREAT_CELL_FEATURES * THREAT_UNITS);
/// From each of a threat cell's last channels to one of its units.
pub(crate) const THREAT_SCALE: Range<usize> = after(THREAT_BIAS, THREAT_UNITS);
/// From the sum of the threat cells' units to the trunk.
pub(crate) const TRUNK_FROM_THREATS: Range<usize> = after(THREAT_SCALE, THREAT_UNITS * HIDDEN);
/// From the trunk to the query that a threat cell's units are multiplied by.
pub(crate) const THREAT_POLICY_LAYER: Range<usize> =
    after(TRUNK_FROM_THREATS, HIDDEN * THREAT_UNITS);
pub(crate) const THREAT_POLICY_BIAS: Range<usize> = after(THREAT_POLICY_LAYER, THREAT_UNITS);
pub(crate) const LENGTH: usize = THREAT_POLICY_BIAS.end;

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
