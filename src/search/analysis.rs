//! What a search found.

use std::fmt;
use std::time::Duration;

use crate::eval::win_rate;
use crate::game::Point;

const WIN_RANK: i32 = 32_000;
const TOP_ESTIMATE: i32 = 30_000;

/// How good a position is for the side to move. It prints as `35`, `+M7` or `-M6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate: 0 is level, and 200 is a win rate of 73%.
    Estimate(i32),
    /// A forced win, whose five is made on this ply, counting the next move as 1. A quicker one may
    /// exist.
    Win(u32),
    /// A forced loss on this ply.
    Loss(u32),
}

impl Score {
    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn win_rate(self) -> f64 {
        match self {
            Score::Estimate(value) => win_rate(value as f32).into(),
            Score::Win(_) => 1.0,
            Score::Loss(_) => 0.0,
        }
    }

    /// A `predicted` chance of a draw, cut to what the win rate leaves room for.
    pub(crate) fn draw_rate(self, predicted: f64) -> f64 {
        predicted.min(1.0 - (2.0 * self.win_rate() - 1.0).abs())
    }

    /// One number that orders all scores. Books store it, so it must not change.
    pub(crate) fn rank(self) -> i32 {
        match self {
            Score::Estimate(value) => value.clamp(-TOP_ESTIMATE, TOP_ESTIMATE),
            Score::Win(plies) => WIN_RANK - plies as i32,
            Score::Loss(plies) => plies as i32 - WIN_RANK,
        }
    }

    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn from_rank(rank: i32) -> Score {
        let plies = (WIN_RANK - rank.abs()).max(0) as u32;
        match rank {
            _ if rank > TOP_ESTIMATE => Score::Win(plies),
            _ if rank < -TOP_ESTIMATE => Score::Loss(plies),
            _ => Score::Estimate(rank),
        }
    }

    /// The score of the move that led to a position with this score.
    pub(crate) fn a_move_earlier(self) -> Score {
        self.reversed(|plies| plies + 1)
    }

    /// The score of the position after a move with this score.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn a_move_later(self) -> Score {
        self.reversed(|plies| plies.saturating_sub(1))
    }

    fn reversed(self, recount: impl Fn(u32) -> u32) -> Score {
        match self {
            Score::Estimate(value) => Score::Estimate(-value),
            Score::Win(plies) => Score::Loss(recount(plies)),
            Score::Loss(plies) => Score::Win(recount(plies)),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Score::Estimate(value) => value.to_string(),
            Score::Win(plies) => format!("+M{plies}"),
            Score::Loss(plies) => format!("-M{plies}"),
        })
    }
}

/// A move, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move's score for the side that plays it.
    pub score: Score,
    /// The move and then the expected replies; never empty.
    pub moves: Vec<Point>,
    draws_per_mille: Option<u16>,
}

impl Line {
    pub(crate) fn new(score: Score, moves: Vec<Point>, draw_rate: Option<f32>) -> Line {
        let draw_rate = if matches!(score, Score::Estimate(_)) { draw_rate } else { Some(0.0) };
        Line { score, moves, draws_per_mille: draw_rate.map(|rate| (1000.0 * rate) as u16) }
    }

    pub(crate) fn with_moves(self, moves: Vec<Point>) -> Line {
        Line { moves, ..self }
    }

    /// The chance of a draw, which counts as half a win in [`Score::win_rate`]. It is known only if
    /// the weights were trained to predict it.
    pub fn draw_rate(&self) -> Option<f64> {
        Some(self.score.draw_rate(f64::from(self.draws_per_mille?) / 1000.0))
    }
}

/// The result of a search, or its state after an iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The chosen move first, then the other ranked moves; never empty.
    pub lines: Vec<Line>,
    /// The last iteration finished.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Each root move that was searched, for self-play to record.
    pub(crate) root_moves: Vec<RootEffort>,
}

/// What went into one root move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RootEffort {
    pub(crate) point: Point,
    pub(crate) nodes: u64,
    /// Its last score, which is an upper bound unless the move was the best.
    pub(crate) score: Score,
}

impl Analysis {
    /// A move that took no search, such as one from a book.
    pub(crate) fn unsearched(point: Point, score: Score, draw_rate: Option<f32>) -> Analysis {
        Analysis {
            lines: vec![Line::new(score, vec![point], draw_rate)],
            depth: 0,
            selective_depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            root_moves: Vec::new(),
        }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the move to play.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// Whether every move loses by force. A weak level's own move may lose where another would not.
    pub(crate) fn is_lost(&self) -> bool {
        let mut scores = self.root_moves.iter().map(|root| root.score).chain([self.score()]);
        scores.all(|score| matches!(score, Score::Loss(_)))
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{self, Estimate, Loss, Win};

    #[test]
    fn a_move_scores_the_opposite_of_the_position_after_it() {
        let (positions, moves) = ([Estimate(7), Win(3), Loss(0)], [Estimate(-7), Loss(4), Win(1)]);
        assert_eq!(positions.map(Score::a_move_earlier), moves);
        assert_eq!(moves.map(Score::a_move_later), positions);
    }

    #[test]
    fn ranks_order_scores_and_come_back() {
        let scores = [Loss(2), Loss(480), Estimate(-9000), Estimate(0), Win(481), Win(1)];
        assert!(scores.is_sorted_by_key(|score| score.rank()));
        assert_eq!(scores.map(|score| Score::from_rank(score.rank())), scores);
    }
}
