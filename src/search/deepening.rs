//! Iterative deepening: one thread's search from start to finish.

use super::analysis::RootEffort;
use super::node::Query;
use super::root::RootMove;
use super::time_manager::Outlook;
use super::value::{INFINITY, PLY, is_forced, is_loss, to_score, win_on};
use super::worker::{Searched, Worker};
use super::{Analysis, Line, Mode};
use crate::eval::Evaluator;
use crate::game::Point;

const MAX_DEPTH: u32 = 99;
/// Iterations spent on a forced result, looking for a quicker win or a longer defence.
const CONFIRMATIONS: u32 = 3;
/// A fall in score between iterations that unsettles the search as much as a new best move.
const ALARMING_FALL: f64 = 80.0;

/// One thread's result.
pub(super) struct ThreadResult {
    pub(super) analysis: Analysis,
    /// The moves that it proved to lose.
    pub(super) refuted: Vec<Point>,
}

impl<E: Evaluator> Worker<'_, E> {
    /// Searches ever deeper until a limit is reached or nothing is left to learn.
    pub(super) fn deepen(
        &mut self,
        thread: usize,
        report: &mut dyn FnMut(&Analysis),
    ) -> ThreadResult {
        if thread > 0 {
            self.poll_promptly();
        }
        let limits = self.shared.search.limits;
        let mut moves = self.root_moves();
        let wanted = limits.lines.unwrap_or(1).clamp(1, moves.len());
        let mut ranked = vec![self.line(moves[0])];
        let (mut finished, mut confirmations, mut instability) = (0, 0, 0.0);
        for depth in self.depths() {
            // Helpers search between the main thread's depths, so that their trees differ.
            let stagger = (thread as i32 * PLY * 5 / 8) % (2 * PLY);
            let before = moves[0];
            let Ok(lines) = self.iterate(&mut moves, wanted, depth + stagger) else {
                if wanted == 1 {
                    ranked = vec![self.line(self.salvage(&moves))];
                }
                break;
            };
            (finished, ranked) = ((depth / PLY) as u32, lines);
            if thread == 0 {
                report(&self.analysis(&ranked, &moves, finished));
            }

            let best = moves[0];
            let fall = (f64::from(before.value - best.value) / ALARMING_FALL).clamp(0.0, 1.0);
            instability = instability * 0.6 + f64::from(best.cell != before.cell).max(fall);
            let decided = moves[..wanted].iter().all(|candidate| is_forced(candidate.value));
            confirmations = if decided { confirmations + 1 } else { 0 };
            let is_only_move = moves.len() == 1
                || (!is_loss(best.value) && moves[1..].iter().all(|other| other.loses));
            let answers_now = limits.mode() == Mode::Play
                && (best.value >= win_on(3) || (is_only_move && self.shared.time.is_past_glance()));
            let done = self.tunables.selective && (answers_now || confirmations > CONFIRMATIONS);
            let outlook = outlook(&ranked[0], &moves, instability);
            if done
                || self.shared.is_dead
                || self.poll().is_err()
                || (thread == 0 && !self.shared.time.allows_iteration(outlook))
            {
                break;
            }
        }
        if thread == 0 && limits.mode() == Mode::Analysis {
            self.complete(&mut ranked);
        }
        let refuted = moves
            .iter()
            .filter(|candidate| candidate.loses)
            .map(|candidate| self.position.point(candidate.cell))
            .collect();
        ThreadResult { analysis: self.analysis(&ranked, &moves, finished), refuted }
    }

    /// The depth of each iteration. The last is the limit's.
    fn depths(&self) -> impl Iterator<Item = i32> + use<E> {
        let limit = self.shared.search.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let step = if self.tunables.selective { self.tunables.iteration_step } else { PLY };
        let last = limit as i32 * PLY;
        (PLY..last).step_by(step.max(PLY) as usize).chain([last])
    }

    /// Brings the `wanted` best moves to the front, and returns their lines.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        wanted: usize,
        depth: i32,
    ) -> Searched<Vec<Line>> {
        let mut found = Vec::with_capacity(wanted);
        for place in 0..wanted {
            self.aspiration_search(&mut moves[place..], depth)?;
            // Read at once, before the next search overwrites it in the table.
            found.push(self.line(moves[place]));
        }
        moves[..wanted].sort_by_key(|candidate| -candidate.value);
        found.sort_by_key(|line| -line.score.rank());
        Ok(found)
    }

    /// The move to play when an iteration was cut short: an unrefuted one beats a proven loss.
    fn salvage(&self, moves: &[RootMove]) -> RootMove {
        *moves.iter().find(|candidate| !candidate.loses).unwrap_or(&moves[0])
    }

    /// Aspiration windows: searches near the last value, and widens the window when it fails.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: i32) -> Searched<()> {
        let expected = moves[0].value;
        let mut margin = self.tunables.aspiration_window;
        let mut query = Query { alpha: -INFINITY, beta: INFINITY, depth, is_cut_node: false };
        if depth >= self.tunables.aspiration_depth && !is_forced(expected) {
            (query.alpha, query.beta) = (expected - margin, expected + margin);
        }
        loop {
            let value = self.search_root(moves, query)?;
            margin *= 2;
            let widened = |sign: i32| match value + sign * margin {
                bound if is_forced(value) || is_forced(bound) => sign * INFINITY,
                bound => bound,
            };
            if value <= query.alpha {
                (query.alpha, query.depth) = (widened(-1), depth);
            } else if value >= query.beta {
                query.beta = widened(1);
                if self.tunables.selective {
                    query.depth = (query.depth - self.tunables.aspiration_reduction).max(depth / 2);
                }
            } else {
                return Ok(());
            }
        }
    }

    fn analysis(&mut self, ranked: &[Line], moves: &[RootMove], depth: u32) -> Analysis {
        let effort = |root: &RootMove| RootEffort {
            point: self.position.point(root.cell),
            nodes: root.nodes,
            score: to_score(root.latest),
        };
        Analysis {
            lines: ranked.to_vec(),
            root_moves: moves.iter().filter(|root| root.nodes > 0).map(effort).collect(),
            depth,
            selective_depth: depth.max(self.deepest_ply as u32),
            nodes: self.publish_nodes(),
            elapsed: self.shared.time.elapsed(),
        }
    }
}

fn outlook(best: &Line, moves: &[RootMove], instability: f64) -> Outlook {
    let nodes: u64 = moves.iter().map(|candidate| candidate.nodes).sum();
    Outlook {
        instability,
        best_move_effort: moves[0].nodes as f64 / nodes.max(1) as f64,
        win_rate: best.score.win_rate(),
        draw_rate: best.draw_rate().unwrap_or(0.0),
    }
}
