//! Game review: each move's score, against the best that its player had.

pub(crate) mod notes;
#[cfg(feature = "cli")]
pub(crate) mod tally;

use serde::{Deserialize, Serialize};

use super::opening_name::OpeningName;
use super::tags::{Tag, tags};
use crate::engine::Engine;
use crate::game::{Color, Game, GameError, Point};
use crate::search::{Limits, Line, Score};

/// The falls in the mover's win rate that make a move a blunder, and a mistake.
const BLUNDER: f64 = 0.3;
const MISTAKE: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fault {
    MissedWin,
    Blunder,
    Mistake,
}

/// A move, with its score and the best line that its player had.
pub(crate) struct ReviewedMove {
    /// From 1, not counting set-up stones.
    pub(crate) number: usize,
    pub(crate) point: Point,
    pub(crate) color: Color,
    pub(crate) score: Score,
    pub(crate) tags: Vec<Tag>,
    pub(crate) best: Line,
    pub(crate) best_tags: Vec<Tag>,
    /// The opening that the move completes.
    pub(crate) opening: Option<OpeningName>,
}

/// Reviews the moves that follow the first `setup` stones, with `limits` for each position.
/// `progress` is told how many are done.
///
/// It works back from the end, so that each search knows what the later ones found. After a stop
/// it returns the last moves only: those whose searches were not cut short.
pub(crate) fn review(
    engine: &mut Engine,
    game: &Game,
    setup: usize,
    limits: &Limits,
    mut progress: impl FnMut(usize),
) -> Result<Vec<ReviewedMove>, GameError> {
    let limits = limits.clone().for_analysis();
    let best_line = |engine: &mut Engine| Ok(engine.think(&limits)?.lines.swap_remove(0));
    engine.set_game(game.clone());
    let mut later = match game.outcome().map(|outcome| outcome.winner()) {
        None => best_line(engine)?.score,
        Some(None) => Score::Estimate(0),
        Some(Some(winner)) if winner == game.to_move() => Score::Win(0),
        Some(Some(_)) => Score::Loss(0),
    };
    let mut moves = Vec::new();
    for (index, &(point, color)) in game.stones()[setup..].iter().enumerate().rev() {
        progress(moves.len());
        let score = if engine.game().to_move() == color { later } else { later.a_move_earlier() };
        engine.undo();
        let best: Line = best_line(engine)?;
        if limits.stop.is_raised() {
            break;
        }
        later = best.score;
        let opening = OpeningName::of(game, setup).filter(|_| index == 2);
        let [tags, best_tags] = [point, best.moves[0]].map(|point| tags(engine.game(), point));
        let number = index + 1;
        moves.push(ReviewedMove { number, point, color, score, tags, best, best_tags, opening });
    }
    moves.reverse();
    Ok(moves)
}

impl ReviewedMove {
    pub(crate) fn fault(&self) -> Option<Fault> {
        let wins = |score| matches!(score, Score::Win(_));
        match self.loss() {
            _ if self.point == self.best.moves[0] => None,
            _ if wins(self.best.score) && !wins(self.score) => Some(Fault::MissedWin),
            BLUNDER.. => Some(Fault::Blunder),
            MISTAKE.. => Some(Fault::Mistake),
            _ => None,
        }
    }

    /// The win rate that the move gave up, against the best.
    fn loss(&self) -> f64 {
        let fall = self.best.score.win_rate() - self.score.win_rate();
        if self.point == self.best.moves[0] { 0.0 } else { fall.max(0.0) }
    }

    pub(crate) fn black_win_rate(&self) -> f64 {
        let rate = self.score.win_rate();
        if self.color == Color::Black { rate } else { 1.0 - rate }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Options;
    use crate::game::Rule;
    use crate::game::samples::{played, points};

    #[test]
    fn the_fall_in_win_rate_names_the_fault() {
        let fault = |name, value| {
            let best = Line::new(Score::Estimate(0), points("h8"), None);
            let (point, score) = (points(name)[0], Score::Estimate(value));
            let (color, (tags, best_tags, opening)) = (Color::Black, Default::default());
            ReviewedMove { number: 1, point, color, score, tags, best, best_tags, opening }.fault()
        };
        // The win rate falls from 50% by 14.6, 15.7, 29.4 and 30.2 points.
        let faults = [None, Some(Fault::Mistake), Some(Fault::Mistake), Some(Fault::Blunder)];
        assert_eq!([-120, -130, -270, -280].map(|value| fault("a1", value)), faults);
        assert_eq!(fault("h8", -900), None);
    }

    #[test]
    fn a_stop_keeps_the_moves_that_were_done() {
        let game = played(Rule::Freestyle, "b2n14b14n2h8");
        let run = |stop_at: usize| {
            let mut engine = Engine::new(Options { hash_mb: 1, ..Options::quick() }).unwrap();
            let limits = Limits::nodes(500);
            let stop = |done| {
                if done == stop_at {
                    limits.stop.raise();
                }
            };
            let moves = review(&mut engine, &game, 0, &limits, stop).unwrap();
            Vec::from_iter(moves.iter().map(|it| (it.number, it.point, it.score)))
        };
        let whole = run(usize::MAX);
        assert_eq!((whole.len(), whole[0].0), (5, 1));
        assert_eq!(run(2), whole[3..]);
    }
}
