//! Chooses the position to work on next: best first, with a bonus for neglected moves (UCB).

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::entry::Entry;
use super::key::Key;
use super::positions::{Child, Positions};
use crate::game::Game;
use crate::search::Score;
use crate::shard::Shard;

/// The bonus for an untried move in a level position, in points of score.
const EXPLORATION: f64 = 50.0;
/// The next move that a search finds is usually this much worse than the last one.
const NEXT_MOVE_LOSS: f64 = 25.0;
/// The solver tries again once the effort behind a position is this many times its last try's.
const RETRY_FACTOR: u64 = 8;

pub(super) struct Job {
    pub(super) game: Game,
    /// From the root to `game`.
    pub(super) path: Vec<Key>,
    /// Whether it is for the solver. Otherwise a search is to add a move.
    pub(super) is_solving: bool,
}

/// What the threads of one build share.
pub(super) struct Selection {
    /// The nodes of one search, which is the unit of effort.
    unit: u64,
    shard: Option<Shard>,
    /// The positions that this shard has added, and so owns.
    added: HashSet<Key>,
    in_flight: HashSet<Key>,
}

impl Selection {
    pub(super) fn new(unit: u64, shard: Option<Shard>) -> Selection {
        Selection { unit, shard, added: HashSet::new(), in_flight: HashSet::new() }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    /// The best job that nobody has. It is the caller's until [`finish`](Self::finish).
    pub(super) fn take(&mut self, table: &impl Positions, root: &Game) -> Result<Option<Job>> {
        let key = Key::of(root);
        let entry = table.entry_of(&key)?.unwrap_or_default();
        let mut job = Job { game: root.clone(), path: vec![key], is_solving: false };
        let is_found = self.descend(table, &mut job, &entry, &mut HashSet::new())?;
        self.in_flight.extend(job.path.last().filter(|_| is_found).cloned());
        Ok(is_found.then_some(job))
    }

    pub(super) fn finish(&mut self, key: &Key, added: Option<Key>) {
        self.in_flight.remove(key);
        self.added.extend(added.filter(|_| self.shard.is_some()));
    }

    /// Moves `job` down to the best free work at or below its position, if there is any.
    fn descend(
        &self,
        table: &impl Positions,
        job: &mut Job,
        entry: &Entry,
        seen: &mut HashSet<Key>,
    ) -> Result<bool> {
        let key = job.path[job.path.len() - 1].clone();
        let is_free = self.owns(&key) && !self.in_flight.contains(&key);
        if !entry.is_open() || !seen.insert(key) {
            return Ok(false);
        }
        if !entry.has_score() || is_free && wants_solver(entry) {
            job.is_solving = entry.has_score();
            return Ok(is_free);
        }
        for option in self.options(entry, table.scored_children(&job.game)?) {
            let Some(child) = option else {
                if is_free {
                    return Ok(true);
                }
                continue;
            };
            job.game.play(child.point)?;
            job.path.push(child.key);
            if self.descend(table, job, &child.entry, seen)? {
                return Ok(true);
            }
            job.game.undo();
            job.path.pop();
        }
        Ok(false)
    }

    /// The children, and None for a new move, most urgent first.
    fn options(&self, entry: &Entry, children: Vec<Child>) -> Vec<Option<Child>> {
        let searches = |nodes: u64| 1.0 + nodes as f64 / self.unit as f64;
        // A side that is winning needs one good move, and a side that is losing must try them all.
        let need = 2.0 * (1.0 - entry.known.score.map_or(0.5, Score::win_rate));
        let urgency = |score: Score, nodes: u64| {
            let neglect = searches(entry.known.nodes).ln() / searches(nodes);
            f64::from(score.rank()) + need * EXPLORATION * neglect.sqrt()
        };
        let known = children.into_iter().filter_map(|child| {
            let score = child.entry.known.score?.a_move_earlier();
            Some((urgency(score, child.entry.known.nodes), Some(child)))
        });
        let new = entry.rest.map(|rest| (urgency(rest, 0) - NEXT_MOVE_LOSS, None));
        let mut options = Vec::from_iter(known.chain(new));
        options.sort_by_key(|&(urgency, _)| Reverse(urgency as i32));
        options.into_iter().map(|(_, option)| option).collect()
    }

    fn owns(&self, key: &Key) -> bool {
        self.shard.is_none_or(|shard| shard.owns(key.hash()) || self.added.contains(key))
    }
}

/// Whether searches have decided the position, and the solver has not had a fair try at it.
pub(super) fn wants_solver(entry: &Entry) -> bool {
    let is_decided = matches!(entry.known.score, Some(Score::Win(_) | Score::Loss(_)));
    entry.is_open() && is_decided && entry.known.nodes / RETRY_FACTOR >= entry.solver_nodes
}
