//! Dense layers in integers.

use super::layout::WEIGHT_ONE;
use super::row::ACTIVATION_ONE;
use crate::simd::{Cpu, WeightPairs};

/// A hidden unit of this much stands for 1.
pub(super) const HIDDEN_ONE: i32 = 256;
/// What stands for 1 in the sums of a layer that reads channels.
pub(super) const CHANNEL_SUM_ONE: i32 = ACTIVATION_ONE as i32 * WEIGHT_ONE;
/// What stands for 1 in the sums of a layer that reads hidden units.
pub(super) const HIDDEN_SUM_ONE: i32 = HIDDEN_ONE * WEIGHT_ONE;

/// A matrix laid out for [`Cpu::dense`]. It has room to spare, as no length can be `IN / 2`.
#[repr(align(64))]
pub(super) struct Layer<const IN: usize, const OUT: usize>([WeightPairs<OUT>; IN]);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// Takes a matrix with a row for each input.
    pub(super) fn new(matrix: &[i16]) -> Layer<IN, OUT> {
        let mut layer = [[[0; 2]; OUT]; IN];
        for (pairs, rows) in layer.iter_mut().zip(matrix.chunks(2 * OUT)) {
            *pairs = std::array::from_fn(|unit| [rows[unit], rows[OUT + unit]]);
        }
        Layer(layer)
    }

    /// `sums` plus the products with `inputs`.
    #[inline(always)]
    pub(super) fn apply(&self, cpu: Cpu, inputs: &[i16; IN], sums: [i32; OUT]) -> [i32; OUT] {
        cpu.dense(inputs, &self.0, sums)
    }
}

/// Biases for sums in which `one` stands for 1.
pub(super) fn bias<const OUT: usize>(weights: &[i16], one: i32) -> [i32; OUT] {
    std::array::from_fn(|unit| i32::from(weights[unit]) * (one / WEIGHT_ONE))
}

/// Divides by a power of two, rounding, and clamps from `least` to the greatest `i16`.
#[inline(always)]
pub(super) fn narrow<const N: usize>(sums: &[i32; N], divisor: i32, least: i16) -> [i16; N] {
    let mut units = [0; N];
    for (unit, sum) in units.iter_mut().zip(sums) {
        let quotient = sum.wrapping_add(divisor / 2) >> divisor.ilog2();
        *unit = (quotient.clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(least);
    }
    units
}
