//! The optimiser: Adam, with decoupled weight decay (AdamW).

use super::parallel;
use crate::simd::Cpu;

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

/// The run of parameters that one thread updates.
struct Slice<'a> {
    parameters: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
    groups: &'a [ParamGroup],
    gradients: Vec<&'a mut [f32]>,
}

impl Adam {
    pub(super) fn new(parameters: Vec<f32>) -> Adam {
        let zeros = vec![0.0; parameters.len()];
        Adam { parameters, means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Takes a step against the sum of `gradients`, with a thread for each, and zeroes them.
    pub(super) fn step(&mut self, gradients: &mut [Vec<f32>], groups: &[ParamGroup], rate: f32) {
        self.steps += 1;
        let unbias = [BETA_1, BETA_2].map(|beta| 1.0 / (1.0 - beta.powf(self.steps as f32)));
        let length = groups.len().div_ceil(gradients.len());
        let [mut parameters, mut means, mut squares] =
            [&mut self.parameters, &mut self.means, &mut self.squares]
                .map(|numbers| numbers.chunks_mut(length));
        let mut gradients: Vec<_> =
            gradients.iter_mut().map(|all| all.chunks_mut(length)).collect();
        let slices = groups.chunks(length).map_while(|groups| {
            Some(Slice {
                parameters: parameters.next()?,
                means: means.next()?,
                squares: squares.next()?,
                groups,
                gradients: gradients.iter_mut().filter_map(Iterator::next).collect(),
            })
        });
        parallel::map(slices, |slice| {
            Cpu::detect().run(
                #[inline(always)]
                |_| slice.step(unbias, rate),
            )
        });
    }
}

impl Slice<'_> {
    #[inline(always)]
    fn step(mut self, [mean_scale, square_scale]: [f32; 2], rate: f32) {
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            for (total, part) in total.iter_mut().zip(other.iter_mut()) {
                *total += std::mem::take(part);
            }
        }
        let moments = self.means.iter_mut().zip(self.squares);
        let entries = self.parameters.iter_mut().zip(moments).zip(total.iter_mut());
        for (((parameter, (mean, square)), slope), group) in entries.zip(self.groups) {
            let slope = std::mem::take(slope) + FLOOR;
            *mean += (1.0 - BETA_1) * (slope - *mean);
            *square += (1.0 - BETA_2) * (slope * slope - *square);
            let direction = *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
            *parameter -= rate * group.lr_scale * (direction + group.decay * *parameter);
        }
    }
}
