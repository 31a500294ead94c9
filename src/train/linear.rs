//! Vector and matrix arithmetic in floating point.

use std::ops::Range;

/// Eight at a time and by value, which vectorises even where the slices might overlap.
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    for (group, &terms) in sums.as_chunks_mut::<8>().0.iter_mut().zip(terms.as_chunks::<8>().0) {
        let mut sums = *group;
        for lane in 0..8 {
            sums[lane] += scale * terms[lane];
        }
        *group = sums;
    }
}

/// In eight lanes, because the compiler may not reorder a sum of floats to vectorise it.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
pub(super) fn multiply<const OUT: usize>(inputs: &[f32], matrix: &[f32]) -> [f32; OUT] {
    let mut outputs = [0.0; OUT];
    for (&input, row) in inputs.iter().zip(matrix.as_chunks::<OUT>().0) {
        add_scaled(&mut outputs, row, input);
    }
    outputs
}

/// Adds the matrix's gradient, and returns the slope at its inputs.
#[inline(always)]
pub(super) fn unmultiply<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    output_slope: &[f32; OUT],
    matrix: Range<usize>,
    parameters: &[f32],
    gradient: &mut [f32],
) -> [f32; IN] {
    let (rows, row_slopes) = (
        parameters[matrix.clone()].as_chunks::<OUT>().0,
        gradient[matrix].as_chunks_mut::<OUT>().0,
    );
    let mut input_slope = [0.0; IN];
    for input in 0..IN {
        input_slope[input] = dot(&rows[input], output_slope);
        add_scaled(&mut row_slopes[input], output_slope, inputs[input]);
    }
    input_slope
}

/// No slope passes a unit that was cut off at zero.
#[inline(always)]
pub(super) fn gate<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
}
