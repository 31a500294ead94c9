//! The optimiser: Adam, with decoupled weight decay.

use crate::simd;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
/// Gradients are summed over a batch. This damps the steps of weights that hardly any touches.
const EPSILON: f32 = 1e-3;
/// Added to gradients, so that idle moments never decay into slow subnormal numbers.
const FLOOR: f32 = 1e-15;

/// A parameter's own learning rate and weight decay.
#[derive(Clone, Copy)]
pub(crate) struct ParamGroup {
    /// Its share of the learning rate.
    pub(super) lr_scale: f32,
    /// How strongly it is drawn towards zero.
    pub(super) decay: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Adam {
    pub(super) parameters: Vec<f32>,
    pub(super) means: Vec<f32>,
    pub(super) squares: Vec<f32>,
    pub(super) steps: u32,
}

impl Adam {
    pub(super) fn new(parameters: Vec<f32>) -> Adam {
        let zeros = vec![0.0; parameters.len()];
        Adam { parameters, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Takes a step against `gradient`, and zeroes it.
    pub(super) fn step(&mut self, gradient: &mut [f32], groups: &[ParamGroup], rate: f32) {
        self.steps += 1;
        let unbias = |memory: f32| 1.0 / (1.0 - memory.powf(self.steps as f32));
        let (mean_scale, square_scale) = (unbias(BETA_1), unbias(BETA_2));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let entries = self.parameters.iter_mut().zip(moments).zip(gradient).zip(groups);
        simd::accelerated(
            #[inline(always)]
            || {
                for (((parameter, (mean, square)), slope), group) in entries {
                    let slope = std::mem::take(slope) + FLOOR;
                    *mean += (1.0 - BETA_1) * (slope - *mean);
                    *square += (1.0 - BETA_2) * (slope * slope - *square);
                    let direction =
                        *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
                    *parameter -= rate * group.lr_scale * (direction + group.decay * *parameter);
                }
            },
        );
    }
}
