//! The optimiser: SOAP, which is AdamW along the principal axes of each matrix's gradients.
//!
//! The network's channels rise and fall together. Adam alone would spend its steps on that common
//! part, and hardly learn their differences.

use std::ops::Range;

use ndarray::{Array2, ArrayView2};

use super::basis::Basis;
use super::parallel;
use crate::simd::Cpu;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
/// Gradients are summed over a batch. This damps the steps of weights that hardly any touches.
const EPSILON: f32 = 1e-3;
/// Added to gradients, so that idle moments never decay into slow subnormal numbers.
const FLOOR: f32 = 1e-15;
/// A longer group is cut into blocks of this many rows, which threads can share out.
const BLOCK_ROWS: usize = 512;
/// A block with more rows than this has axes only within a row.
const MAX_SIDE: usize = 128;
/// The axes are refined at each of this many first steps, and then once in as many.
const REFINE_INTERVAL: u32 = 10;

/// A run of parameters that learn alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParamGroup {
    pub(super) part: Range<usize>,
    /// The length of a row, if they are a matrix. The others get plain AdamW.
    pub(super) columns: Option<usize>,
    /// Their share of the learning rate.
    pub(super) lr_scale: f32,
    /// How strongly they are drawn towards zero.
    pub(super) decay: f32,
}

impl ParamGroup {
    fn bases(&self) -> Vec<Basis> {
        let rows = self.columns.map(|columns| self.part.len() / columns);
        let sides = self.columns.into_iter().chain(rows.filter(|&rows| rows <= MAX_SIDE));
        sides.map(Basis::new).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Soap {
    pub(super) parameters: Vec<f32>,
    /// The two moments, which in a matrix lie along its axes.
    pub(super) means: Vec<f32>,
    pub(super) squares: Vec<f32>,
    /// For each block of a matrix, the axes within a row, and then any within a column.
    pub(super) bases: Vec<Vec<Basis>>,
    pub(super) steps: u32,
    blocks: Vec<ParamGroup>,
}

/// All that a step needs of one block.
struct Block<'a> {
    group: &'a ParamGroup,
    parameters: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
    bases: &'a mut [Basis],
    gradients: Vec<&'a mut [f32]>,
}

impl Soap {
    /// The `groups` cover the parameters in order.
    pub(super) fn new(parameters: Vec<f32>, groups: &[ParamGroup]) -> Soap {
        let (mut blocks, mut start) = (Vec::new(), 0);
        for group in groups {
            assert_eq!(group.part.start, start);
            while start < group.part.end {
                let end = group.part.end.min(start + BLOCK_ROWS * group.columns.unwrap_or(32));
                blocks.push(ParamGroup { part: start..end, ..*group });
                start = end;
            }
        }
        assert_eq!(start, parameters.len());
        let (zeros, bases) = (vec![0.0; start], blocks.iter().map(ParamGroup::bases).collect());
        Soap { parameters, means: zeros.clone(), squares: zeros, bases, steps: 0, blocks }
    }

    /// Takes a step against the sum of `gradients`, with a thread for each, and zeroes them.
    pub(super) fn step(&mut self, gradients: &mut [Vec<f32>], rate: f32) {
        self.steps += 1;
        let (steps, threads) = (self.steps, gradients.len().min(self.blocks.len()));
        let mut shares = Vec::from_iter((0..threads).map(|_| Vec::new()));
        let mut state =
            [&mut self.parameters, &mut self.means, &mut self.squares].map(|all| &mut all[..]);
        let mut gradients = Vec::from_iter(gradients.iter_mut().map(|all| &mut all[..]));
        for (index, (group, bases)) in self.blocks.iter().zip(&mut self.bases).enumerate() {
            let [parameters, means, squares] = state.each_mut().map(|rest| take(rest, group));
            let gradients = gradients.iter_mut().map(|rest| take(rest, group)).collect();
            shares[index % threads].push(Block {
                group,
                parameters,
                means,
                squares,
                bases,
                gradients,
            });
        }
        parallel::map(shares, |blocks| {
            for block in blocks {
                Cpu::detect().run(
                    #[inline(always)]
                    |_| block.step(steps, rate),
                );
            }
        });
    }
}

fn take<'a>(rest: &mut &'a mut [f32], group: &ParamGroup) -> &'a mut [f32] {
    rest.split_off_mut(..group.part.len()).expect("the groups cover the parameters")
}

impl Block<'_> {
    #[inline(always)]
    fn step(mut self, steps: u32, rate: f32) {
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            for (total, part) in total.iter_mut().zip(other.iter_mut()) {
                *total += std::mem::take(part);
            }
        }
        let ParamGroup { columns, lr_scale, decay, .. } = *self.group;
        let columns = columns.unwrap_or(total.len());
        let gradient = ArrayView2::from_shape((total.len() / columns, columns), total);
        let gradient = gradient.expect("a block has whole rows");
        let refines = steps < REFINE_INTERVAL || steps.is_multiple_of(REFINE_INTERVAL);
        let mut direction = turn(gradient, self.bases, |basis, rows| basis.enter(rows, refines));
        let [mean_scale, square_scale] =
            [BETA_1, BETA_2].map(|beta| 1.0 / (1.0 - beta.powf(steps as f32)));
        let moments = self.means.iter_mut().zip(self.squares);
        for (entry, (mean, square)) in entries(&mut direction).iter_mut().zip(moments) {
            let slope = *entry + FLOOR;
            *mean += (1.0 - BETA_1) * (slope - *mean);
            *square += (1.0 - BETA_2) * (slope * slope - *square);
            *entry = *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
        }
        let mut direction = turn(direction.view(), self.bases, |basis, rows| basis.leave(rows));
        for (parameter, direction) in self.parameters.iter_mut().zip(entries(&mut direction)) {
            *parameter -= rate * lr_scale * (*direction + decay * *parameter);
        }
        total.fill(0.0);
    }
}

/// Turns a matrix's rows by the first of `bases`, and its columns by the second.
fn turn(
    matrix: ArrayView2<f32>,
    bases: &mut [Basis],
    by: impl Fn(&mut Basis, ArrayView2<f32>) -> Array2<f32>,
) -> Array2<f32> {
    match bases {
        [] => matrix.to_owned(),
        [in_row] => by(in_row, matrix),
        [in_row, in_column, ..] => {
            by(in_column, by(in_row, matrix).t()).t().as_standard_layout().into_owned()
        }
    }
}

fn entries(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().expect("it lies row by row")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of a quadratic that is steep along (1, 1) and all but flat along (1, -1).
    fn loss_in_a_slanting_valley(columns: Option<usize>) -> f32 {
        let group = ParamGroup { part: 0..2, columns, lr_scale: 1.0, decay: 0.0 };
        let mut soap = Soap::new(vec![1.0, -1.0], &[group]);
        for step in 0..400 {
            let ([a, b], noise) = ([0, 1].map(|at| soap.parameters[at]), [100.0, -100.0][step % 2]);
            let (steep, flat) = (100.0 * (a + b) + noise, 0.1 * (a - b));
            soap.step(&mut [vec![steep + flat, steep - flat]], 0.02);
        }
        (soap.parameters[0] - soap.parameters[1]).powi(2)
    }

    #[test]
    fn a_matrix_gets_down_a_slanting_valley_where_plain_adam_stalls() {
        assert!(loss_in_a_slanting_valley(None) > 3.0);
        assert!(loss_in_a_slanting_valley(Some(2)) < 0.1);
    }
}
