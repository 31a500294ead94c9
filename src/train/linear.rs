//! Vectors and dense layers in floating point.
//!
//! All is plain loops over values of a fixed length, which the compiler turns into vector code.

use std::ops::{Add, AddAssign, Mul, Range, Sub};

/// `N` is a multiple of 8.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Vector<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Vector<N> {
    pub(super) const ZERO: Vector<N> = Vector([0.0; N]);

    /// The numbers from `start` on.
    #[inline(always)]
    pub(super) fn load(numbers: &[f32], start: usize) -> Vector<N> {
        Vector(*numbers[start..].first_chunk().expect("the layout has room"))
    }

    /// Adds this to the numbers from `start` on.
    #[inline(always)]
    pub(super) fn add_to(self, numbers: &mut [f32], start: usize) {
        let sums = numbers[start..].first_chunk_mut().expect("the layout has room");
        *sums = (Vector(*sums) + self).0;
    }

    /// A row of the sum of the matrices that lie at `terms`.
    pub(super) fn load_row(numbers: &[f32], terms: &[Range<usize>], row: usize) -> Vector<N> {
        let rows = terms.iter().map(|term| Vector::load(numbers, term.start + row * N));
        rows.fold(Vector::ZERO, Add::add)
    }

    /// Adds this to a row of each of those matrices.
    pub(super) fn add_to_row(self, numbers: &mut [f32], terms: &[Range<usize>], row: usize) {
        terms.iter().for_each(|term| self.add_to(numbers, term.start + row * N));
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: Vector<N>, combine: impl Fn(f32, f32) -> f32) -> Vector<N> {
        for at in 0..N {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn times(self, other: Vector<N>) -> Vector<N> {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub(super) fn max(self, other: Vector<N>) -> Vector<N> {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub(super) fn relu(self) -> Vector<N> {
        self.max(Vector::ZERO)
    }

    /// The clipped ReLU.
    #[inline(always)]
    pub(super) fn clip(self) -> Vector<N> {
        self.relu().zip(Vector([1.0; N]), |a, b| if a < b { a } else { b })
    }

    /// This slope, passed back through a [`relu`](Vector::relu) that gave `units`.
    #[inline(always)]
    pub(super) fn through_relu(self, units: Vector<N>) -> Vector<N> {
        self.zip(units, |slope, unit| if unit > 0.0 { slope } else { 0.0 })
    }

    /// This slope, passed back through a [`clip`](Vector::clip) that took or gave `units`.
    #[inline(always)]
    pub(super) fn through_clip(self, units: Vector<N>) -> Vector<N> {
        self.zip(units, |slope, unit| if (unit - 0.5).abs() < 0.5 { slope } else { 0.0 })
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Vector<N>) -> f32 {
        let (products, mut lanes) = (self.times(other), Vector::<8>::ZERO);
        for &group in products.0.as_chunks().0 {
            lanes += Vector(group);
        }
        // Keeps the compiler from splitting the vector sums above into scalar ones.
        let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes).0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

impl<const N: usize> Add for Vector<N> {
    type Output = Vector<N>;

    #[inline(always)]
    fn add(self, other: Vector<N>) -> Vector<N> {
        self.zip(other, |a, b| a + b)
    }
}

impl<const N: usize> Sub for Vector<N> {
    type Output = Vector<N>;

    #[inline(always)]
    fn sub(self, other: Vector<N>) -> Vector<N> {
        self.zip(other, |a, b| a - b)
    }
}

impl<const N: usize> Mul<f32> for Vector<N> {
    type Output = Vector<N>;

    #[inline(always)]
    fn mul(self, scale: f32) -> Vector<N> {
        self.zip(Vector([scale; N]), |a, b| a * b)
    }
}

impl<const N: usize> AddAssign for Vector<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Vector<N>) {
        *self = *self + other;
    }
}

/// A sum of matrices among the parameters, made for one batch, with its gradient over that batch.
#[derive(Clone)]
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    terms: Vec<Range<usize>>,
    rows: [Vector<OUT>; IN],
    columns: [Vector<IN>; OUT],
    slopes: [Vector<OUT>; IN],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub(super) fn new(parameters: &[f32], terms: Vec<Range<usize>>) -> Dense<IN, OUT> {
        assert!(terms.iter().all(|term| term.len() == IN * OUT));
        let rows = std::array::from_fn(|input| Vector::load_row(parameters, &terms, input));
        let columns = std::array::from_fn(|unit| Vector(rows.map(|row: Vector<OUT>| row.0[unit])));
        Dense { terms, rows, columns, slopes: [Vector::ZERO; IN] }
    }

    #[inline(always)]
    pub(super) fn forward(&self, inputs: &Vector<IN>) -> Vector<OUT> {
        multiply(inputs, &self.rows)
    }

    /// Adds to the gradient, and returns the slope at the inputs.
    #[inline(always)]
    pub(super) fn backward(&mut self, inputs: &Vector<IN>, slope: Vector<OUT>) -> Vector<IN> {
        for (row, &input) in self.slopes.iter_mut().zip(&inputs.0) {
            *row += slope * input;
            // Keeps the compiler from vectorising across rows instead of along them.
            std::hint::black_box(());
        }
        multiply(&slope, &self.columns)
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        for (input, row) in self.slopes.iter().enumerate() {
            row.add_to_row(gradient, &self.terms, input);
        }
    }
}

#[inline(always)]
fn multiply<const IN: usize, const OUT: usize>(
    inputs: &Vector<IN>,
    rows: &[Vector<OUT>; IN],
) -> Vector<OUT> {
    // Two sums, so that each addition need not wait for the last.
    let (mut even, mut odd) = (Vector::ZERO, Vector::ZERO);
    for ([a, b], &[x, y]) in rows.as_chunks().0.iter().zip(inputs.0.as_chunks().0) {
        even += *a * x;
        odd += *b * y;
    }
    even + odd
}

#[inline(always)]
pub(super) fn total(terms: &[f32]) -> f32 {
    reduce(terms, 0.0, |a, b| a + b)
}

#[inline(always)]
pub(super) fn maximum(terms: &[f32]) -> f32 {
    reduce(terms, f32::MIN, |a, b| if a > b { a } else { b })
}

#[inline(always)]
fn reduce(terms: &[f32], identity: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let ((groups, rest), mut lanes) = (terms.as_chunks::<8>(), [identity; 8]);
    for group in groups {
        for lane in 0..8 {
            lanes[lane] = combine(lanes[lane], group[lane]);
        }
    }
    lanes.iter().chain(rest).fold(identity, |all, &term| combine(all, term))
}

/// e to a power of 0 or less, in a form that vectorises. Powers below -20 count as -20.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    // Adding this rounds a float to a whole number, which is left in its low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let power = if power > -20.0 { power } else { -20.0 };
    let rounded = power * std::f32::consts::LOG2_E + ROUNDER;
    let x = power - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let taylor =
        1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    f32::from_bits(taylor.to_bits().wrapping_add(rounded.to_bits() << 23))
}
