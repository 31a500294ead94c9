//! The state of one search thread, and what all threads share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::correction_history::CorrectionHistory;
use super::entry::storable;
use super::history::History;
use super::move_picker::MovePicker;
use super::time_manager::TimeManager;

use super::{Search, Table, Tunables};
use crate::eval::{Evaluator, StaticEval};
use crate::pattern::{Cell, Position};

/// Nodes between looks at the limits: a fraction of a millisecond.
const POLL_INTERVAL: u64 = 200;
/// The first look waits longer, so that even a search with no time finishes an iteration.
const FIRST_POLL: u64 = 2000;

pub(super) struct Shared<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) time: TimeManager,
    pub(super) nodes: AtomicU64,
    pub(super) finished: AtomicBool,
    /// Every move draws.
    pub(super) is_dead: bool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(search: &'a Search<'a>, time: TimeManager) -> Shared<'a> {
        let (nodes, finished) = Default::default();
        Shared { search, time, nodes, finished, is_dead: search.game.is_dead() }
    }
}

/// A limit was reached, and the values of unfinished nodes mean nothing.
#[derive(Debug)]
pub(super) struct Interrupted;

pub(super) type Searched<T> = Result<T, Interrupted>;

pub(super) struct Worker<'a, E> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) table: Table<'a>,
    pub(super) tunables: Tunables,
    pub(super) position: Position,
    pub(super) evaluator: E,
    pub(super) history: &'a mut History,
    pub(super) corrections: CorrectionHistory,
    /// A picker for each ply, grown on demand.
    pub(super) pickers: Vec<MovePicker>,
    /// Stones played since the last poll.
    pub(super) fresh_nodes: u64,
    published_nodes: u64,
    poll_interval: u64,
    /// While set, this stands in for the limits on nodes and time.
    node_budget: Option<u64>,
    pub(super) deepest_ply: usize,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub(super) fn new(
        shared: &'a Shared<'a>,
        position: Position,
        evaluator: E,
        history: &'a mut History,
    ) -> Worker<'a, E> {
        history.begin_search(shared.search.tunables);
        Worker {
            shared,
            table: shared.search.table,
            tunables: shared.search.tunables.clone(),
            position,
            evaluator,
            history,
            corrections: CorrectionHistory::new(),
            pickers: Vec::new(),
            fresh_nodes: 0,
            published_nodes: 0,
            poll_interval: FIRST_POLL,
            node_budget: None,
            deepest_ply: 0,
        }
    }

    /// Runs `search` with `cell` played, unless a limit has been reached.
    #[inline(always)]
    pub(super) fn after(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Searched<i32>,
    ) -> Searched<i32> {
        if self.fresh_nodes >= self.poll_interval {
            self.poll()?;
        }
        self.table.prefetch(self.position.key_after(cell));
        self.fresh_nodes += 1;
        self.position.play(cell);
        self.deepest_ply = self.deepest_ply.max(self.position.ply());
        let value = search(self);
        self.position.undo();
        value
    }

    /// Runs a short search after the main one, until this thread has spent `budget` nodes in all.
    pub(super) fn within(
        &mut self,
        budget: u64,
        search: impl FnOnce(&mut Self) -> Searched<i32>,
    ) -> Searched<i32> {
        if self.own_nodes() >= budget {
            return Err(Interrupted);
        }
        self.node_budget = Some(budget);
        let value = search(self);
        self.node_budget = None;
        value
    }

    /// Gives up the grace for a first iteration, which only the main thread needs.
    pub(super) fn poll_promptly(&mut self) {
        self.poll_interval = 0;
    }

    pub(super) fn static_eval(&mut self) -> StaticEval {
        storable(self.evaluator.evaluate(&self.position))
    }

    pub(super) fn own_nodes(&self) -> u64 {
        self.published_nodes + self.fresh_nodes
    }

    /// The nodes of all threads, this one's latest included.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.fresh_nodes);
        self.published_nodes += fresh;
        self.table.note_write(&self.shared.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Searched<()> {
        let (nodes, limits) = (self.publish_nodes(), self.shared.search.limits);
        self.poll_interval = POLL_INTERVAL;
        if let Some(budget) = self.node_budget {
            return if self.own_nodes() >= budget { Err(Interrupted) } else { Ok(()) };
        }
        self.table.make_room(nodes);
        let over = self.shared.finished.load(Relaxed)
            || limits.stop.is_raised()
            || limits.nodes.is_some_and(|most| nodes >= most)
            || self.shared.time.is_past_deadline();
        if over { Err(Interrupted) } else { Ok(()) }
    }
}
