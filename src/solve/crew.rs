//! Parallel df-pn. Every thread searches from the same node, and prefers moves that no other is at.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::budget::Budget;
use super::prover::{Attacks, Prover};
use super::table::Status;
use crate::platform;

/// A shorter search is not worth starting threads for.
const LEAST_SHARED_NODES: u64 = 15_000;

/// What the threads of one search tell each other, apart from the tables.
#[derive(Default)]
pub(super) struct Crew {
    pub(super) helpers: usize,
    pub(super) helpers_nodes: AtomicU64,
    is_dismissed: AtomicBool,
}

impl Crew {
    pub(super) fn new(helpers: usize) -> Crew {
        Crew { helpers, ..Crew::default() }
    }
}

impl Prover<'_> {
    /// Searches this position, whoever is to move, for about `nodes` more nodes on each thread.
    pub(super) fn search(&mut self, allowed: Attacks, nodes: u64) -> Status {
        self.aim.allowed = allowed;
        let (common, aim, crew) = (self.common, self.aim, self.budget.crew);
        let (limits, started) = (self.budget.limits, self.budget.started);
        let helpers = if nodes < LEAST_SHARED_NODES { 0 } else { crew.helpers };
        let line = self.position.stones()[common.root.stones().len()..].to_vec();
        let help = |_| {
            let mut helper = Prover::new(common, Budget::new(limits, started, crew, None));
            helper.aim = aim;
            line.iter().for_each(|&cell| helper.play(cell));
            helper.take_part(u64::MAX)
        };
        crew.is_dismissed.store(false, Relaxed);
        let endings = platform::with_helpers(0..helpers, help, || self.take_part(nodes));
        crew.is_dismissed.store(false, Relaxed);
        self.budget.store_full = endings.iter().any(|&(_, store_full)| store_full);
        let mut statuses = endings.iter().map(|&(status, _)| status);
        let proven = statuses.clone().find(|status| status.win().is_some());
        proven.or(statuses.find(|status| status.is_settled())).unwrap_or(endings[0].0)
    }

    /// The first thread to end dismisses the others. Also returns whether the store is full.
    fn take_part(&mut self, nodes: u64) -> (Status, bool) {
        self.budget.allowance = self.budget.nodes.saturating_add(nodes);
        self.base = self.position.ply();
        let status = self.visit_to_the_end();
        self.budget.crew.is_dismissed.store(true, Relaxed);
        (self.budget.allowance, self.budget.moot_ply) = (u64::MAX, None);
        (status, self.budget.store_full)
    }

    /// Starts to unwind if another thread has made the present work needless.
    pub(super) fn heed_the_crew(&mut self) {
        let crew = self.budget.crew;
        if crew.helpers == 0 || self.budget.allowance == u64::MAX && self.budget.is_main() {
            return;
        }
        if crew.is_dismissed.load(Relaxed) {
            self.budget.allowance = 0;
        }
        let steps = self.position.steps();
        let is_settled = |&ply: &usize| self.probe(steps[ply].key).is_some_and(Status::is_settled);
        self.budget.moot_ply = (self.base..steps.len()).find(is_settled);
    }
}
