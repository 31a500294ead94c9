//! Min-conflicts repair. Queens move by exchanging rows, so only diagonals can ever clash.

use rand::{Rng, RngExt};

use crate::attacks::Diagonals;
use crate::walk::draw_safe_row;

/// The exchanges weighed for an attacked queen. Weighing all would cost a scan of the board.
const PARTNERS: usize = 64;
/// The repairs after which an attempt counts as stuck. Large boards need a few hundred at most.
const REPAIRS: usize = 2_000;

/// Places every queen and repairs the clashes. Some remain if it gets stuck.
pub(crate) fn attempt(size: usize, random: &mut impl Rng) -> Vec<u32> {
    let mut board = Board { rows: (0..size as u32).collect(), diagonals: Diagonals::new(size) };
    // At least one queen of every attacking pair is in this list.
    let mut suspects = Vec::new();
    for column in 0..size {
        if !draw_safe_row(&mut board.rows, column, &board.diagonals, random) {
            suspects.push(column);
        }
        board.diagonals.add(column, board.rows[column]);
    }
    for _ in 0..REPAIRS {
        suspects.retain(|&column| board.is_attacked(column));
        if suspects.is_empty() {
            break;
        }
        let column = suspects[random.random_range(0..suspects.len())];
        if let Some(partner) = board.best_partner(column, random) {
            board.exchange(column, partner);
            if !suspects.contains(&partner) {
                suspects.push(partner);
            }
        }
    }
    board.rows
}

struct Board {
    rows: Vec<u32>,
    diagonals: Diagonals,
}

impl Board {
    fn is_attacked(&self, column: usize) -> bool {
        self.diagonals.load(column, self.rows[column]) > 2
    }

    /// The sampled exchange that leaves the fewest conflicts, unless each would add some.
    fn best_partner(&mut self, column: usize, random: &mut impl Rng) -> Option<usize> {
        let size = self.rows.len();
        let (pairs, partner) = (0..PARTNERS.min(size))
            .map(|_| random.random_range(0..size))
            .filter(|&partner| partner != column)
            .map(|partner| (self.pairs_after_exchange(column, partner), partner))
            .min_by_key(|&(pairs, _)| pairs)?;
        (pairs <= self.diagonals.pairs()).then_some(partner)
    }

    fn pairs_after_exchange(&mut self, first: usize, second: usize) -> u64 {
        self.exchange(first, second);
        let pairs = self.diagonals.pairs();
        self.exchange(first, second);
        pairs
    }

    fn exchange(&mut self, first: usize, second: usize) {
        for (column, other) in [(first, second), (second, first)] {
            self.diagonals.remove(column, self.rows[column]);
            self.diagonals.add(column, self.rows[other]);
        }
        self.rows.swap(first, second);
    }
}
