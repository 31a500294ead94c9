//! The principal axes of a matrix's gradients, along one of its sides.

use std::array::from_fn;

use super::linear::{Vector, multiply};

/// The longest side that has axes. Shorter ones are padded with zeros.
pub(super) const SIDE: usize = 32;
/// The weight of one batch in the covariance.
const FRESHNESS: f32 = 0.01;
/// This share of the whole variance is added along every axis, so that idle ones stay in place.
const DAMPING: f64 = 1e-6;

pub(super) type Row = Vector<SIDE>;
type Square = [Row; SIDE];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Basis {
    covariance: Square,
    /// Orthonormal, and close to the covariance's eigenvectors.
    axes: Square,
}

impl Basis {
    pub(super) fn new() -> Basis {
        let axes = from_fn(|axis| Vector(from_fn(|at| f32::from(at == axis))));
        Basis { covariance: [Row::ZERO; SIDE], axes }
    }

    /// All that a checkpoint keeps.
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.covariance.iter_mut().chain(&mut self.axes).flat_map(|row| &mut row.0)
    }

    /// Takes in one batch's gradient, refines the axes if asked, and turns its rows onto them.
    #[inline(always)]
    pub(super) fn enter(&mut self, rows: &mut [Row], refines: bool) {
        for (at, covariance) in self.covariance.iter_mut().enumerate() {
            let mut products = Row::ZERO;
            for row in &*rows {
                products += *row * row.0[at];
            }
            *covariance = *covariance * (1.0 - FRESHNESS) + products * FRESHNESS;
        }
        if refines {
            self.refine();
        }
        let onto_axes = transposed(&self.axes);
        for row in rows {
            *row = multiply(row, &onto_axes);
        }
    }

    /// Turns rows back from the axes.
    #[inline(always)]
    pub(super) fn leave(&self, rows: &mut [Row]) {
        for row in rows {
            *row = multiply(row, &self.axes);
        }
    }

    /// One step of orthogonal iteration. It moves the axes smoothly, so Adam's moments still fit them.
    fn refine(&mut self) {
        let widen = |row: Row| row.0.map(f64::from);
        let dot = |a: &[f64; SIDE], b: &[f64; SIDE]| (0..SIDE).map(|at| a[at] * b[at]).sum::<f64>();
        let (covariance, mut axes) = (self.covariance.map(widen), self.axes.map(widen));
        let variance: f64 = (0..SIDE).map(|at| covariance[at][at]).sum();
        let damping = DAMPING * variance + f64::from(f32::MIN_POSITIVE);
        for index in 0..SIDE {
            let mut axis =
                from_fn(|at| dot(&covariance[at], &axes[index]) + damping * axes[index][at]);
            for earlier in &axes[..index] {
                let overlap = dot(&axis, earlier);
                axis = from_fn(|at| axis[at] - overlap * earlier[at]);
            }
            let length = dot(&axis, &axis).sqrt();
            axes[index] = axis.map(|entry| entry / length);
        }
        self.axes = axes.map(|axis| Vector(axis.map(|entry| entry as f32)));
    }
}

#[inline(always)]
pub(super) fn transposed(square: &Square) -> Square {
    from_fn(|column| Vector(from_fn(|row| square[row].0[column])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded(entries: &[f32]) -> Row {
        Vector(from_fn(|at| entries.get(at).copied().unwrap_or_default()))
    }

    #[test]
    fn the_axes_come_to_lie_along_the_gradients_and_turning_back_restores_them() {
        let (mut basis, gradient) = (Basis::new(), [padded(&[30.0, 40.0]), padded(&[-4.0, 3.0])]);
        let mut rows = gradient;
        for _ in 0..6 {
            rows = gradient;
            basis.enter(&mut rows, true);
        }
        let assert_near = |found: [Row; 2], expected: [Row; 2]| {
            for (found, expected) in found.into_iter().zip(expected) {
                let error = found + expected * -1.0;
                assert!(error.dot(error) < 1e-6, "{found:?}");
            }
        };
        assert_near(rows, [padded(&[50.0]), padded(&[0.0, 5.0])]);
        basis.leave(&mut rows);
        assert_near(rows, gradient);
    }
}
