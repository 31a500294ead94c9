//! Evaluations: each gives a position's static value, and a policy over its moves.

mod classic;
pub(crate) mod features;
mod lazy_stack;
pub(crate) mod network;
pub(crate) mod parts;
pub(crate) mod patterns;
pub(crate) mod weights;

pub(crate) use classic::Classic;

use crate::pattern::{CellSet, MAX_CELLS, Position};

/// The score that multiplies the odds of winning by e.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// The difference in policy logit between two moves of which one is e times as likely to be best.
pub(crate) const POLICY_SCALE: f32 = 64.0;

/// A policy logit for each cell.
pub(crate) type Policy = [i32; MAX_CELLS];

/// The one curve from score to win rate.
pub(crate) fn win_rate(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_SCALE).exp())
}

/// A position's score for the side to move, and how far a search may well end above and below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StaticEval {
    pub(crate) value: i32,
    pub(crate) upside: i32,
    pub(crate) downside: i32,
}

impl StaticEval {
    /// The upside and the downside of an ordinary position.
    pub(crate) const USUAL_SWING: i32 = 100;

    /// For an evaluation that does not tell sharp positions from quiet ones.
    pub(crate) fn plain(value: i32) -> StaticEval {
        StaticEval { value, upside: StaticEval::USUAL_SWING, downside: StaticEval::USUAL_SWING }
    }
}

/// An evaluation's weights, shared by all threads.
pub(crate) trait Model: Sync {
    type Evaluator<'a>: Evaluator
    where
        Self: 'a;

    /// An evaluator for `root` and every position played on from it.
    fn evaluator(&self, root: &Position) -> Self::Evaluator<'_>;
}

/// One thread's running state. It is never told of moves: it catches up when asked.
pub(crate) trait Evaluator {
    fn evaluate(&mut self, position: &Position) -> StaticEval;

    /// Writes the logit of each of `moves` to `policy`. The other cells are left with any number.
    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy);

    /// The chance of a draw, if the evaluation tells that from an even chance of winning.
    fn draw_rate(&mut self, _position: &Position) -> Option<f32> {
        None
    }
}

#[cfg(test)]
mod tests;
