//! Scores and depths as the search holds them.

use super::Score;

/// One ply of depth. Reductions and extensions come in fractions of it.
pub(super) const PLY: i32 = 64;
/// The longest line that is searched; a VCF may run on beyond it.
pub(super) const MAX_PLY: usize = 120;

/// A five on ply n is worth `WIN - n` to its maker.
const WIN: i32 = 30_000;
pub(super) const INFINITY: i32 = WIN + 1;
/// No evaluation is allowed to look like a forced result.
pub(super) const MAX_EVAL: i32 = WIN - 1000;

pub(super) const fn win_on(ply: i32) -> i32 {
    WIN - ply
}

pub(super) const fn loss_on(ply: i32) -> i32 {
    ply - WIN
}

pub(super) const fn is_win(value: i32) -> bool {
    value > MAX_EVAL
}

pub(super) const fn is_loss(value: i32) -> bool {
    value < -MAX_EVAL
}

pub(super) const fn is_forced(value: i32) -> bool {
    is_win(value) || is_loss(value)
}

/// The value with a forced result `plies` further off. The table counts from the node, not the root.
pub(super) const fn delayed(value: i32, plies: i32) -> i32 {
    if is_forced(value) { value - value.signum() * plies } else { value }
}

pub(super) fn to_score(value: i32) -> Score {
    match value {
        _ if is_win(value) => Score::Win((WIN - value) as u32),
        _ if is_loss(value) => Score::Loss((WIN + value) as u32),
        _ => Score::Estimate(value),
    }
}
