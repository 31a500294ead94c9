//! The optimiser: Adam, with decoupled weight decay.

use crate::simd;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Gradients are summed over a batch. This damps the steps of weights that hardly any touches.
const DAMPING: f32 = 1e-3;
/// Added to gradients, so that idle moments never decay into slow subnormal numbers.
const FLOOR: f32 = 1e-15;

/// How one parameter learns.
#[derive(Clone, Copy)]
pub(crate) struct Habit {
    /// Its share of the learning rate.
    pub(super) pace: f32,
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
    pub(super) fn step(&mut self, gradient: &mut [f32], habits: &[Habit], rate: f32) {
        self.steps += 1;
        let unbias = |memory: f32| 1.0 / (1.0 - memory.powf(self.steps as f32));
        let (mean_scale, square_scale) = (unbias(MEAN_MEMORY), unbias(SQUARE_MEMORY));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        let entries = self.parameters.iter_mut().zip(moments).zip(gradient).zip(habits);
        simd::accelerated(
            #[inline(always)]
            || {
                for (((parameter, (mean, square)), slope), habit) in entries {
                    let slope = std::mem::take(slope) + FLOOR;
                    *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
                    *square += (1.0 - SQUARE_MEMORY) * (slope * slope - *square);
                    let direction =
                        *mean * mean_scale / ((*square * square_scale).sqrt() + DAMPING);
                    *parameter -= rate * habit.pace * (direction + habit.decay * *parameter);
                }
            },
        );
    }
}
