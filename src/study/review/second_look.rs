//! A closer look at a move that seems a fault, so that the innocent are not blamed.

use super::{Fault, best_line, line_through};
use crate::engine::Engine;
use crate::game::{Game, GameError};
use crate::search::{Limits, Line, Score};
use crate::solve::Solver;

/// How many times the review's nodes, or its time, each search of a second look gets.
const DEEPER: u64 = 4;
const LONGER: u32 = 2;
const EXTRA_DEPTH: u32 = 2;
/// A move that may still win gets this many times the review's nodes for its proof.
const PROVING: u64 = 100;
const MAX_PROOF_NODES: u64 = 1_000_000;

/// Corrects the line that was `played` in `game` and the `best` one, for as long as they show a
/// fault: first by deeper searches, then by the solver.
pub(super) fn look_again(
    engine: &mut Engine,
    solver: &mut Solver,
    game: &Game,
    [played, best]: [&mut Line; 2],
    limits: &Limits,
) -> Result<(), GameError> {
    let scaled = |factor: u64| limits.nodes.map(|nodes| nodes.saturating_mul(factor));
    let deeper = Limits {
        time: limits.time.map(|time| time.saturating_mul(LONGER)),
        depth: limits.depth.map(|depth| depth.saturating_add(EXTRA_DEPTH)),
        nodes: scaled(DEEPER),
        ..limits.clone()
    };
    let mut prove = |game: &Game, factor: u64| {
        let nodes = Some(scaled(factor).unwrap_or(u64::MAX).min(MAX_PROOF_NODES));
        let proof = solver.solve(game, &Limits { nodes, ..deeper.clone() }).ok()?.proof?;
        let line = proof.main_line();
        let score = if proof.winner() == game.to_move() { Score::Win } else { Score::Loss };
        (!line.is_empty()).then(|| Line::new(score(line.len() as u32), line, None))
    };
    let is_open = |line: &Line| matches!(line.score, Score::Estimate(_));
    let (point, mut after) = (played.moves[0], game.clone());
    after.play(point)?;

    if is_open(played) && after.outcome().is_none() {
        *played = line_through(point, &best_line(engine, &after, &deeper)?);
    }
    if is_open(best) {
        *best = best_line(engine, game, &deeper)?;
    }
    if Fault::of(played, best).is_some() && is_open(played) {
        let may_win = played.score.win_rate() >= 0.5 || !is_open(best);
        if let Some(reply) = prove(&after, if may_win { PROVING } else { DEEPER }) {
            *played = line_through(point, &reply);
        }
    }
    // The game may have been lost already.
    if Fault::of(played, best).is_some()
        && is_open(best)
        && let Some(proved) = prove(game, DEEPER)
    {
        *best = proved;
    }
    Ok(())
}
