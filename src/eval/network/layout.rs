//! Where each part of the network lies among its weights. Matrices have a row for each input.

use std::ops::Range;

use super::windows::FACTOR_COUNT;
use crate::eval::features::{OFFSETS, Variant};
use crate::pattern::{Cell, Position, Threats};
pub(crate) use crate::simd::{CHANNELS, HIDDEN};

/// A stored weight of this much stands for 1.
pub(crate) const WEIGHT_ONE: i32 = 4096;
/// The numbers that describe a region.
pub(crate) const TRAITS: usize = 16;
/// What the sum of all cells is divided by, before the next layer sees it.
pub(crate) const POOL_DIVISOR: i32 = 8;
/// The same for the sum of one region's cells.
pub(crate) const REGION_DIVISOR: i32 = 4;
/// The same for the sum of all regions' traits.
pub(crate) const TRAIT_DIVISOR: i32 = 2;

const fn after(previous: Range<usize>, length: usize) -> Range<usize> {
    previous.end..previous.end + length
}

/// The rows that a window's row is the sum of.
pub(crate) const FACTORS: Range<usize> = 0..FACTOR_COUNT * CHANNELS;
/// From the pool to the summary.
pub(crate) const SUMMARY: Range<usize> = after(FACTORS, CHANNELS * HIDDEN);
/// Rows added to the summary, by [`context_features`].
pub(crate) const CONTEXT: Range<usize> =
    after(SUMMARY, (Variant::COUNT + 2 * Threats::COUNT) * HIDDEN);
/// From the summary to the verdict.
pub(crate) const VERDICT: Range<usize> = after(CONTEXT, HIDDEN * HIDDEN);
pub(crate) const VERDICT_BIAS: Range<usize> = after(VERDICT, HIDDEN);
/// From the verdict to the value.
pub(crate) const VALUE: Range<usize> = after(VERDICT_BIAS, HIDDEN);
/// From the summary to the taste: the vector that a move's cell is multiplied by.
pub(crate) const TASTE: Range<usize> = after(VALUE, HIDDEN * CHANNELS);
pub(crate) const TASTE_BIAS: Range<usize> = after(TASTE, CHANNELS);
/// Added to a move's rank, by its offset from each of the last two stones, then by [`threat_features`].
pub(crate) const MOVE_BIAS: Range<usize> = after(TASTE_BIAS, 2 * (OFFSETS + Threats::COUNT));
/// From a region's pool to its traits. Version 1 ends before this, and is read with zeros for the rest.
pub(crate) const SURVEY: Range<usize> = after(MOVE_BIAS, CHANNELS * TRAITS);
pub(crate) const SURVEY_BIAS: Range<usize> = after(SURVEY, TRAITS);
/// From the regions' traits to the summary.
pub(crate) const TRAIT_SUMMARY: Range<usize> = after(SURVEY_BIAS, TRAITS * HIDDEN);
/// From the verdict to what the upside and the downside exceed the usual swing by.
pub(crate) const UPSIDE: Range<usize> = after(TRAIT_SUMMARY, HIDDEN);
pub(crate) const DOWNSIDE: Range<usize> = after(UPSIDE, HIDDEN);
pub(crate) const LENGTH: usize = DOWNSIDE.end;

pub(crate) const OUTPUTS: [Range<usize>; 3] = [VALUE, UPSIDE, DOWNSIDE];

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
pub(super) const QUIET_FEATURES: [usize; 2] = [2 * OFFSETS, 2 * OFFSETS + Threats::COUNT];

/// The threats that a move makes, and those that it denies.
#[inline(always)]
pub(crate) fn threat_features(position: &Position, cell: Cell) -> [usize; 2] {
    let (us, [made, denied]) = (position.to_move(), QUIET_FEATURES);
    [made + position.threats_at(cell, us).index(), denied + position.threats_at(cell, !us).index()]
}
