//! Where each part of the deep policy lies among the network's weights. They come last.

use std::ops::Range;

use super::layout::{CHANNELS, DELTAS_END, HIDDEN, THREAT_CELL_FEATURES, parts};
use super::links;
use super::shortlist::STANDINGS;
use crate::eval::features::Variant;
use crate::eval::parts::Part;

/// The numbers that describe a shortlisted cell.
pub(crate) const UNITS: usize = 32;
/// The times that linked cells exchange them.
pub(crate) const ROUNDS: usize = 4;
/// The least and the most that it sees of a channel. Unlike an activation, one may be negative.
pub(crate) const CHANNEL_RANGE: (i16, i16) = (-1, 2);
/// What the trunk and the sum of a cell's messages are divided by, before a layer sees them.
pub(crate) const INPUT_DIVISOR: i16 = 2;

parts! {
    BEFORE_ROUNDS from DELTAS_END;
    /// From a cell's channels to its units.
    FROM_CHANNELS: CHANNELS, UNITS;
    /// From the trunk to every cell's units.
    FROM_TRUNK: HIDDEN, UNITS;
    /// Rows added to a cell's units, by its [features](super::shortlist::Shortlist::features).
    FEATURES: FEATURE_COUNT, UNITS;
    /// A row added to every cell's units.
    VARIANTS: Variant::COUNT, UNITS;
    /// From the trunk to the vector that a cell's last units are multiplied by.
    QUERY_LAYER: HIDDEN, UNITS;
    QUERY_BIAS: 1, UNITS;
}

pub(crate) const FEATURE_COUNT: usize = THREAT_CELL_FEATURES + STANDINGS;

parts! {
    FIRST_ROUND from QUERY_BIAS.end;
    LINK_BIAS: links::CLASSES, UNITS;
    MIX: 2 * UNITS, UNITS;
    MIX_BIAS: 1, UNITS;
}

/// The parts of one round.
pub(crate) struct RoundParts {
    /// Added to a cell's units to make its message, by the link's class.
    pub(crate) link_bias: Range<usize>,
    /// From a cell's units, and then the sum of its messages, to what is added to its units.
    pub(crate) mix: Range<usize>,
    pub(crate) mix_bias: Range<usize>,
}

pub(crate) fn rounds() -> [RoundParts; ROUNDS] {
    std::array::from_fn(|round| {
        let shift = round * (MIX_BIAS.end - LINK_BIAS.start);
        let [link_bias, mix, mix_bias] =
            [LINK_BIAS, MIX, MIX_BIAS].map(|part| part.start + shift..part.end + shift);
        RoundParts { link_bias, mix, mix_bias }
    })
}

pub(super) fn shape() -> impl Iterator<Item = Part> {
    BEFORE_ROUNDS.iter().chain([FIRST_ROUND; ROUNDS].into_iter().flatten()).map(|part| part.1)
}
