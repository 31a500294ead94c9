//! Game review: each move's score, against the best that its player had.

pub(crate) mod notes;
mod positional;
pub(crate) mod reason;
mod second_look;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod tally;

use serde::{Deserialize, Serialize};

use super::opening_name::OpeningName;
use super::tags::{Tag, tags};
use crate::engine::Engine;
use crate::game::{Color, Game, GameError, Point};
use crate::search::{Limits, Line, Score};
use crate::solve::Solver;
use reason::Reason;
use second_look::look_again;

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
    pub(crate) fault: Option<Fault>,
    pub(crate) reason: Option<Reason>,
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
    solver: &mut Solver,
    game: &Game,
    setup: usize,
    limits: &Limits,
    mut progress: impl FnMut(usize),
) -> Result<Vec<ReviewedMove>, GameError> {
    let limits = limits.clone().for_analysis();
    // The best line from the position after the move in hand. Only a finished game's is empty.
    let ended = |score| Line::new(score, Vec::new(), None);
    let mut later = match game.outcome().map(|outcome| outcome.winner()) {
        None => best_line(engine, game, &limits)?,
        Some(None) => ended(Score::Estimate(0)),
        Some(Some(winner)) if winner == game.to_move() => ended(Score::Win(0)),
        Some(Some(_)) => ended(Score::Loss(0)),
    };
    let (mut moves, mut position) = (Vec::new(), game.clone());
    for (index, &(point, color)) in game.stones()[setup..].iter().enumerate().rev() {
        progress(moves.len());
        let mut played = match position.to_move() == color {
            true => Line::new(later.score, vec![point], None),
            false => line_through(point, &later),
        };
        position.undo();
        let mut best = best_line(engine, &position, &limits)?;
        if Fault::of(&played, &best).is_some() {
            look_again(engine, solver, &position, [&mut played, &mut best], &limits)?;
        }
        if limits.stop.is_raised() {
            break;
        }
        // The search may not see a win that has been found further on.
        if is_win(&played) && !is_win(&best) {
            best = played.clone();
        }
        later = best.clone();
        let fault = Fault::of(&played, &best);
        moves.push(ReviewedMove {
            number: index + 1,
            point,
            color,
            score: played.score,
            tags: tags(&position, point),
            fault,
            reason: fault.and_then(|fault| Reason::of(&position, fault, &played, best.moves[0])),
            best_tags: tags(&position, best.moves[0]),
            best,
            opening: OpeningName::of(game, setup).filter(|_| index == 2),
        });
    }
    moves.reverse();
    Ok(moves)
}

fn best_line(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Line, GameError> {
    engine.set_game(game.clone());
    Ok(engine.think(limits)?.lines.swap_remove(0))
}

/// The line that begins with `point`, and goes on with the opponent's `reply`.
fn line_through(point: Point, reply: &Line) -> Line {
    Line::new(reply.score.a_move_earlier(), [&[point], &reply.moves[..]].concat(), None)
}

fn is_win(line: &Line) -> bool {
    matches!(line.score, Score::Win(_))
}

/// The win rate that a move with this score gave up, against the best.
fn loss(point: Point, score: Score, best: &Line) -> f64 {
    if point == best.moves[0] { 0.0 } else { (best.score.win_rate() - score.win_rate()).max(0.0) }
}

impl Fault {
    fn of(played: &Line, best: &Line) -> Option<Fault> {
        match loss(played.moves[0], played.score, best) {
            _ if played.moves[0] == best.moves[0] => None,
            _ if is_win(best) && !is_win(played) => Some(Fault::MissedWin),
            BLUNDER.. => Some(Fault::Blunder),
            MISTAKE.. => Some(Fault::Mistake),
            _ => None,
        }
    }
}

impl ReviewedMove {
    fn loss(&self) -> f64 {
        loss(self.point, self.score, &self.best)
    }

    /// From 1 for a move that gives up nothing to 0 for a blunder. None if every move lost.
    pub(crate) fn accuracy(&self) -> Option<f64> {
        let had_a_chance = !matches!(self.best.score, Score::Loss(_));
        had_a_chance.then(|| (1.0 - self.loss() / BLUNDER).max(0.0))
    }

    pub(crate) fn black_win_rate(&self) -> f64 {
        let rate = self.score.win_rate();
        if self.color == Color::Black { rate } else { 1.0 - rate }
    }
}

#[cfg(test)]
mod tests;
