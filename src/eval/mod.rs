//! Ways to judge a position and to rank its moves.

/// The score that multiplies the odds of winning by e.
pub(crate) const SCORE_SCALE: f32 = 200.0;

/// The one curve from score to win rate.
pub(crate) fn win_rate(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_SCALE).exp())
}
