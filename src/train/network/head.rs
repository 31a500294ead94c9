//! The network's dense layers in training: from the regions' pools to the outputs, and back.

use super::Channels;
use super::threat_layer::Outputs;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{
    self, CHANNELS, FEATURE_DIVISOR, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, REGION_FEATURES,
    THREAT_LAYERS, THREAT_OUTPUTS, VALUE_UNITS,
};
use crate::eval::network::regions::MAX_REGIONS;
use crate::eval::{SCORE_SCALE, StaticEval};
use crate::pattern::Position;
use crate::train::linear::{Dense, Vector};

const USUAL_SWING: f32 = StaticEval::USUAL_SWING as f32 / SCORE_SCALE;

type Hidden = Vector<HIDDEN>;
type Features = Vector<REGION_FEATURES>;

/// One expert's dense layers, for one batch.
pub(super) struct Head<'a> {
    parameters: &'a [f32],
    region_layer: Dense<CHANNELS, REGION_FEATURES>,
    trunk_from_pool: Dense<CHANNELS, HIDDEN>,
    trunk_from_regions: Dense<REGION_FEATURES, HIDDEN>,
    trunk_from_threats: [Dense<THREAT_OUTPUTS, HIDDEN>; 2],
    value_layer: Dense<HIDDEN, VALUE_UNITS>,
    policy_layer: Dense<HIDDEN, CHANNELS>,
    shift_layer: Dense<HIDDEN, CHANNELS>,
    threat_policy_layers: [Dense<HIDDEN, THREAT_OUTPUTS>; 2],
}

/// What the trunk gives the policy head, or the slopes there.
#[derive(Clone, Copy)]
pub(super) struct Guide {
    pub(super) shift: Channels,
    pub(super) query: Channels,
    pub(super) threat_queries: [Outputs; 2],
}

impl Guide {
    pub(super) const ZERO: Guide =
        Guide { shift: Vector::ZERO, query: Vector::ZERO, threat_queries: [Vector::ZERO; _] };
}

/// What the head computed for one position.
#[derive(Clone)]
pub(super) struct Pass {
    pub(super) pools: [Channels; MAX_REGIONS],
    pub(super) threat_sums: [Outputs; 2],
    features: [Features; MAX_REGIONS],
    pub(super) regions: usize,
    /// Where each row that is added to the trunk starts.
    context: [usize; 4],
    whole: Channels,
    feature_sum: Features,
    trunk: Hidden,
    hidden: Vector<VALUE_UNITS>,
    pub(super) guide: Guide,
    /// The value, the upside, the downside and the draw's logit.
    pub(super) outputs: [f32; 4],
}

impl Pass {
    pub(super) const EMPTY: Pass = Pass {
        pools: [Vector::ZERO; _],
        threat_sums: [Vector::ZERO; _],
        features: [Vector::ZERO; _],
        regions: 0,
        context: [0; _],
        whole: Vector::ZERO,
        feature_sum: Vector::ZERO,
        trunk: Vector::ZERO,
        hidden: Vector::ZERO,
        guide: Guide::ZERO,
        outputs: [0.0; _],
    };
}

impl<'a> Head<'a> {
    pub(super) fn new(parameters: &'a [f32], expert: Expert) -> Head<'a> {
        Head {
            parameters,
            region_layer: Dense::new(parameters, expert.terms(&layout::REGION_LAYER)),
            trunk_from_pool: Dense::new(parameters, expert.terms(&layout::TRUNK_FROM_POOL)),
            trunk_from_regions: Dense::new(parameters, expert.terms(&layout::TRUNK_FROM_REGIONS)),
            trunk_from_threats: THREAT_LAYERS
                .each_ref()
                .map(|parts| Dense::new(parameters, expert.terms(&parts.to_trunk))),
            threat_policy_layers: THREAT_LAYERS
                .each_ref()
                .map(|parts| Dense::new(parameters, expert.terms(&parts.policy_layer))),
            value_layer: Dense::new(parameters, expert.terms(&layout::VALUE_LAYER)),
            policy_layer: Dense::new(parameters, expert.terms(&layout::POLICY_LAYER)),
            shift_layer: Dense::new(parameters, expert.terms(&layout::SHIFT_LAYER)),
        }
    }

    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.region_layer.flush(gradient);
        self.trunk_from_pool.flush(gradient);
        self.trunk_from_regions.flush(gradient);
        self.trunk_from_threats.iter().for_each(|layer| layer.flush(gradient));
        self.threat_policy_layers.iter().for_each(|layer| layer.flush(gradient));
        self.value_layer.flush(gradient);
        self.policy_layer.flush(gradient);
        self.shift_layer.flush(gradient);
    }

    #[inline(always)]
    fn bias<const N: usize>(&self, start: usize) -> Vector<N> {
        Vector::load(self.parameters, start)
    }

    /// Fills in the rest of a pass whose threat sums and first `regions` pools hold their sums.
    #[inline(always)]
    pub(super) fn forward(&self, pass: &mut Pass, regions: usize, position: &Position) {
        let [a, b, c] =
            layout::context_features(position).map(|row| layout::CONTEXT.start + row * HIDDEN);
        let context = [a, b, c, layout::PHASE.start + layout::phase(position) * HIDDEN];
        (pass.regions, pass.context) = (regions, context);
        let (mut whole, mut sum) = (Channels::ZERO, Features::ZERO);
        for (pool, features) in pass.pools[..regions].iter_mut().zip(&mut pass.features) {
            whole += *pool;
            *pool = *pool * (1.0 / REGION_DIVISOR as f32);
            *features =
                (self.region_layer.forward(pool) + self.bias(layout::REGION_BIAS.start)).relu();
            sum += *features;
        }
        pass.whole = whole * (1.0 / POOL_DIVISOR as f32);
        pass.feature_sum = sum * (1.0 / FEATURE_DIVISOR as f32);

        let mut trunk = self.trunk_from_pool.forward(&pass.whole)
            + self.trunk_from_regions.forward(&pass.feature_sum);
        for (sum, layer) in pass.threat_sums.iter_mut().zip(&self.trunk_from_threats) {
            *sum = *sum * (1.0 / FEATURE_DIVISOR as f32);
            trunk += layer.forward(sum);
        }
        for start in context {
            trunk += self.bias(start);
        }
        pass.trunk = trunk.relu();
        pass.hidden =
            (self.value_layer.forward(&pass.trunk) + self.bias(layout::VALUE_BIAS.start)).relu();
        pass.guide.shift = self.shift_layer.forward(&pass.trunk);
        pass.guide.query =
            self.policy_layer.forward(&pass.trunk) + self.bias(layout::POLICY_BIAS.start);
        for (side, parts) in THREAT_LAYERS.iter().enumerate() {
            pass.guide.threat_queries[side] = self.threat_policy_layers[side].forward(&pass.trunk)
                + self.bias(parts.policy_bias.start);
        }
        pass.outputs = [0.0, USUAL_SWING, USUAL_SWING, 0.0];
        for (output, part) in pass.outputs.iter_mut().zip(layout::OUTPUTS) {
            *output += pass.hidden.dot(self.bias(part.start));
        }
    }

    /// Adds to the gradient. Sets `slopes` to the slope at any cell of each region, and returns
    /// that at any threat cell of each layer.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        pass: &Pass,
        output_slopes: [f32; 4],
        guide_slopes: Guide,
        slopes: &mut [Channels; MAX_REGIONS],
        gradient: &mut [f32],
    ) -> [Outputs; 2] {
        let mut hidden_slope = Vector::ZERO;
        for (part, slope) in layout::OUTPUTS.into_iter().zip(output_slopes) {
            hidden_slope += self.bias(part.start) * slope;
            (pass.hidden * slope).add_to(gradient, part.start);
        }
        let hidden_slope = hidden_slope.through_relu(pass.hidden);
        hidden_slope.add_to(gradient, layout::VALUE_BIAS.start);
        guide_slopes.query.add_to(gradient, layout::POLICY_BIAS.start);

        let mut slope = self.value_layer.backward(&pass.trunk, hidden_slope)
            + self.policy_layer.backward(&pass.trunk, guide_slopes.query)
            + self.shift_layer.backward(&pass.trunk, guide_slopes.shift);
        for (side, query_slope) in guide_slopes.threat_queries.into_iter().enumerate() {
            query_slope.add_to(gradient, THREAT_LAYERS[side].policy_bias.start);
            slope += self.threat_policy_layers[side].backward(&pass.trunk, query_slope);
        }
        let slope = slope.through_relu(pass.trunk);
        for start in pass.context {
            slope.add_to(gradient, start);
        }
        let whole_slope =
            self.trunk_from_pool.backward(&pass.whole, slope) * (1.0 / POOL_DIVISOR as f32);
        let sum_slope = self.trunk_from_regions.backward(&pass.feature_sum, slope)
            * (1.0 / FEATURE_DIVISOR as f32);

        for (region, cell_slope) in slopes[..pass.regions].iter_mut().enumerate() {
            let slope = sum_slope.through_relu(pass.features[region]);
            slope.add_to(gradient, layout::REGION_BIAS.start);
            let slope = self.region_layer.backward(&pass.pools[region], slope);
            *cell_slope = whole_slope + slope * (1.0 / REGION_DIVISOR as f32);
        }
        let mut threat_slopes = [Outputs::ZERO; 2];
        for (side, layer) in self.trunk_from_threats.iter_mut().enumerate() {
            threat_slopes[side] =
                layer.backward(&pass.threat_sums[side], slope) * (1.0 / FEATURE_DIVISOR as f32);
        }
        threat_slopes
    }
}
