//! The network's dense layers in training: from the regions' pools to the outputs, and back.

use std::ops::Range;

use super::linear::{add_scaled, dot, gate, multiply, unmultiply};
use super::rows::Vector;
use crate::eval::network::layout::{
    self, CHANNELS, FEATURE_DIVISOR, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, REGION_FEATURES,
};
use crate::eval::network::regions::MAX_REGIONS;
use crate::eval::{SCORE_SCALE, StaticEval};

const USUAL_SWING: f32 = StaticEval::USUAL_SWING as f32 / SCORE_SCALE;

/// What the head computed for one position.
pub(super) struct Pass {
    pools: [Vector; MAX_REGIONS],
    features: [[f32; REGION_FEATURES]; MAX_REGIONS],
    region_count: usize,
    context: [usize; 3],
    whole: Vector,
    all_features: [f32; REGION_FEATURES],
    trunk: [f32; HIDDEN],
    hidden: [f32; HIDDEN],
    pub(super) query: Vector,
    /// The value, the upside and the downside.
    pub(super) outputs: [f32; 3],
}

impl Pass {
    #[inline(always)]
    pub(super) fn new(
        parameters: &[f32],
        pools: [Vector; MAX_REGIONS],
        region_count: usize,
        context: [usize; 3],
    ) -> Pass {
        let (mut whole, mut all_features) = ([0.0; CHANNELS], [0.0; REGION_FEATURES]);
        let mut features = [[0.0; REGION_FEATURES]; MAX_REGIONS];
        for (pool, features) in pools[..region_count].iter().zip(&mut features) {
            let mut sums = multiply(pool, &parameters[layout::REGION_LAYER]);
            add_scaled(&mut sums, &parameters[layout::REGION_BIAS], 1.0);
            *features = sums.map(|sum| sum.max(0.0));
            add_scaled(&mut all_features, features, 1.0 / FEATURE_DIVISOR as f32);
            add_scaled(&mut whole, pool, REGION_DIVISOR as f32 / POOL_DIVISOR as f32);
        }

        let mut trunk = multiply(&whole, &parameters[layout::TRUNK_FROM_POOL]);
        let from_regions: [f32; HIDDEN] =
            multiply(&all_features, &parameters[layout::TRUNK_FROM_REGIONS]);
        add_scaled(&mut trunk, &from_regions, 1.0);
        for feature in context {
            add_scaled(&mut trunk, &parameters[context_row(feature)], 1.0);
        }
        let trunk = trunk.map(|sum| sum.max(0.0));
        let mut hidden = multiply(&trunk, &parameters[layout::VALUE_LAYER]);
        add_scaled(&mut hidden, &parameters[layout::VALUE_BIAS], 1.0);
        let hidden = hidden.map(|sum| sum.max(0.0));
        let mut query = multiply(&trunk, &parameters[layout::POLICY_LAYER]);
        add_scaled(&mut query, &parameters[layout::POLICY_BIAS], 1.0);

        let [value, upside, downside] = layout::OUTPUTS.map(|part| dot(&hidden, &parameters[part]));
        let outputs = [value, USUAL_SWING + upside, USUAL_SWING + downside];
        Pass {
            pools,
            features,
            region_count,
            context,
            whole,
            all_features,
            trunk,
            hidden,
            query,
            outputs,
        }
    }

    /// Adds the head's gradient, and returns the slope at any cell of each region.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        parameters: &[f32],
        output_slopes: [f32; 3],
        query_slope: &Vector,
        gradient: &mut [f32],
    ) -> [Vector; MAX_REGIONS] {
        let mut hidden_slope = [0.0; HIDDEN];
        for (part, slope) in layout::OUTPUTS.into_iter().zip(output_slopes) {
            add_scaled(&mut hidden_slope, &parameters[part.clone()], slope);
            add_scaled(&mut gradient[part], &self.hidden, slope);
        }
        gate(&mut hidden_slope, &self.hidden);
        add_scaled(&mut gradient[layout::VALUE_BIAS], &hidden_slope, 1.0);
        add_scaled(&mut gradient[layout::POLICY_BIAS], query_slope, 1.0);

        let mut slope =
            unmultiply(&self.trunk, &hidden_slope, layout::VALUE_LAYER, parameters, gradient);
        let from_policy =
            unmultiply(&self.trunk, query_slope, layout::POLICY_LAYER, parameters, gradient);
        add_scaled(&mut slope, &from_policy, 1.0);
        gate(&mut slope, &self.trunk);
        for feature in self.context {
            add_scaled(&mut gradient[context_row(feature)], &slope, 1.0);
        }
        let whole_slope =
            unmultiply(&self.whole, &slope, layout::TRUNK_FROM_POOL, parameters, gradient);
        let feature_slope = unmultiply(
            &self.all_features,
            &slope,
            layout::TRUNK_FROM_REGIONS,
            parameters,
            gradient,
        );

        let mut cell_slopes = [whole_slope.map(|slope| slope / POOL_DIVISOR as f32); MAX_REGIONS];
        for (region, cell_slope) in cell_slopes[..self.region_count].iter_mut().enumerate() {
            let mut slope = feature_slope.map(|slope| slope / FEATURE_DIVISOR as f32);
            gate(&mut slope, &self.features[region]);
            add_scaled(&mut gradient[layout::REGION_BIAS], &slope, 1.0);
            let slope =
                unmultiply(&self.pools[region], &slope, layout::REGION_LAYER, parameters, gradient);
            add_scaled(cell_slope, &slope, 1.0 / REGION_DIVISOR as f32);
        }
        cell_slopes
    }
}

fn context_row(feature: usize) -> Range<usize> {
    let start = layout::CONTEXT.start + feature * HIDDEN;
    start..start + HIDDEN
}
