//! Restarts a method until it succeeds or runs out of attempts.

use clap::ValueEnum;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::attacks::attacking_pairs;
use crate::{repair, walk};

/// The largest board that is drawn, and that a random walk solves by default.
pub(crate) const LARGEST_SMALL_BOARD: usize = 40;
/// The columns that all attempts together may cover. Work, not time, so that a seed repeats.
const COLUMN_BUDGET: usize = 15_000_000;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Method {
    /// Place queens on random safe rows, and restart at a dead end
    RandomWalk,
    /// Place all the queens, then move those under attack
    MinConflicts,
}

/// The last attempt at a board.
pub(crate) struct Outcome {
    pub(crate) size: usize,
    /// Shorter than `size` after a dead end.
    pub(crate) rows: Vec<u32>,
    pub(crate) attempts: usize,
    pub(crate) attacking_pairs: u64,
}

impl Outcome {
    pub(crate) fn is_solved(&self) -> bool {
        self.rows.len() == self.size && self.attacking_pairs == 0
    }
}

pub(crate) fn has_solution(size: usize) -> bool {
    !matches!(size, 2 | 3)
}

pub(crate) fn solve(size: usize, method: Method, once: bool, seed: Option<u64>) -> Outcome {
    if !has_solution(size) {
        return Outcome { size, rows: Vec::new(), attempts: 0, attacking_pairs: 0 };
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random));
    let limit = if once { 1 } else { COLUMN_BUDGET / size };
    let mut attempts = 0;
    loop {
        attempts += 1;
        let rows = match method {
            Method::RandomWalk => walk::attempt(size, &mut random),
            Method::MinConflicts => repair::attempt(size, &mut random),
        };
        let is_last = attempts >= limit;
        if rows.len() == size || is_last {
            let outcome = Outcome { size, attacking_pairs: attacking_pairs(&rows), rows, attempts };
            if outcome.is_solved() || is_last {
                return outcome;
            }
        }
    }
}
