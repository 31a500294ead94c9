//! The optimiser: SOAP, which is AdamW along the principal axes of each matrix's gradients.
//!
//! The network's channels rise and fall together. Adam alone would spend its steps on that common
//! part, and hardly learn their differences.

use std::ops::Range;

use super::basis::{Basis, Row, SIDE, transposed};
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

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Soap {
    pub(super) parameters: Vec<f32>,
    /// The two moments, which in a matrix lie along its axes.
    pub(super) means: Vec<f32>,
    pub(super) squares: Vec<f32>,
    /// For each block, the axes within a row and within a column.
    pub(super) bases: Vec<[Basis; 2]>,
    pub(super) steps: u32,
    blocks: Vec<ParamGroup>,
}

/// All that a step needs of one block.
struct Block<'a> {
    group: &'a ParamGroup,
    parameters: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
    bases: &'a mut [Basis; 2],
    gradients: Vec<&'a mut [f32]>,
}

impl Soap {
    /// The `groups` cover the parameters in order.
    pub(super) fn new(parameters: Vec<f32>, groups: &[ParamGroup]) -> Soap {
        let (mut blocks, mut start) = (Vec::new(), 0);
        for group in groups {
            assert_eq!(group.part.start, start);
            while start < group.part.end {
                let end = group.part.end.min(start + BLOCK_ROWS * group.columns.unwrap_or(SIDE));
                blocks.push(ParamGroup { part: start..end, ..*group });
                start = end;
            }
        }
        assert_eq!(start, parameters.len());
        let (zeros, bases) = (vec![0.0; start], vec![[Basis::new(), Basis::new()]; blocks.len()]);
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
        if let Some(columns) = columns {
            let refines = steps < REFINE_INTERVAL || steps.is_multiple_of(REFINE_INTERVAL);
            turn(total, columns, self.bases, Way::Enter { refines });
        }
        let [mean_scale, square_scale] =
            [BETA_1, BETA_2].map(|beta| 1.0 / (1.0 - beta.powf(steps as f32)));
        for (entry, (mean, square)) in total.iter_mut().zip(self.means.iter_mut().zip(self.squares))
        {
            let slope = *entry + FLOOR;
            *mean += (1.0 - BETA_1) * (slope - *mean);
            *square += (1.0 - BETA_2) * (slope * slope - *square);
            *entry = *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
        }
        if let Some(columns) = columns {
            turn(total, columns, self.bases, Way::Leave);
        }
        for (parameter, direction) in self.parameters.iter_mut().zip(total.iter_mut()) {
            *parameter -= rate * lr_scale * (std::mem::take(direction) + decay * *parameter);
        }
    }
}

#[derive(Clone, Copy)]
enum Way {
    Enter { refines: bool },
    Leave,
}

impl Way {
    #[inline(always)]
    fn apply(self, basis: &mut Basis, rows: &mut [Row]) {
        match self {
            Way::Enter { refines } => basis.enter(rows, refines),
            Way::Leave => basis.leave(rows),
        }
    }
}

/// Turns a matrix's rows, and its columns too if they are short enough.
#[inline(always)]
fn turn(matrix: &mut [f32], columns: usize, [in_row, in_column]: &mut [Basis; 2], way: Way) {
    let mut rows = vec![Row::ZERO; (matrix.len() / columns).max(SIDE)];
    for (row, entries) in rows.iter_mut().zip(matrix.chunks(columns)) {
        row.0[..columns].copy_from_slice(entries);
    }
    way.apply(in_row, &mut rows);
    if let Ok(square) = <&mut [Row; SIDE]>::try_from(&mut rows[..]) {
        let mut columns = transposed(square);
        way.apply(in_column, &mut columns);
        *square = transposed(&columns);
    }
    for (row, entries) in rows.iter().zip(matrix.chunks_mut(columns)) {
        entries.copy_from_slice(&row.0[..columns]);
    }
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
