//! Successive halving, which finds the stones whose score is closest to a target.
//!
//! They are seldom moves that a search would rank, so every candidate is tried. Each round searches
//! those that are left, and keeps the closer half for a deeper look.

use super::budget::Budget;
use crate::engine::Engine;
use crate::game::{GameError, Point};
use crate::search::{Analysis, Limits, Score};

#[derive(Clone)]
pub(super) struct Candidate {
    /// Stones to play in turn, which do not end the game.
    pub(super) stones: Vec<Point>,
    /// The last look at it, as a search of the position before the stones.
    pub(super) analysis: Option<Analysis>,
}

impl Candidate {
    pub(super) fn new(stones: Vec<Point>) -> Candidate {
        Candidate { stones, analysis: None }
    }

    fn look(&self, engine: &mut Engine, limits: &Limits) -> Result<Analysis, GameError> {
        self.stones.iter().try_for_each(|&point| engine.play(point))?;
        let mut analysis = engine.think(limits)?;
        let line = &mut analysis.lines[0];
        for &point in self.stones.iter().rev() {
            engine.undo();
            line.moves.insert(0, point);
            line.score = line.score.a_move_earlier();
        }
        Ok(analysis)
    }
}

/// Narrows the candidates down to `wanted`, closest first, as far as the budget goes.
pub(super) fn halve(
    engine: &mut Engine,
    mut candidates: Vec<Candidate>,
    wanted: usize,
    target: i32,
    budget: &mut Budget,
) -> Result<Vec<Candidate>, GameError> {
    while candidates.len() > wanted && !budget.is_spent() {
        let limits = budget.limits_per_point(candidates.len());
        let mut ranked = Vec::new();
        for candidate in &candidates {
            let analysis = candidate.look(engine, &limits)?;
            budget.nodes_used += analysis.nodes;
            if budget.is_spent() {
                // This look was cut short, so its score is not comparable.
                break;
            }
            let (miss, stones) = (distance(analysis.score(), target), candidate.stones.clone());
            ranked.push((miss, Candidate { stones, analysis: Some(analysis) }));
        }
        if ranked.is_empty() {
            break;
        }
        ranked.sort_by_key(|&(miss, _)| miss);
        ranked.truncate(wanted.max(candidates.len() / 2));
        candidates = ranked.into_iter().map(|(_, candidate)| candidate).collect();
    }
    Ok(candidates)
}

/// A forced result is further than any estimate, and the sooner the further.
pub(super) fn distance(score: Score, target: i32) -> u32 {
    match score {
        Score::Estimate(value) => value.abs_diff(target),
        Score::Win(plies) | Score::Loss(plies) => u32::MAX - plies,
    }
}
