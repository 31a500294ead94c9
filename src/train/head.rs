//! The network's dense layers in training: from the regions' pools to the outputs, and back.

use std::ops::Range;

use super::linear::{add_scaled, dot, gate, multiply, unmultiply};
use super::rows::Vector;
use crate::eval::network::layout::{
    self, CHANNELS, HIDDEN, POOL_DIVISOR, REGION_DIVISOR, TRAIT_DIVISOR, TRAITS,
};
use crate::eval::network::regions::MAX_REGIONS;
use crate::eval::{Estimate, SCORE_SCALE};

const USUAL_SWING: f32 = Estimate::USUAL_SWING as f32 / SCORE_SCALE;

/// What the head computed for one position.
pub(super) struct Pass {
    pools: [Vector; MAX_REGIONS],
    traits: [[f32; TRAITS]; MAX_REGIONS],
    region_count: usize,
    context: [usize; 3],
    whole: Vector,
    all_traits: [f32; TRAITS],
    summary: [f32; HIDDEN],
    verdict: [f32; HIDDEN],
    pub(super) taste: Vector,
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
        let (mut whole, mut all_traits) = ([0.0; CHANNELS], [0.0; TRAITS]);
        let mut traits = [[0.0; TRAITS]; MAX_REGIONS];
        for (pool, traits) in pools[..region_count].iter().zip(&mut traits) {
            let mut sums = multiply(pool, &parameters[layout::SURVEY]);
            add_scaled(&mut sums, &parameters[layout::SURVEY_BIAS], 1.0);
            *traits = sums.map(|sum| sum.max(0.0));
            add_scaled(&mut all_traits, traits, 1.0 / TRAIT_DIVISOR as f32);
            add_scaled(&mut whole, pool, REGION_DIVISOR as f32 / POOL_DIVISOR as f32);
        }

        let mut summary = multiply(&whole, &parameters[layout::SUMMARY]);
        let from_traits: [f32; HIDDEN] = multiply(&all_traits, &parameters[layout::TRAIT_SUMMARY]);
        add_scaled(&mut summary, &from_traits, 1.0);
        for feature in context {
            add_scaled(&mut summary, &parameters[context_row(feature)], 1.0);
        }
        let summary = summary.map(|sum| sum.max(0.0));
        let mut verdict = multiply(&summary, &parameters[layout::VERDICT]);
        add_scaled(&mut verdict, &parameters[layout::VERDICT_BIAS], 1.0);
        let verdict = verdict.map(|sum| sum.max(0.0));
        let mut taste = multiply(&summary, &parameters[layout::TASTE]);
        add_scaled(&mut taste, &parameters[layout::TASTE_BIAS], 1.0);

        let [value, upside, downside] =
            layout::OUTPUTS.map(|part| dot(&verdict, &parameters[part]));
        let outputs = [value, USUAL_SWING + upside, USUAL_SWING + downside];
        Pass {
            pools,
            traits,
            region_count,
            context,
            whole,
            all_traits,
            summary,
            verdict,
            taste,
            outputs,
        }
    }

    /// Adds the head's gradient, and returns the slope at any cell of each region.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        parameters: &[f32],
        output_slopes: [f32; 3],
        taste_slope: &Vector,
        gradient: &mut [f32],
    ) -> [Vector; MAX_REGIONS] {
        let mut verdict_slope = [0.0; HIDDEN];
        for (part, slope) in layout::OUTPUTS.into_iter().zip(output_slopes) {
            add_scaled(&mut verdict_slope, &parameters[part.clone()], slope);
            add_scaled(&mut gradient[part], &self.verdict, slope);
        }
        gate(&mut verdict_slope, &self.verdict);
        add_scaled(&mut gradient[layout::VERDICT_BIAS], &verdict_slope, 1.0);
        add_scaled(&mut gradient[layout::TASTE_BIAS], taste_slope, 1.0);

        let mut slope =
            unmultiply(&self.summary, &verdict_slope, layout::VERDICT, parameters, gradient);
        let from_taste =
            unmultiply(&self.summary, taste_slope, layout::TASTE, parameters, gradient);
        add_scaled(&mut slope, &from_taste, 1.0);
        gate(&mut slope, &self.summary);
        for feature in self.context {
            add_scaled(&mut gradient[context_row(feature)], &slope, 1.0);
        }
        let whole_slope = unmultiply(&self.whole, &slope, layout::SUMMARY, parameters, gradient);
        let trait_slope =
            unmultiply(&self.all_traits, &slope, layout::TRAIT_SUMMARY, parameters, gradient);

        let mut cell_slopes = [whole_slope.map(|slope| slope / POOL_DIVISOR as f32); MAX_REGIONS];
        for (region, cell_slope) in cell_slopes[..self.region_count].iter_mut().enumerate() {
            let mut slope = trait_slope.map(|slope| slope / TRAIT_DIVISOR as f32);
            gate(&mut slope, &self.traits[region]);
            add_scaled(&mut gradient[layout::SURVEY_BIAS], &slope, 1.0);
            let slope =
                unmultiply(&self.pools[region], &slope, layout::SURVEY, parameters, gradient);
            add_scaled(cell_slope, &slope, 1.0 / REGION_DIVISOR as f32);
        }
        cell_slopes
    }
}

fn context_row(feature: usize) -> Range<usize> {
    let start = layout::CONTEXT.start + feature * HIDDEN;
    start..start + HIDDEN
}
