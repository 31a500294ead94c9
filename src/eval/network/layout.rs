//! Where each part of the network lies among its weights.
//!
//! To try a larger shape, raise a width. Smaller weights still load.

use std::ops::Range;
use std::sync::LazyLock;

use super::links;
use super::windows::FACTOR_COUNT;
use crate::eval::features::{OFFSETS, Variant};
use crate::eval::parts::Part;
use crate::pattern::{Cell, CellSet, Position, Threats};

/// The numbers that describe a cell.
pub(crate) const CHANNELS: usize = 32;
/// The units of the trunk.
pub(crate) const HIDDEN: usize = 64;
/// The units of the value head's hidden layer.
pub(crate) const VALUE_UNITS: usize = 32;

/// A stored weight of this much stands for 1.
pub(crate) const WEIGHT_ONE: i32 = 4096;
/// The numbers that describe a region.
pub(crate) const REGION_FEATURES: usize = 16;
/// The numbers that a threat cell gathers along its lines.
pub(crate) const THREAT_UNITS: usize = 16;
/// The numbers that it mixes them into.
pub(crate) const THREAT_OUTPUTS: usize = 32;
/// The size that a number in a message is clamped to.
pub(crate) const MESSAGE_LIMIT: i32 = 2;
/// A move is a favourite if its first logit is less than this far below the top.
pub(crate) const FAVOURITE_GAP: i32 = 5 * WEIGHT_ONE / 2;
/// An upper bound on the [`threat_cell_features`].
pub(crate) const THREAT_CELL_FEATURES: usize = 2 * Threats::COUNT + 16 * 16;
/// What the sum of all cells is divided by, before the next layer sees it.
pub(crate) const POOL_DIVISOR: i32 = 8;
/// The same for the sum of one region's cells.
pub(crate) const REGION_DIVISOR: i32 = 4;
/// The same for the sum of all regions' features, and of all threat cells' outputs.
pub(crate) const FEATURE_DIVISOR: i32 = 2;

/// The steps in which the network sees the board fill up.
const FULLNESS_STEPS: usize = 16;

/// A matrix that the [experts](super::experts) share. They differ if it has deltas.
struct Shared {
    range: Range<usize>,
    part: Part,
    deltas: usize,
}

/// A delta for every variant, and a last one for sharp situations.
pub(crate) const DELTAS: usize = Variant::COUNT + 1;

/// Gives each matrix its range among the weights, and lists them all as a block.
macro_rules! parts {
    ($block:ident from $start:expr;
     $($(#[$doc:meta])* $name:ident: $rows:expr, $columns:expr $(, $deltas:expr)?;)*) => {
        const $block: &[Shared] = &[$(Shared {
            range: $name,
            part: Part { rows: $rows, columns: $columns },
            deltas: 0 $(+ $deltas)?,
        }),*];
        parts!(@from $start; $($(#[$doc])* $name: $rows * $columns;)*);
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident: $length:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub(crate) const $name: Range<usize> = $start..$start + $length;
        parts!(@from $name.end; $($rest)*);
    };
    (@from $start:expr;) => {};
}

parts! {
    FIRST_BLOCK from 0;
    /// The rows that a window's row is the sum of.
    FACTORS: FACTOR_COUNT, CHANNELS;
    /// From the pool to the trunk.
    TRUNK_FROM_POOL: CHANNELS, HIDDEN, DELTAS;
    /// Rows added to the trunk, by [`context_features`].
    CONTEXT: Variant::COUNT + 2 * Threats::COUNT, HIDDEN;
    /// From the trunk to the value head's hidden layer.
    VALUE_LAYER: HIDDEN, VALUE_UNITS, DELTAS;
    VALUE_BIAS: 1, VALUE_UNITS;
    /// From that layer to the value.
    VALUE: VALUE_UNITS, 1;
    /// From the trunk to the policy query: the vector that a move's cell is multiplied by.
    POLICY_LAYER: HIDDEN, CHANNELS, DELTAS;
    POLICY_BIAS: 1, CHANNELS;
    /// Added to a move's logit, by its offset from each of the last two stones, then by
    /// [`threat_features`].
    MOVE_BIAS: 2 * (OFFSETS + Threats::COUNT), 1;
    /// From a region's pool to its features.
    REGION_LAYER: CHANNELS, REGION_FEATURES, DELTAS;
    REGION_BIAS: 1, REGION_FEATURES;
    /// From the regions' features to the trunk.
    TRUNK_FROM_REGIONS: REGION_FEATURES, HIDDEN, DELTAS;
    /// From the value head's hidden layer to what the upside and the downside exceed the usual swing by.
    UPSIDE: VALUE_UNITS, 1;
    DOWNSIDE: VALUE_UNITS, 1;
    /// Rows added to the trunk, by [`phase`].
    PHASE: 2 * FULLNESS_STEPS, HIDDEN;
    /// From the value head's hidden layer to the logit of a draw.
    DRAW: VALUE_UNITS, 1;
    // These make up the `THREAT_LAYERS`.
    LINK_BIAS: links::BROAD_CLASSES, THREAT_UNITS, DELTAS;
    THREAT_BIAS: THREAT_CELL_FEATURES, THREAT_UNITS;
    THREAT_SCALE: 1, THREAT_UNITS;
    TRUNK_FROM_THREATS: THREAT_OUTPUTS, HIDDEN, DELTAS;
    THREAT_POLICY_LAYER: HIDDEN, THREAT_OUTPUTS, DELTAS;
    THREAT_POLICY_BIAS: 1, THREAT_OUTPUTS;
    THREAT_MIX: THREAT_UNITS, THREAT_OUTPUTS, DELTAS;
    THREAT_MIX_BIAS: 1, THREAT_OUTPUTS;
    THEIR_LINK_BIAS: links::BROAD_CLASSES, THREAT_UNITS, DELTAS;
    THEIR_BIAS: THREAT_CELL_FEATURES, THREAT_UNITS;
    THEIR_SCALE: 1, THREAT_UNITS;
    TRUNK_FROM_THEIRS: THREAT_OUTPUTS, HIDDEN, DELTAS;
    THEIR_POLICY_LAYER: HIDDEN, THREAT_OUTPUTS, DELTAS;
    THEIR_POLICY_BIAS: 1, THREAT_OUTPUTS;
    THEIR_MIX: THREAT_UNITS, THREAT_OUTPUTS, DELTAS;
    THEIR_MIX_BIAS: 1, THREAT_OUTPUTS;
}

parts! {
    SECOND_BLOCK from length(FIRST_BLOCK);
    // These belong to the `THREAT_LAYERS` too.
    FINE_LINK_BIAS: links::CLASSES, THREAT_UNITS, DELTAS;
    MESSAGE_LAYER: THREAT_OUTPUTS, CHANNELS, DELTAS;
    GAINS: links::CLASSES, CHANNELS, DELTAS;
    THEIR_FINE_LINK_BIAS: links::CLASSES, THREAT_UNITS, DELTAS;
    THEIR_MESSAGE_LAYER: THREAT_OUTPUTS, CHANNELS, DELTAS;
    THEIR_GAINS: links::CLASSES, CHANNELS, DELTAS;
    /// From the trunk to what the policy adds to every move's channels.
    SHIFT_LAYER: HIDDEN, CHANNELS, DELTAS;
    FAVOURITE_LAYER: CHANNELS, CHANNELS, DELTAS;
    FAVOURITE_GAINS: links::CLASSES, CHANNELS, DELTAS;
}

/// Each holds its shared matrices, and then the deltas of one after another. Stored weights keep
/// their places, so new matrices need a new block.
const BLOCKS: [&[Shared]; 2] = [FIRST_BLOCK, SECOND_BLOCK];

/// The weights in these matrices and in their deltas.
const fn length(matrices: &[Shared]) -> usize {
    let [Shared { part, deltas, .. }, rest @ ..] = matrices else { return 0 };
    part.rows * part.columns * (1 + *deltas) + length(rest)
}

pub(crate) static SHAPE: LazyLock<Vec<Part>> = LazyLock::new(|| {
    let parts = |block: &'static [Shared]| {
        let deltas = block.iter().flat_map(|it| std::iter::repeat_n(it.part, it.deltas));
        block.iter().map(|it| it.part).chain(deltas)
    };
    BLOCKS.into_iter().flat_map(parts).collect()
});

/// Whether this matrix is a shared one, and no delta.
#[cfg(feature = "cli")]
pub(crate) fn is_shared(part: &Range<usize>) -> bool {
    BLOCKS.into_iter().flatten().any(|it| it.range == *part)
}

/// Where a part's delta of this number lies.
pub(crate) fn delta(part: &Range<usize>, number: usize) -> Range<usize> {
    let has_it = |it: &Shared| it.range == *part && number < it.deltas;
    let block = BLOCKS.into_iter().find(|block| block.iter().any(has_it)).expect("it has deltas");
    let earlier = block.iter().take_while(|it| !has_it(it)).map(|it| it.deltas * it.range.len());
    let first = block[block.len() - 1].range.end + earlier.sum::<usize>() + number * part.len();
    first..first + part.len()
}

/// The parts of one kind of sender's messages.
pub(crate) struct MessageParts {
    /// From a sender's inputs to its message.
    pub(crate) layer: Range<usize>,
    /// What a message is multiplied by, for each class of link.
    pub(crate) gains: Range<usize>,
}

pub(crate) static FAVOURITE_MESSAGES: MessageParts =
    MessageParts { layer: FAVOURITE_LAYER, gains: FAVOURITE_GAINS };

/// The parts of the layer for one side's threat cells.
pub(crate) struct ThreatParts {
    pub(crate) is_for_mover: bool,
    /// The first channel that a threat cell reads of its linked cells, and of itself.
    pub(crate) linked_channel: usize,
    pub(crate) own_channel: usize,
    /// Added to a linked cell's channels, by the link's broad class and by its class.
    pub(crate) link_biases: [Range<usize>; 2],
    /// Rows added to the units, by [`threat_cell_features`].
    pub(crate) bias: Range<usize>,
    /// From each of its own channels to one unit.
    pub(crate) scale: Range<usize>,
    /// From the units to the outputs. Each unit is also added to its own output.
    pub(crate) mix: Range<usize>,
    pub(crate) mix_bias: Range<usize>,
    /// From the sum of all threat cells' outputs to the trunk.
    pub(crate) to_trunk: Range<usize>,
    /// From the trunk to the query that a threat cell's outputs are multiplied by.
    pub(crate) policy_layer: Range<usize>,
    pub(crate) policy_bias: Range<usize>,
    pub(crate) messages: MessageParts,
}

pub(crate) static THREAT_LAYERS: [ThreatParts; 2] = [
    ThreatParts {
        is_for_mover: true,
        linked_channel: 0,
        own_channel: 16,
        link_biases: [LINK_BIAS, FINE_LINK_BIAS],
        bias: THREAT_BIAS,
        scale: THREAT_SCALE,
        mix: THREAT_MIX,
        mix_bias: THREAT_MIX_BIAS,
        to_trunk: TRUNK_FROM_THREATS,
        policy_layer: THREAT_POLICY_LAYER,
        policy_bias: THREAT_POLICY_BIAS,
        messages: MessageParts { layer: MESSAGE_LAYER, gains: GAINS },
    },
    ThreatParts {
        is_for_mover: false,
        linked_channel: 16,
        own_channel: 0,
        link_biases: [THEIR_LINK_BIAS, THEIR_FINE_LINK_BIAS],
        bias: THEIR_BIAS,
        scale: THEIR_SCALE,
        mix: THEIR_MIX,
        mix_bias: THEIR_MIX_BIAS,
        to_trunk: TRUNK_FROM_THEIRS,
        policy_layer: THEIR_POLICY_LAYER,
        policy_bias: THEIR_POLICY_BIAS,
        messages: MessageParts { layer: THEIR_MESSAGE_LAYER, gains: THEIR_GAINS },
    },
];

impl ThreatParts {
    /// The cells where its side can make a threat.
    #[inline(always)]
    pub(crate) fn cells(&self, position: &Position) -> CellSet {
        let us = position.to_move();
        position.cells_making(if self.is_for_mover { us } else { !us }, Threats::ANY)
    }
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

/// The cells where either side can make a threat.
#[inline(always)]
pub(crate) fn threat_cells(position: &Position) -> CellSet {
    THREAT_LAYERS[0].cells(position) | THREAT_LAYERS[1].cells(position)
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
