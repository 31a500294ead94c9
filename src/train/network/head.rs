//! The network's dense layers in training: from the regions' pools to the outputs, and back.

use super::Channels;
use super::threat_layer::Units;
use crate::eval::network::layout::{
    self, CHANNELS, FEATURE_DIVISOR, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, REGION_FEATURES,
    THREAT_UNITS,
};
use crate::eval::network::regions::MAX_REGIONS;
use crate::eval::{SCORE_SCALE, StaticEval};
use crate::pattern::Position;
use crate::train::linear::{Dense, Vector};

const USUAL_SWING: f32 = StaticEval::USUAL_SWING as f32 / SCORE_SCALE;

type Hidden = Vector<HIDDEN>;
type Features = Vector<REGION_FEATURES>;

/// The dense layers, for one batch.
pub(super) struct Head<'a> {
    parameters: &'a [f32],
    region_layer: Dense<CHANNELS, REGION_FEATURES>,
    trunk_from_pool: Dense<CHANNELS, HIDDEN>,
    trunk_from_regions: Dense<REGION_FEATURES, HIDDEN>,
    trunk_from_threats: Dense<THREAT_UNITS, HIDDEN>,
    value_layer: Dense<HIDDEN, HIDDEN>,
    policy_layer: Dense<HIDDEN, CHANNELS>,
    threat_policy_layer: Dense<HIDDEN, THREAT_UNITS>,
}

/// What the head computed for one position.
#[derive(Clone)]
pub(super) struct Pass {
    pub(super) pools: [Channels; MAX_REGIONS],
    pub(super) threat_sum: Units,
    features: [Features; MAX_REGIONS],
    pub(super) regions: usize,
    /// Where each row that is added to the trunk starts.
    context: [usize; 4],
    whole: Channels,
    feature_sum: Features,
    trunk: Hidden,
    hidden: Hidden,
    pub(super) query: Channels,
    pub(super) threat_query: Units,
    /// The value, the upside, the downside and the draw's logit.
    pub(super) outputs: [f32; 4],
}

impl Pass {
    pub(super) const EMPTY: Pass = Pass {
        pools: [Vector::ZERO; _],
        threat_sum: Vector::ZERO,
        features: [Vector::ZERO; _],
        regions: 0,
        context: [0; _],
        whole: Vector::ZERO,
        feature_sum: Vector::ZERO,
        trunk: Vector::ZERO,
        hidden: Vector::ZERO,
        query: Vector::ZERO,
        threat_query: Vector::ZERO,
        outputs: [0.0; _],
    };
}

impl<'a> Head<'a> {
    pub(super) fn new(parameters: &'a [f32]) -> Head<'a> {
        Head {
            parameters,
            region_layer: Dense::new(parameters, layout::REGION_LAYER),
            trunk_from_pool: Dense::new(parameters, layout::TRUNK_FROM_POOL),
            trunk_from_regions: Dense::new(parameters, layout::TRUNK_FROM_REGIONS),
            trunk_from_threats: Dense::new(parameters, layout::TRUNK_FROM_THREATS),
            threat_policy_layer: Dense::new(parameters, layout::THREAT_POLICY_LAYER),
            value_layer: Dense::new(parameters, layout::VALUE_LAYER),
            policy_layer: Dense::new(parameters, layout::POLICY_LAYER),
        }
    }

    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.region_layer.flush(gradient);
        self.trunk_from_pool.flush(gradient);
        self.trunk_from_regions.flush(gradient);
        self.trunk_from_threats.flush(gradient);
        self.threat_policy_layer.flush(gradient);
        self.value_layer.flush(gradient);
        self.policy_layer.flush(gradient);
    }

    #[inline(always)]
    fn bias<const N: usize>(&self, start: usize) -> Vector<N> {
        Vector::load(self.parameters, start)
    }

    /// Fills in the rest of a pass whose threat sum and first `regions` pools hold their sums.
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
        pass.threat_sum = pass.threat_sum * (1.0 / FEATURE_DIVISOR as f32);

        let mut trunk = self.trunk_from_pool.forward(&pass.whole)
            + self.trunk_from_threats.forward(&pass.threat_sum)
            + self.trunk_from_regions.forward(&pass.feature_sum);
        for start in context {
            trunk += self.bias(start);
        }
        pass.trunk = trunk.relu();
        pass.hidden =
            (self.value_layer.forward(&pass.trunk) + self.bias(layout::VALUE_BIAS.start)).relu();
        pass.query = self.policy_layer.forward(&pass.trunk) + self.bias(layout::POLICY_BIAS.start);
        pass.threat_query = self.threat_policy_layer.forward(&pass.trunk)
            + self.bias(layout::THREAT_POLICY_BIAS.start);
        pass.outputs = [0.0, USUAL_SWING, USUAL_SWING, 0.0];
        for (output, part) in pass.outputs.iter_mut().zip(layout::OUTPUTS) {
            *output += pass.hidden.dot(self.bias(part.start));
        }
    }

    /// Adds to the gradient. Sets `slopes` to the slope at any cell of each region, and returns
    /// that at any threat cell.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        pass: &Pass,
        output_slopes: [f32; 4],
        (query_slope, threat_query_slope): (Channels, Units),
        slopes: &mut [Channels; MAX_REGIONS],
        gradient: &mut [f32],
    ) -> Units {
        let mut hidden_slope = Hidden::ZERO;
        for (part, slope) in layout::OUTPUTS.into_iter().zip(output_slopes) {
            hidden_slope += self.bias(part.start) * slope;
            (pass.hidden * slope).add_to(gradient, part.start);
        }
        let hidden_slope = hidden_slope.through_relu(pass.hidden);
        hidden_slope.add_to(gradient, layout::VALUE_BIAS.start);
        query_slope.add_to(gradient, layout::POLICY_BIAS.start);
        threat_query_slope.add_to(gradient, layout::THREAT_POLICY_BIAS.start);

        let slope = self.value_layer.backward(&pass.trunk, hidden_slope)
            + self.policy_layer.backward(&pass.trunk, query_slope)
            + self.threat_policy_layer.backward(&pass.trunk, threat_query_slope);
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
        self.trunk_from_threats.backward(&pass.threat_sum, slope) * (1.0 / FEATURE_DIVISOR as f32)
    }
}
