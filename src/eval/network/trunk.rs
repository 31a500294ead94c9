//! The layers that both heads share: from the pools and the threat cells to the trunk's hidden units.

use super::experts::Expert;
use super::layer::{CHANNEL_SUM_ONE, HIDDEN_ONE, Layer, bias, narrow};
use super::layout::{
    self, CHANNELS, FEATURE_DIVISOR, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, REGION_FEATURES,
    THREAT_LAYERS, THREAT_OUTPUTS, WEIGHT_ONE,
};
use super::regions::MAX_REGIONS;
use super::row::Row;
use super::threat_layer::ThreatCells;
use crate::pattern::Position;
use crate::simd::Cpu;

pub(super) type Hidden = [i16; HIDDEN];

pub(super) struct Trunk {
    region_layer: Layer<CHANNELS, REGION_FEATURES>,
    region_bias: [i32; REGION_FEATURES],
    from_pool: Layer<CHANNELS, HIDDEN>,
    from_regions: Layer<REGION_FEATURES, HIDDEN>,
    from_threats: [Layer<THREAT_OUTPUTS, HIDDEN>; 2],
    context: Vec<[i32; HIDDEN]>,
    phases: Vec<[i32; HIDDEN]>,
}

impl Trunk {
    pub(super) fn new(weights: &[i16], expert: Expert) -> Trunk {
        let rows =
            |part: &[i16]| part.chunks(HIDDEN).map(|row| bias(row, CHANNEL_SUM_ONE)).collect();
        Trunk {
            region_layer: Layer::new(&expert.matrix(weights, &layout::REGION_LAYER)),
            region_bias: bias(&weights[layout::REGION_BIAS], CHANNEL_SUM_ONE),
            from_pool: Layer::new(&expert.matrix(weights, &layout::TRUNK_FROM_POOL)),
            from_regions: Layer::new(&expert.matrix(weights, &layout::TRUNK_FROM_REGIONS)),
            from_threats: THREAT_LAYERS
                .each_ref()
                .map(|parts| Layer::new(&expert.matrix(weights, &parts.to_trunk))),
            context: rows(&weights[layout::CONTEXT]),
            phases: rows(&weights[layout::PHASE]),
        }
    }

    #[inline(always)]
    pub(super) fn apply(
        &self,
        cpu: Cpu,
        (pools, threat_cells): (&[Row], &ThreatCells),
        position: &Position,
    ) -> Hidden {
        let (whole, features) = self.pool_regions(cpu, pools);
        let mut sums = self.phases[layout::phase(position)];
        for feature in layout::context_features(position) {
            let row = self.context[feature];
            for at in 0..HIDDEN {
                sums[at] += row[at];
            }
        }
        for (found, layer) in threat_cells.iter().zip(&self.from_threats) {
            if found.is_empty() {
                continue;
            }
            let mut totals = [0_u16; THREAT_OUTPUTS];
            for threat in found {
                for (total, &output) in totals.iter_mut().zip(&threat.outputs) {
                    *total = total.saturating_add(output as u16);
                }
            }
            let mut inputs = [0; THREAT_OUTPUTS];
            for at in 0..THREAT_OUTPUTS {
                inputs[at] = (totals[at] / FEATURE_DIVISOR as u16) as i16;
            }
            sums = layer.apply(cpu, &inputs, sums);
        }
        let sums = self.from_regions.apply(cpu, &features, self.from_pool.apply(cpu, &whole, sums));
        narrow(&sums, CHANNEL_SUM_ONE / HIDDEN_ONE, 0)
    }

    /// The whole board's pool, and the sum of its regions' features.
    #[inline(always)]
    fn pool_regions(&self, cpu: Cpu, pools: &[Row]) -> ([i16; CHANNELS], [i16; REGION_FEATURES]) {
        // Two loops, so that each keeps its totals in registers.
        let (mut whole, mut inputs) = ([0; CHANNELS], [Row::ZERO; MAX_REGIONS]);
        for (pool, inputs) in pools.iter().zip(&mut inputs) {
            for (at, total) in whole.iter_mut().enumerate() {
                *total += i32::from(pool.0[at] as u16);
                inputs.0[at] = (pool.0[at] as u16 / REGION_DIVISOR as u16) as i16;
            }
        }
        let mut features = [0_i32; REGION_FEATURES];
        for inputs in &inputs[..pools.len()] {
            let sums = self.region_layer.apply(cpu, &inputs.0, self.region_bias);
            for (total, sum) in features.iter_mut().zip(sums) {
                // Scaled down first, so that no number of regions overflows.
                *total += sum.max(0) >> WEIGHT_ONE.ilog2();
            }
        }
        (narrow(&whole, POOL_DIVISOR, 0), narrow(&features, FEATURE_DIVISOR, 0))
    }
}
