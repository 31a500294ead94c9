//! Balancing any position, with one stone or two, for as long as an analyst cares to wait.

use super::budget::Budget;
use super::halving::{Candidate, halve};
use crate::engine::Engine;
use crate::game::{Game, GameError, Point};
use crate::search::{Analysis, Limits};

/// The nodes for each round of the first pass, and how many times more each later pass gets.
const FIRST_ROUND_NODES: u64 = 8_000;
const GROWTH: u64 = 4;
/// A second stone can only help the side that placed the first, since the first's score assumes
/// the best reply. So first stones are sought this far below the target.
const SLACK: i32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stones {
    One,
    /// One for each side.
    Two,
}

/// Plays the stones that bring the score of the side now to move closest to `target`. There is no
/// second stone if the game leaves no room for it. Each pass is deeper, and is given to `report`.
pub(crate) fn play_towards(
    engine: &mut Engine,
    stones: Stones,
    target: i32,
    limits: &Limits,
    mut report: impl FnMut(&Analysis),
) -> Result<Vec<Point>, GameError> {
    let game = engine.game().clone();
    let firsts = continuations(&game, &[], &limits.excluded);
    if firsts.is_empty() {
        let point = engine.think(&limits.clone().for_analysis())?.best_move();
        return engine.play(point).map(|()| vec![point]);
    }
    let mut budget = Budget::new(limits);
    let mut best = Vec::new();
    for pass in 0.. {
        let nodes = FIRST_ROUND_NODES.saturating_mul(GROWTH.saturating_pow(pass));
        budget.round_nodes = Some(nodes);
        let before = budget.nodes_used;
        let mut candidates = firsts.clone();
        if stones == Stones::Two {
            let wanted = 2 + pass as usize;
            budget.rounds_to_follow = (wanted * firsts.len()).ilog2();
            candidates =
                halve(engine, candidates, wanted, target.saturating_sub(SLACK), &mut budget)?;
            let seconds = |first: &Candidate| continuations(&game, &first.stones, &limits.excluded);
            let pairs: Vec<_> = candidates.iter().take(wanted).flat_map(seconds).collect();
            if !pairs.is_empty() {
                candidates = pairs;
            }
        }
        budget.rounds_to_follow = 0;
        let found = halve(engine, candidates, 1, target, &mut budget)?.swap_remove(0);
        // A pass that was cut short is worth less than the one before.
        if pass == 0 || !budget.is_spent() {
            if let Some(analysis) = found.analysis {
                report(&Analysis {
                    nodes: budget.nodes_used,
                    elapsed: budget.elapsed(),
                    ..analysis
                });
            }
            best = found.stones;
        }
        let used = budget.nodes_used - before;
        // The looks end early when they reach the limit on depth, or when all is decided.
        let is_exhausted = used < nodes / 2;
        if budget.is_spent()
            || is_exhausted
            || budget.nodes_left().is_some_and(|left| left < 2 * used)
        {
            break;
        }
    }
    best.iter().try_for_each(|&point| engine.play(point))?;
    Ok(best)
}

/// The ways to add a stone to `stones` that keep the game going. Those near other stones come
/// first, in case the time runs out.
fn continuations(game: &Game, stones: &[Point], excluded: &[Point]) -> Vec<Candidate> {
    let mut game = game.clone();
    if stones.iter().any(|&point| game.play(point).is_err()) {
        return Vec::new();
    }
    let mut points: Vec<Point> = game.board().empty_points().collect();
    points.retain(|&point| {
        let mut next = game.clone();
        !excluded.contains(&point) && next.play(point).is_ok() && next.outcome().is_none()
    });
    points.sort_by_cached_key(|point| {
        let nearest = game.moves().map(|stone| point.distance(stone)).min();
        (nearest, point.distance(game.centre()))
    });
    points.into_iter().map(|point| Candidate::new([stones, &[point]].concat())).collect()
}
