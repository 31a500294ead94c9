//! The deep policy: a graph network that corrects the logits of the shortlisted cells.
//!
//! In each round, every cell sends a message along each of its links: its own units plus a bias for
//! the link's class. A dense layer then mixes a cell's units with the sum of what it was sent. So a
//! move is judged by the moves that it prepares or spoils, and by those that they do in turn.

use super::accumulator::View;
use super::deep_layout::{self, CHANNEL_RANGE, INPUT_DIVISOR, ROUNDS, RoundParts, UNITS};
use super::layer::{HIDDEN_ONE, HIDDEN_SUM_ONE, Layer, bias, narrow};
use super::layout::{CHANNELS, HIDDEN, WEIGHT_ONE};
use super::row::ACTIVATION_ONE;
use super::shortlist::{SHORTLIST, Shortlist};
use super::trunk::Hidden;
use crate::eval::features::Variant;
use crate::eval::{POLICY_SCALE, Policy};
use crate::simd::Cpu;

type Units = super::units::Units<UNITS>;

pub(super) struct DeepPolicy {
    from_channels: Layer<CHANNELS, UNITS>,
    from_trunk: Layer<HIDDEN, UNITS>,
    bias: [i32; UNITS],
    features: Vec<Units>,
    rounds: [Round; ROUNDS],
    query_layer: Layer<HIDDEN, UNITS>,
    query_bias: [i32; UNITS],
}

struct Round {
    link_biases: Vec<Units>,
    mix: Layer<{ 2 * UNITS }, UNITS>,
    mix_bias: [i32; UNITS],
}

fn rows(matrix: &[i16]) -> Vec<Units> {
    (0..matrix.len() / UNITS).map(|row| Units::new(matrix, row, HIDDEN_ONE)).collect()
}

impl DeepPolicy {
    /// Smaller weights may have none.
    pub(super) fn new(weights: &[i16], variant: Variant) -> Option<Box<DeepPolicy>> {
        let round = |parts: RoundParts| Round {
            link_biases: rows(&weights[parts.link_bias]),
            mix: Layer::residual(weights[parts.mix].to_vec()),
            mix_bias: bias(&weights[parts.mix_bias], HIDDEN_SUM_ONE),
        };
        let own_row = &weights[deep_layout::VARIANTS][variant as usize * UNITS..];
        weights[deep_layout::QUERY_BIAS].iter().any(|&weight| weight != 0).then(|| {
            Box::new(DeepPolicy {
                from_channels: Layer::new(&weights[deep_layout::FROM_CHANNELS]),
                from_trunk: Layer::new(&weights[deep_layout::FROM_TRUNK]),
                bias: bias(own_row, HIDDEN_SUM_ONE),
                features: rows(&weights[deep_layout::FEATURES]),
                rounds: deep_layout::rounds().map(round),
                query_layer: Layer::new(&weights[deep_layout::QUERY_LAYER]),
                query_bias: bias(&weights[deep_layout::QUERY_BIAS], HIDDEN_SUM_ONE),
            })
        })
    }

    /// Adds to the logits of the cells of `list`.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        cpu: Cpu,
        (list, view, trunk): (&Shortlist, View, &Hidden),
        policy: &mut Policy,
    ) {
        const CHANNEL_SHIFT: u32 = (ACTIVATION_ONE as i32 / HIDDEN_ONE).ilog2();
        const PRODUCT_SHIFT: u32 = (HIDDEN_ONE * HIDDEN_ONE / POLICY_SCALE as i32).ilog2();
        let mut trunk = *trunk;
        trunk.iter_mut().for_each(|unit| *unit /= INPUT_DIVISOR);
        let shared = self.from_trunk.apply(cpu, &trunk, self.bias);
        let mut all = [Units::ZERO; SHORTLIST];
        for ((units, &cell), features) in all.iter_mut().zip(&list.cells).zip(&list.features) {
            let (mut channels, (least, most)) = (view.sum(cell).0, CHANNEL_RANGE);
            for channel in &mut channels {
                let seen = (*channel).clamp(least * ACTIVATION_ONE, most * ACTIVATION_ONE);
                *channel = (seen + (1 << CHANNEL_SHIFT) / 2) >> CHANNEL_SHIFT;
            }
            let mut sums = Units::narrow(&self.from_channels.apply(cpu, &channels, shared));
            for &feature in features {
                sums = sums.plus(self.features[feature]);
            }
            *units = sums.max(Units::ZERO);
        }
        for round in &self.rounds {
            round.apply(cpu, list, &mut all);
        }
        let query: [i16; UNITS] =
            narrow(&self.query_layer.apply(cpu, &trunk, self.query_bias), WEIGHT_ONE, i16::MIN);
        for (units, cell) in all.iter().zip(&list.cells) {
            policy[cell.index()] += units.dot(&query) >> PRODUCT_SHIFT;
        }
    }
}

impl Round {
    #[inline(always)]
    fn apply(&self, cpu: Cpu, list: &Shortlist, all: &mut [Units; SHORTLIST]) {
        let mut received = [Units::ZERO; SHORTLIST];
        for edge in &list.edges {
            let ([a, b], bias) = (edge.ends(), self.link_biases[usize::from(edge.class)]);
            received[a] = received[a].plus(all[b].plus(bias).max(Units::ZERO));
            received[b] = received[b].plus(all[a].plus(bias).max(Units::ZERO));
        }
        // In passes, so that no layer waits for the store of its inputs.
        let mut inputs = [[Units::ZERO.0; 2]; SHORTLIST];
        for ((inputs, units), received) in inputs.iter_mut().zip(&*all).zip(&received) {
            *inputs = [units.0, received.zip(*received, |sum, _| sum >> INPUT_DIVISOR.ilog2()).0];
        }
        for (units, inputs) in all[..list.cells.len()].iter_mut().zip(&inputs) {
            let inputs = inputs.as_flattened().first_chunk().expect("it has both halves");
            *units = Units::narrow(&self.mix.apply(cpu, inputs, self.mix_bias)).max(Units::ZERO);
        }
    }
}
