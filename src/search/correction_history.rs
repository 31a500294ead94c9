//! Correction history: how far the static eval has lately been off, after the same last move or two.

use super::Tunables;
use super::value::PLY;
use crate::pattern::{MAX_CELLS, Position};

/// A record of this much stands for one point of score.
const GRAIN: i32 = 16;
const MAX_CORRECTION: i32 = 100;
/// A larger error is a tactic, and says little about other positions.
const MAX_ERROR: i32 = 200;
/// A deeper search counts for no more than this one.
const MAX_DEPTH: i32 = 8 * PLY;
const PAIR_BITS: u32 = 14;

pub(super) struct CorrectionHistory {
    by_move: [i16; 2 * MAX_CELLS],
    /// Hashed, so pairs of moves may share a record.
    by_pair: [i16; 1 << PAIR_BITS],
}

impl CorrectionHistory {
    pub(super) fn new() -> CorrectionHistory {
        CorrectionHistory { by_move: [0; _], by_pair: [0; _] }
    }

    /// What to add to the position's static eval.
    #[inline(always)]
    pub(super) fn of(&self, position: &Position, tunables: &Tunables) -> i32 {
        let (last, pair) = slots(position);
        let sum = i32::from(self.by_move[last]) * tunables.move_correction
            + i32::from(self.by_pair[pair]) * tunables.pair_correction;
        sum / (64 * GRAIN)
    }

    /// Notes that a search to `depth` ended `error` above the corrected static eval.
    pub(super) fn update(
        &mut self,
        position: &Position,
        error: i32,
        depth: i32,
        tunables: &Tunables,
    ) {
        let (last, pair) = slots(position);
        let rate = tunables.correction_rate * depth.min(MAX_DEPTH) / PLY;
        for record in [&mut self.by_move[last], &mut self.by_pair[pair]] {
            let old = i32::from(*record);
            let pull =
                error.clamp(-MAX_ERROR, MAX_ERROR) * GRAIN - old * tunables.correction_decay / 64;
            let most = MAX_CORRECTION * GRAIN;
            *record = (old + pull * rate / 2048).clamp(-most, most) as i16;
        }
    }
}

#[inline(always)]
fn slots(position: &Position) -> (usize, usize) {
    let mut recent = position.stones().iter().rev().map(|cell| cell.index());
    let last = 2 * recent.next().unwrap_or(0) + position.to_move().index();
    let pair = (last * MAX_CELLS + recent.next().unwrap_or(0)) as u32;
    (last, (pair.wrapping_mul(0x9e37_79b1) >> (32 - PAIR_BITS)) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::samples::played;

    #[test]
    fn a_steady_error_is_learnt_within_bounds_and_only_for_the_same_last_move() {
        let (mut corrections, tunables) = (CorrectionHistory::new(), Tunables::default());
        let position = |moves| Position::new(&played(Rule::Freestyle, moves));
        for _ in 0..1000 {
            corrections.update(&position("h8i9j9"), -20_000, 90 * PLY, &tunables);
        }
        let [same_pair, same_move, other] =
            ["a1i9j9", "h8a1j9", "h8i9a1"].map(|moves| corrections.of(&position(moves), &tunables));
        assert!(-2 * MAX_CORRECTION < same_pair && same_pair < same_move && same_move < 0);
        assert_eq!(other, 0);
    }
}
