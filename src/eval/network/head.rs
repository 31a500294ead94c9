//! The dense layers after the pools, in integers.

use super::layout::{
    self, CHANNELS, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, TRAIT_DIVISOR, TRAITS, WEIGHT_ONE,
};
use crate::eval::features::Nearness;
use crate::eval::{Estimate, RANK_SCALE, Ranks, SCORE_SCALE};
use crate::game::Color;
use crate::pattern::{CellSet, GROUP, MAX_CELLS, Position, Threats};
use crate::simd::{self, ACTIVATION_ONE, Row, WeightPairs};

/// A hidden unit of this much stands for 1.
const HIDDEN_ONE: i32 = 256;
/// What stands for 1 in the sums of the layers that read pools, and of those that read hidden units.
const POOL_SUM_ONE: i32 = ACTIVATION_ONE as i32 * WEIGHT_ONE;
const HIDDEN_SUM_ONE: i32 = HIDDEN_ONE * WEIGHT_ONE;

pub(super) type Hidden = [i16; HIDDEN];
/// Each cell's product with the taste.
pub(super) type Products = [[i32; GROUP]; MAX_CELLS / GROUP];

pub(super) struct Head {
    survey: Vec<WeightPairs<TRAITS>>,
    survey_bias: [i32; TRAITS],
    summary: Vec<WeightPairs<HIDDEN>>,
    trait_summary: Vec<WeightPairs<HIDDEN>>,
    context: Vec<[i32; HIDDEN]>,
    verdict: Vec<WeightPairs<HIDDEN>>,
    verdict_bias: [i32; HIDDEN],
    /// The weights of the value, the upside and the downside.
    outputs: [Hidden; 3],
    taste: Vec<WeightPairs<CHANNELS>>,
    taste_bias: [i32; CHANNELS],
    nearness: Nearness,
    move_bias: Box<[i32; layout::MOVE_BIAS.end - layout::MOVE_BIAS.start]>,
    /// The bias of a move that makes and denies no threat, as most do.
    quiet_bias: i32,
}

impl Head {
    pub(super) fn new(weights: &[i16]) -> Head {
        Head {
            survey: layer(&weights[layout::SURVEY]),
            survey_bias: bias(&weights[layout::SURVEY_BIAS], POOL_SUM_ONE),
            summary: layer(&weights[layout::SUMMARY]),
            trait_summary: layer(&weights[layout::TRAIT_SUMMARY]),
            context: weights[layout::CONTEXT]
                .chunks(HIDDEN)
                .map(|row| bias(row, POOL_SUM_ONE))
                .collect(),
            verdict: layer(&weights[layout::VERDICT]),
            verdict_bias: bias(&weights[layout::VERDICT_BIAS], HIDDEN_SUM_ONE),
            outputs: layout::OUTPUTS
                .map(|part| std::array::from_fn(|unit| weights[part.start + unit])),
            taste: layer(&weights[layout::TASTE]),
            taste_bias: bias(&weights[layout::TASTE_BIAS], HIDDEN_SUM_ONE),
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

    /// The whole board's pool, and the sum of its regions' traits.
    #[inline(always)]
    fn survey(&self, pools: &[Row]) -> ([i16; CHANNELS], [i16; TRAITS]) {
        let (mut whole, mut traits) = ([0; CHANNELS], [0_i32; TRAITS]);
        for pool in pools {
            let mut inputs = [0; CHANNELS];
            for ((input, total), &channel) in inputs.iter_mut().zip(&mut whole).zip(&pool.0) {
                *total += i32::from(channel as u16);
                *input = (channel as u16 / REGION_DIVISOR as u16) as i16;
            }
            let mut sums = self.survey_bias;
            simd::dense(&inputs, &self.survey, &mut sums);
            for (total, sum) in traits.iter_mut().zip(sums) {
                // Scaled down first, so that no number of regions overflows.
                *total += sum.max(0) >> WEIGHT_ONE.ilog2();
            }
        }
        (narrow(&whole, POOL_DIVISOR, 0), narrow(&traits, TRAIT_DIVISOR, 0))
    }

    #[inline(always)]
    pub(super) fn summary(&self, pools: &[Row], position: &Position) -> Hidden {
        let mut sums = [0; HIDDEN];
        for feature in layout::context_features(position) {
            for (sum, bias) in sums.iter_mut().zip(&self.context[feature]) {
                *sum += bias;
            }
        }
        let (whole, traits) = self.survey(pools);
        simd::dense(&whole, &self.summary, &mut sums);
        simd::dense(&traits, &self.trait_summary, &mut sums);
        narrow(&sums, POOL_SUM_ONE / HIDDEN_ONE, 0)
    }

    #[inline(always)]
    pub(super) fn estimate(&self, summary: &Hidden) -> Estimate {
        let mut sums = self.verdict_bias;
        simd::dense(summary, &self.verdict, &mut sums);
        let (verdict, mut scores) = (narrow(&sums, WEIGHT_ONE, 0), [0; 3]);
        for (score, weights) in scores.iter_mut().zip(&self.outputs) {
            let mut logit = 0_i32;
            for (&unit, &weight) in verdict.iter().zip(weights) {
                logit = logit.wrapping_add(i32::from(unit) * i32::from(weight));
            }
            *score = (i64::from(logit) * SCORE_SCALE as i64 / i64::from(HIDDEN_SUM_ONE)) as i32;
        }
        let usual = Estimate::USUAL_SWING;
        Estimate { value: scores[0], upside: usual + scores[1], downside: usual + scores[2] }
    }

    #[inline(always)]
    pub(super) fn taste(&self, summary: &Hidden) -> Row {
        let mut sums = self.taste_bias;
        simd::dense(summary, &self.taste, &mut sums);
        Row(narrow(&sums, WEIGHT_ONE, i16::MIN))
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

/// A matrix with a row for each input, laid out for [`simd::dense`].
fn layer<const OUT: usize>(matrix: &[i16]) -> Vec<WeightPairs<OUT>> {
    let interleave = |rows: &[i16]| std::array::from_fn(|unit| [rows[unit], rows[OUT + unit]]);
    matrix.chunks(2 * OUT).map(interleave).collect()
}

/// Biases for sums in which `one` stands for 1.
fn bias<const OUT: usize>(weights: &[i16], one: i32) -> [i32; OUT] {
    std::array::from_fn(|unit| i32::from(weights[unit]) * (one / WEIGHT_ONE))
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
