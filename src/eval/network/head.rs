//! The dense layers after the pool, in integers.

use std::ops::Range;

use super::accumulator::Pool;
use super::layout::{self, CHANNELS, HIDDEN, POOL_DIVISOR, WEIGHT_ONE};
use crate::eval::features::Nearness;
use crate::eval::{RANK_SCALE, Ranks, SCORE_SCALE};
use crate::game::Color;
use crate::pattern::{CellSet, GROUP, MAX_CELLS, Position, Threats};
use crate::simd::{self, ACTIVATION_ONE, Row, WeightPairs};

/// A hidden unit of this much stands for 1.
const HIDDEN_ONE: i32 = 256;
/// What stands for 1 in the sums of the layer that reads the pool, and of those that read hidden units.
const POOL_SUM_ONE: i32 = ACTIVATION_ONE as i32 * WEIGHT_ONE;
const HIDDEN_SUM_ONE: i32 = HIDDEN_ONE * WEIGHT_ONE;

type Hidden = [i16; HIDDEN];
/// Each cell's product with the taste.
pub(super) type Products = [[i32; GROUP]; MAX_CELLS / GROUP];

pub(super) struct Head {
    summary: Vec<WeightPairs>,
    context: Vec<[i32; HIDDEN]>,
    verdict: Vec<WeightPairs>,
    verdict_bias: [i32; HIDDEN],
    value: Hidden,
    /// A layer for each [`HIDDEN`] channels of the taste.
    taste: Vec<(Vec<WeightPairs>, [i32; HIDDEN])>,
    nearness: Nearness,
    move_bias: Box<[i32; layout::MOVE_BIAS.end - layout::MOVE_BIAS.start]>,
    /// The bias of a move that makes and denies no threat, as most do.
    quiet_bias: i32,
}

impl Head {
    pub(super) fn new(weights: &[i16]) -> Head {
        let layer = |matrix: Range<usize>, width: usize, first: usize| -> Vec<WeightPairs> {
            let interleave = |rows: &[i16]| {
                std::array::from_fn(|unit| [rows[first + unit], rows[width + first + unit]])
            };
            weights[matrix].chunks(2 * width).map(interleave).collect()
        };
        let bias = |start: usize, one: i32| {
            std::array::from_fn(|unit| i32::from(weights[start + unit]) * (one / WEIGHT_ONE))
        };
        let taste = |first| {
            (
                layer(layout::TASTE, CHANNELS, first),
                bias(layout::TASTE_BIAS.start + first, HIDDEN_SUM_ONE),
            )
        };
        Head {
            summary: layer(layout::SUMMARY, HIDDEN, 0),
            context: layout::CONTEXT
                .step_by(HIDDEN)
                .map(|start| bias(start, POOL_SUM_ONE))
                .collect(),
            verdict: layer(layout::VERDICT, HIDDEN, 0),
            verdict_bias: bias(layout::VERDICT_BIAS.start, HIDDEN_SUM_ONE),
            value: std::array::from_fn(|unit| weights[layout::VALUE.start + unit]),
            taste: (0..CHANNELS).step_by(HIDDEN).map(taste).collect(),
            nearness: Nearness::new(&weights[layout::MOVE_BIAS]),
            move_bias: Box::new(std::array::from_fn(|index| {
                weights[layout::MOVE_BIAS.start + index].into()
            })),
            quiet_bias: layout::QUIET_FEATURES
                .iter()
                .map(|feature| i32::from(weights[layout::MOVE_BIAS.start + feature]))
                .sum(),
        }
    }

    #[inline(always)]
    pub(super) fn summary(&self, pool: &Pool, position: &Position) -> Hidden {
        let mut sums = [0; HIDDEN];
        for feature in layout::context_features(position) {
            for (sum, bias) in sums.iter_mut().zip(&self.context[feature]) {
                *sum += bias;
            }
        }
        simd::dense(&narrow(pool, POOL_DIVISOR, 0), &self.summary, &mut sums);
        narrow(&sums, POOL_SUM_ONE / HIDDEN_ONE, 0)
    }

    #[inline(always)]
    pub(super) fn value(&self, summary: &Hidden) -> i32 {
        let mut sums = self.verdict_bias;
        simd::dense(summary, &self.verdict, &mut sums);
        let mut logit = 0_i32;
        for (&unit, &weight) in narrow(&sums, WEIGHT_ONE, 0).iter().zip(&self.value) {
            logit = logit.wrapping_add(i32::from(unit) * i32::from(weight));
        }
        (i64::from(logit) * SCORE_SCALE as i64 / i64::from(HIDDEN_SUM_ONE)) as i32
    }

    #[inline(always)]
    pub(super) fn taste(&self, summary: &Hidden) -> Row {
        let mut taste = Row([0; CHANNELS]);
        for (part, &(ref layer, mut sums)) in taste.0.as_chunks_mut().0.iter_mut().zip(&self.taste)
        {
            simd::dense(summary, layer, &mut sums);
            *part = narrow(&sums, WEIGHT_ONE, i16::MIN);
        }
        taste
    }

    /// Ranks each move by its product with the taste, its place and its threats.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        position: &Position,
        moves: CellSet,
        products: &Products,
        ranks: &mut Ranks,
    ) {
        self.nearness.write(position, ranks);
        let threatening = |color| position.cells_making(color, Threats::ANY);
        for cell in moves & (threatening(Color::Black) | threatening(Color::White)) {
            let [made, denied] = layout::threat_features(position, cell);
            ranks[cell.index()] += self.move_bias[made] + self.move_bias[denied] - self.quiet_bias;
        }
        let (ranks, quiet_bias) = (ranks.as_chunks_mut::<GROUP>().0, self.quiet_bias);
        for (group, _) in moves.groups() {
            let mut sums = ranks[group];
            for (sum, product) in sums.iter_mut().zip(products[group]) {
                let product =
                    product >> (HIDDEN_ONE * i32::from(ACTIVATION_ONE) / WEIGHT_ONE).ilog2();
                *sum = sum.wrapping_add(product + quiet_bias)
                    >> (WEIGHT_ONE / RANK_SCALE as i32).ilog2();
            }
            ranks[group] = sums;
        }
    }
}

/// Divides by a power of two, rounding, and clamps from `least` to the greatest `i16`.
#[inline(always)]
fn narrow<const N: usize>(sums: &[i32; N], divisor: i32, least: i16) -> [i16; N] {
    let mut units = [0; N];
    for (unit, sum) in units.iter_mut().zip(sums) {
        let quotient = sum.wrapping_add(divisor / 2) >> divisor.ilog2();
        *unit = quotient.clamp(least.into(), i16::MAX.into()) as i16;
    }
    units
}
