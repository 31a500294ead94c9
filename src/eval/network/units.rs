//! A cell's units in the layers that follow links. The arithmetic saturates.

use std::hint::black_box;

use super::layer::narrow;
use super::layout::WEIGHT_ONE;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Units<const N: usize>(pub(super) [i16; N]);

impl<const N: usize> Units<N> {
    pub(super) const ZERO: Units<N> = Units([0; N]);

    /// Takes a row of weights to the scale in which `one` stands for 1.
    pub(super) fn new(matrix: &[i16], row: usize, one: i32) -> Units<N> {
        let sums = std::array::from_fn(|unit| i32::from(matrix[row * N + unit]));
        Units(narrow(&sums, WEIGHT_ONE / one, i16::MIN))
    }

    #[inline(always)]
    pub(super) fn load(numbers: &[i16]) -> Units<N> {
        Units(*numbers.first_chunk().expect("there is room for a row"))
    }

    /// Takes a layer's sums back to the scale of its inputs.
    #[inline(always)]
    pub(super) fn narrow(sums: &[i32; N]) -> Units<N> {
        // Left in memory, the sums are narrowed by vector code.
        Units(narrow(black_box(sums), WEIGHT_ONE, i16::MIN))
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Units<N>) -> Units<N> {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    pub(super) fn max(self, other: Units<N>) -> Units<N> {
        self.zip(other, i16::max)
    }

    #[inline(always)]
    pub(super) fn dot(&self, weights: &[i16; N]) -> i32 {
        let mut sum = 0_i32;
        for (&weight, &unit) in weights.iter().zip(&self.0) {
            sum = sum.wrapping_add(i32::from(weight) * i32::from(unit));
        }
        sum
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: Units<N>, combine: impl Fn(i16, i16) -> i16) -> Units<N> {
        for (unit, other) in self.0.iter_mut().zip(other.0) {
            *unit = combine(*unit, other);
        }
        self
    }
}
