//! The evaluation's own opinion of a position, with no search.
//!
//! It was fitted only where the search asks it: not where threats settle the game or force a move,
//! and not for the moves that the search never tries. So those cases are answered here.

use super::Engine;
use crate::eval::{Evaluator, POLICY_SCALE};
use crate::game::Game;
use crate::pattern::tactics::{blocks, danger, quick_win};
use crate::pattern::{CellSet, MAX_CELLS, Position, Threats};
use crate::search::Score;

/// How a position looks for the side to move.
pub(crate) struct Opinion {
    pub(crate) win_rate: f64,
    pub(crate) draw_rate: Option<f64>,
    /// If it was asked for, the chance that each point is the best move, row by row.
    pub(crate) policy: Option<Vec<f32>>,
}

/// A win rate and a draw rate.
type Rates = (f64, Option<f64>);

const WON: Rates = (1.0, Some(0.0));
const DRAWN: Rates = (0.5, Some(1.0));
const LOST: Rates = (0.0, Some(0.0));

impl Engine {
    /// A finished game gets its result, and a policy of zeros.
    pub(crate) fn evaluate(&self, game: &Game, wants_policy: bool) -> Opinion {
        let position = &mut Position::new(game);
        let evaluator = &mut *self.model.evaluator(position);
        let all = position.empty_cells();
        let policy = wants_policy.then(|| policy(position, evaluator, moves(position, game, all)));
        let (win_rate, draw_rate) = match game.outcome().and_then(|outcome| outcome.winner()) {
            Some(winner) if winner == game.to_move() => WON,
            Some(_) => LOST,
            None if game.is_dead() => DRAWN,
            None => rates(position, evaluator),
        };
        Opinion { win_rate, draw_rate, policy }
    }
}

/// Plays out any forced blocks.
fn rates(position: &mut Position, evaluator: &mut dyn Evaluator) -> Rates {
    let us = position.to_move();
    if quick_win(position).is_some() {
        return WON;
    }
    if position.is_full() {
        return DRAWN;
    }
    if !position.threats(!us).has(Threats::FIVE) {
        let score = Score::Estimate(evaluator.evaluate(position).value);
        let draw_rate = evaluator.draw_rate(position).map(|rate| score.draw_rate(rate.into()));
        return (score.win_rate(), draw_rate);
    }
    let legal = blocks(position).into_iter().find(|&block| position.is_legal(block, us));
    legal.map_or(LOST, |block| {
        position.play(block);
        let (win_rate, draw_rate) = rates(position, evaluator);
        (1.0 - win_rate, draw_rate)
    })
}

/// The legal moves that the policy chooses among, of the empty cells that are `allowed`.
pub(super) fn moves(position: &Position, game: &Game, allowed: CellSet) -> CellSet {
    let (us, danger) = (position.to_move(), danger(position));
    let by_preference = [
        quick_win(position).map(|win| win.first).into_iter().collect(),
        danger.map_or(CellSet::EMPTY, |danger| danger.replies),
        // With no defence left, a block still looks like resistance.
        position.cells_making(!us, Threats::FIVE),
        danger.map_or(CellSet::EMPTY, |_| position.cells_making(!us, Threats::OPEN_FOUR)),
        position.candidates(),
        CellSet::from_iter([position.cell(game.centre())]),
        allowed,
    ];
    let legal = |cells: CellSet| -> CellSet {
        (cells & allowed).into_iter().filter(|&cell| position.is_legal(cell, us)).collect()
    };
    let mut choices = by_preference.into_iter().map(legal);
    choices.find(|cells| !cells.is_empty() && game.outcome().is_none()).unwrap_or_default()
}

/// The softmax of the logits of `moves`.
pub(super) fn policy(
    position: &Position,
    evaluator: &mut dyn Evaluator,
    moves: CellSet,
) -> Vec<f32> {
    let (mut logits, mut chances) = ([0; MAX_CELLS], vec![0.0; position.size().pow(2)]);
    evaluator.policy(position, moves, &mut logits);
    let best = moves.into_iter().map(|cell| logits[cell.index()]).max().unwrap_or(0);
    for cell in moves {
        chances[cell.index()] = ((logits[cell.index()] - best) as f32 / POLICY_SCALE).exp();
    }
    // The best move has 1, unless there is none.
    let sum = chances.iter().sum::<f32>().max(1.0);
    chances.iter_mut().for_each(|chance| *chance /= sum);
    chances
}
