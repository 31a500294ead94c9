//! The principal axes of a matrix's gradients, along one of its sides.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis};

/// The weight of one batch in the covariance.
const FRESHNESS: f32 = 0.01;
/// This share of the whole variance is added along every axis, so that idle ones stay in place.
const DAMPING: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Basis {
    pub(super) covariance: Array2<f32>,
    /// The rows are orthonormal, and close to the covariance's eigenvectors.
    pub(super) axes: Array2<f32>,
}

impl Basis {
    pub(super) fn new(side: usize) -> Basis {
        Basis { covariance: Array2::zeros((side, side)), axes: Array2::eye(side) }
    }

    /// Takes in one batch's gradient, refines the axes if asked, and returns its rows along them.
    pub(super) fn enter(&mut self, rows: ArrayView2<f32>, refines: bool) -> Array2<f32> {
        general_mat_mul(FRESHNESS, &rows.t(), &rows, 1.0 - FRESHNESS, &mut self.covariance);
        if refines {
            self.refine();
        }
        rows.dot(&self.axes.t())
    }

    /// Turns rows back from the axes.
    pub(super) fn leave(&self, rows: ArrayView2<f32>) -> Array2<f32> {
        rows.dot(&self.axes)
    }

    /// One step of orthogonal iteration. It moves the axes smoothly, so Adam's moments still fit them.
    fn refine(&mut self) {
        let [covariance, axes] = [&self.covariance, &self.axes].map(|all| all.mapv(f64::from));
        let damping = DAMPING * covariance.diag().sum() + f64::from(f32::MIN_POSITIVE);
        let mut axes = axes.dot(&covariance) + axes * damping;
        for index in 0..axes.nrows() {
            let (earlier, mut rest) = axes.view_mut().split_at(Axis(0), index);
            let mut axis = rest.row_mut(0);
            for earlier in earlier.rows() {
                let overlap = axis.dot(&earlier);
                axis.scaled_add(-overlap, &earlier);
            }
            axis /= axis.dot(&axis).sqrt();
        }
        self.axes = axes.mapv(|entry| entry as f32);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_axes_come_to_lie_along_the_gradients_and_turning_back_restores_them() {
        let (mut basis, gradient) = (Basis::new(3), array![[30.0, 40.0, 0.0], [-4.0, 3.0, 0.0]]);
        let rows = (0..6).map(|_| basis.enter(gradient.view(), true)).collect::<Vec<_>>().remove(5);
        let assert_near = |found: &Array2<f32>, expected: &Array2<f32>| {
            assert!((found - expected).iter().all(|error| error.abs() < 1e-3), "{found}");
        };
        assert_near(&rows, &array![[50.0, 0.0, 0.0], [0.0, 5.0, 0.0]]);
        assert_near(&basis.leave(rows.view()), &gradient);
    }
}
