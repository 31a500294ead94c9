//! The policy head: from the trunk and the cells to a logit for every move.

use super::accumulator::View;
use super::experts::Expert;
use super::layer::{HIDDEN_ONE, HIDDEN_SUM_ONE, Layer, bias, narrow};
use super::layout::{self, CHANNELS, HIDDEN, THREAT_LAYERS, THREAT_OUTPUTS, WEIGHT_ONE};
use super::row::ACTIVATION_ONE;
use super::threat_layer::ThreatCells;
use super::trunk::Hidden;
use crate::eval::features::Nearness;
use crate::eval::{POLICY_SCALE, Policy};
use crate::pattern::{Cell, CellSet, GROUP, Position};
use crate::simd::Cpu;

pub(super) struct PolicyHead {
    layer: Layer<HIDDEN, CHANNELS>,
    bias: [i32; CHANNELS],
    threat_layers: [(Layer<HIDDEN, THREAT_OUTPUTS>, [i32; THREAT_OUTPUTS]); 2],
    nearness: Nearness,
    move_bias: [i32; layout::MOVE_BIAS.end - layout::MOVE_BIAS.start],
    /// The bias of a move that makes and denies no threat, as most do.
    quiet_bias: i32,
}

impl PolicyHead {
    pub(super) fn new(weights: &[i16], expert: Expert) -> PolicyHead {
        let move_bias = bias(&weights[layout::MOVE_BIAS], WEIGHT_ONE);
        PolicyHead {
            layer: Layer::new(&expert.matrix(weights, &layout::POLICY_LAYER)),
            bias: bias(&weights[layout::POLICY_BIAS], HIDDEN_SUM_ONE),
            threat_layers: THREAT_LAYERS.each_ref().map(|parts| {
                let layer = Layer::new(&expert.matrix(weights, &parts.policy_layer));
                (layer, bias(&weights[parts.policy_bias.clone()], HIDDEN_SUM_ONE))
            }),
            nearness: Nearness::new(&weights[layout::MOVE_BIAS]),
            quiet_bias: layout::QUIET_FEATURES.iter().map(|&feature| move_bias[feature]).sum(),
            move_bias,
        }
    }

    /// Each move's logit is its cell's product with a query vector that the trunk gives, plus
    /// biases for its place and its threats. A threat cell's outputs have a query of their own.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        cpu: Cpu,
        (position, view, threat_cells, trunk): (&Position, View, &ThreatCells, &Hidden),
        moves: CellSet,
        policy: &mut Policy,
    ) {
        const PRODUCT_SHIFT: u32 = (HIDDEN_ONE * ACTIVATION_ONE as i32 / WEIGHT_ONE).ilog2();
        const LOGIT_SHIFT: u32 = (WEIGHT_ONE / POLICY_SCALE as i32).ilog2();
        self.nearness.write(position, policy);
        for cell in moves & layout::threat_cells(position) {
            let [made, denied] = layout::threat_features(position, cell);
            policy[cell.index()] += self.move_bias[made] + self.move_bias[denied] - self.quiet_bias;
        }
        for (found, (layer, bias)) in threat_cells.iter().zip(&self.threat_layers) {
            if found.is_empty() {
                continue;
            }
            let query = narrow(&layer.apply(cpu, trunk, *bias), WEIGHT_ONE, i16::MIN);
            for threat in found {
                let mut product = 0;
                for (&weight, &output) in query.iter().zip(&threat.outputs) {
                    product += i32::from(weight) * i32::from(output);
                }
                policy[threat.cell.index()] += product >> PRODUCT_SHIFT;
            }
        }
        let query = narrow(&self.layer.apply(cpu, trunk, self.bias), WEIGHT_ONE, i16::MIN);
        let (policy, quiet_bias) = (policy.as_chunks_mut::<GROUP>().0, self.quiet_bias);
        for (group, _) in moves.groups() {
            let mut sums = [&query; GROUP];
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum = &view.sum(Cell::new(group * GROUP + lane)).0;
            }
            let mut logits = policy[group];
            for (logit, product) in
                logits.iter_mut().zip(cpu.project(sums, ACTIVATION_ONE - 1, &query))
            {
                *logit = logit.wrapping_add((product >> PRODUCT_SHIFT) + quiet_bias) >> LOGIT_SHIFT;
            }
            policy[group] = logits;
        }
    }
}
