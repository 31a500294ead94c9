//! The dense layers, in integers: the region layer, the trunk, and the value and policy heads.

use super::layout::{
    self, CHANNELS, FEATURE_DIVISOR, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, REGION_FEATURES, Row,
    WEIGHT_ONE,
};
use crate::eval::features::Nearness;
use crate::eval::{POLICY_SCALE, Policy, SCORE_SCALE, StaticEval};
use crate::game::Color;
use crate::pattern::{CellSet, GROUP, MAX_CELLS, Position, Threats};
use crate::simd::{self, ACTIVATION_ONE, WeightPairs};

/// A hidden unit of this much stands for 1.
const HIDDEN_ONE: i32 = 256;
/// What stands for 1 in the sums of the layers that read pools, and of those that read hidden units.
const POOL_SUM_ONE: i32 = ACTIVATION_ONE as i32 * WEIGHT_ONE;
const HIDDEN_SUM_ONE: i32 = HIDDEN_ONE * WEIGHT_ONE;

pub(super) type Hidden = [i16; HIDDEN];
/// Each cell's product with the policy query.
pub(super) type Products = [[i32; GROUP]; MAX_CELLS / GROUP];

pub(super) struct Head {
    region_layer: Vec<WeightPairs<REGION_FEATURES>>,
    region_bias: [i32; REGION_FEATURES],
    trunk_from_pool: Vec<WeightPairs<HIDDEN>>,
    trunk_from_regions: Vec<WeightPairs<HIDDEN>>,
    context: Vec<[i32; HIDDEN]>,
    value_layer: Vec<WeightPairs<HIDDEN>>,
    value_bias: [i32; HIDDEN],
    /// The weights of the value, the upside and the downside.
    outputs: [Hidden; 3],
    policy_layer: Vec<WeightPairs<CHANNELS>>,
    policy_bias: [i32; CHANNELS],
    nearness: Nearness,
    move_bias: Box<[i32; layout::MOVE_BIAS.end - layout::MOVE_BIAS.start]>,
    /// The bias of a move that makes and denies no threat, as most do.
    quiet_bias: i32,
}

impl Head {
    pub(super) fn new(weights: &[i16]) -> Head {
        Head {
            region_layer: layer(&weights[layout::REGION_LAYER]),
            region_bias: bias(&weights[layout::REGION_BIAS], POOL_SUM_ONE),
            trunk_from_pool: layer(&weights[layout::TRUNK_FROM_POOL]),
            trunk_from_regions: layer(&weights[layout::TRUNK_FROM_REGIONS]),
            context: weights[layout::CONTEXT]
                .chunks(HIDDEN)
                .map(|row| bias(row, POOL_SUM_ONE))
                .collect(),
            value_layer: layer(&weights[layout::VALUE_LAYER]),
            value_bias: bias(&weights[layout::VALUE_BIAS], HIDDEN_SUM_ONE),
            outputs: layout::OUTPUTS
                .map(|part| std::array::from_fn(|unit| weights[part.start + unit])),
            policy_layer: layer(&weights[layout::POLICY_LAYER]),
            policy_bias: bias(&weights[layout::POLICY_BIAS], HIDDEN_SUM_ONE),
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

    /// The whole board's pool, and the sum of its regions' features.
    #[inline(always)]
    fn pool_regions(&self, pools: &[Row]) -> ([i16; CHANNELS], [i16; REGION_FEATURES]) {
        let (mut whole, mut features) = ([0; CHANNELS], [0_i32; REGION_FEATURES]);
        for pool in pools {
            let mut inputs = [0; CHANNELS];
            for ((input, total), &channel) in inputs.iter_mut().zip(&mut whole).zip(&pool.0) {
                *total += i32::from(channel as u16);
                *input = (channel as u16 / REGION_DIVISOR as u16) as i16;
            }
            let mut sums = self.region_bias;
            simd::dense(&inputs, &self.region_layer, &mut sums);
            for (total, sum) in features.iter_mut().zip(sums) {
                // Scaled down first, so that no number of regions overflows.
                *total += sum.max(0) >> WEIGHT_ONE.ilog2();
            }
        }
        (narrow(&whole, POOL_DIVISOR, 0), narrow(&features, FEATURE_DIVISOR, 0))
    }

    #[inline(always)]
    pub(super) fn trunk(&self, pools: &[Row], position: &Position) -> Hidden {
        let mut sums = [0; HIDDEN];
        for feature in layout::context_features(position) {
            for (sum, bias) in sums.iter_mut().zip(&self.context[feature]) {
                *sum += bias;
            }
        }
        let (whole, features) = self.pool_regions(pools);
        simd::dense(&whole, &self.trunk_from_pool, &mut sums);
        simd::dense(&features, &self.trunk_from_regions, &mut sums);
        narrow(&sums, POOL_SUM_ONE / HIDDEN_ONE, 0)
    }

    /// The value head.
    #[inline(always)]
    pub(super) fn evaluate(&self, trunk: &Hidden) -> StaticEval {
        let mut sums = self.value_bias;
        simd::dense(trunk, &self.value_layer, &mut sums);
        let (hidden, mut scores) = (narrow(&sums, WEIGHT_ONE, 0), [0; 3]);
        for (score, weights) in scores.iter_mut().zip(&self.outputs) {
            let mut logit = 0_i32;
            for (&unit, &weight) in hidden.iter().zip(weights) {
                logit = logit.wrapping_add(i32::from(unit) * i32::from(weight));
            }
            *score = (i64::from(logit) * SCORE_SCALE as i64 / i64::from(HIDDEN_SUM_ONE)) as i32;
        }
        let usual = StaticEval::USUAL_SWING;
        StaticEval { value: scores[0], upside: usual + scores[1], downside: usual + scores[2] }
    }

    /// The policy head's vector, which each cell's channels are multiplied by.
    #[inline(always)]
    pub(super) fn policy_query(&self, trunk: &Hidden) -> Row {
        let mut sums = self.policy_bias;
        simd::dense(trunk, &self.policy_layer, &mut sums);
        simd::Row(narrow(&sums, WEIGHT_ONE, i16::MIN))
    }

    /// Each move's logit: its product with the query, plus biases for its place and its threats.
    #[inline(always)]
    pub(super) fn policy(
        &self,
        position: &Position,
        moves: CellSet,
        products: &Products,
        policy: &mut Policy,
    ) {
        self.nearness.write(position, policy);
        let threatening = |color| position.cells_making(color, Threats::ANY);
        for cell in moves & (threatening(Color::Black) | threatening(Color::White)) {
            let [made, denied] = layout::threat_features(position, cell);
            policy[cell.index()] += self.move_bias[made] + self.move_bias[denied] - self.quiet_bias;
        }
        let (policy, quiet_bias) = (policy.as_chunks_mut::<GROUP>().0, self.quiet_bias);
        for (group, _) in moves.groups() {
            let mut sums = policy[group];
            for (sum, product) in sums.iter_mut().zip(products[group]) {
                let product =
                    product >> (HIDDEN_ONE * i32::from(ACTIVATION_ONE) / WEIGHT_ONE).ilog2();
                *sum = sum.wrapping_add(product + quiet_bias)
                    >> (WEIGHT_ONE / POLICY_SCALE as i32).ilog2();
            }
            policy[group] = sums;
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
