//! The random walk.

use rand::{Rng, RngExt};

use crate::attacks::Diagonals;

/// Fills columns from the left, each on a random safe row, until the board is full or none is safe.
pub(crate) fn attempt(size: usize, random: &mut impl Rng) -> Vec<u32> {
    // The rows of the placed queens, followed by the unused rows.
    let mut rows: Vec<u32> = (0..size as u32).collect();
    let mut diagonals = Diagonals::new(size);
    for column in 0..size {
        if !draw_safe_row(&mut rows, column, &diagonals, random) {
            rows.truncate(column);
            break;
        }
        diagonals.add(column, rows[column]);
    }
    rows
}

/// Shuffles the unused rows only until a safe one turns up, and moves that one to `column`.
/// Every safe row is equally likely, yet a column takes a few draws rather than a scan.
pub(crate) fn draw_safe_row(
    rows: &mut [u32],
    column: usize,
    diagonals: &Diagonals,
    random: &mut impl Rng,
) -> bool {
    for next in column..rows.len() {
        rows.swap(next, random.random_range(next..rows.len()));
        if diagonals.load(column, rows[next]) == 0 {
            rows.swap(column, next);
            return true;
        }
    }
    false
}
