//! Parallel df-pn. A team's threads search from the same node, and prefer moves that no other is at.
//!
//! They still repeat much of each other's work. So scouts, a second team, try another way meanwhile.

use std::sync::atomic::Ordering::Relaxed;

use super::budget::{Budget, Role};
use super::prover::{Aim, Attacks, Prover};
use super::store::Win;
use super::table::Status;
use crate::game::Color;
use crate::platform;

/// A shorter search is not worth starting threads for.
const LEAST_SHARED_NODES: u64 = 15_000;

/// How one thread's search ended.
#[derive(Clone, Copy)]
struct Ending {
    status: Status,
    store_full: bool,
}

impl<'a> Prover<'a> {
    /// Searches this position, whoever is to move, for about `nodes` more nodes in all.
    pub(super) fn search(&mut self, allowed: Attacks, nodes: u64) -> Status {
        self.aim.allowed = allowed;
        let (shared, help) = (self.budget.shared, self.helper(self.aim, false));
        let helpers = if nodes < LEAST_SHARED_NODES { 0 } else { shared.helpers - self.scouts };
        let share = nodes / (helpers as u64 + 1);
        let endings = platform::with_helpers(0..helpers, help, || self.take_part(share));
        shared.dismissal(self.budget.role).store(false, Relaxed);
        self.budget.store_full = endings.iter().any(|ending| ending.store_full);
        let mut statuses = endings.iter().map(|ending| ending.status);
        let proven = statuses.clone().find(|status| status.win().is_some());
        proven.or(statuses.find(|status| status.is_settled())).unwrap_or(endings[0].status)
    }

    /// Runs `work` while half of the threads try all moves for `attacker`. If they prove its win,
    /// that cuts `work` short, and is the result.
    pub(super) fn with_scouts<T>(
        &mut self,
        attacker: Color,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Win> {
        let shared = self.budget.shared;
        let mut aim = self.aim;
        (aim.attacker, aim.allowed) = (attacker, Attacks::All);
        let search = self.helper(aim, true);
        let scout = |number| {
            let ending = search(number);
            shared.is_overtaken.fetch_or(ending.status.win().is_some(), Relaxed);
            Some(ending)
        };
        let mut result = None;
        self.scouts = shared.helpers.div_ceil(2);
        let endings = platform::with_helpers(0..self.scouts, scout, || {
            result = Some(work(self));
            shared.dismissal(Role::Scout).store(true, Relaxed);
            None
        });
        self.scouts = 0;
        shared.dismissal(Role::Scout).store(false, Relaxed);
        shared.is_overtaken.store(false, Relaxed);
        self.budget.check_limits();
        self.budget.store_full |= endings.iter().flatten().any(|ending| ending.store_full);
        match endings.iter().flatten().find_map(|ending| ending.status.win()) {
            Some(win) => {
                self.aim = aim;
                Err(win)
            }
            None => Ok(result.expect("the main thread has run")),
        }
    }

    /// What another thread runs, to search this position until its team is dismissed.
    fn helper(&self, aim: Aim, is_scout: bool) -> impl Fn(usize) -> Ending + Sync + use<'a> {
        let (common, Budget { limits, started, shared, .. }) = (self.common, &self.budget);
        let (limits, started, shared) = (*limits, *started, *shared);
        let line = self.position.stones()[common.root.stones().len()..].to_vec();
        move |_| {
            let role = if is_scout { Role::Scout } else { Role::Helper };
            let mut helper = Prover::new(common, Budget::new(limits, started, shared, role));
            helper.aim = aim;
            line.iter().for_each(|&cell| helper.play(cell));
            helper.take_part(u64::MAX)
        }
    }

    /// The first thread to end dismisses the rest of its team.
    fn take_part(&mut self, nodes: u64) -> Ending {
        self.budget.allowance = self.budget.nodes.saturating_add(nodes);
        self.base = self.position.ply();
        let status = self.visit_to_the_end();
        self.budget.shared.dismissal(self.budget.role).store(true, Relaxed);
        (self.budget.allowance, self.budget.moot_ply) = (u64::MAX, None);
        Ending { status, store_full: self.budget.store_full }
    }

    /// Starts to unwind if another thread has made the present work needless.
    pub(super) fn heed_other_threads(&mut self) {
        let Budget { shared, role, allowance, .. } = self.budget;
        if shared.helpers == 0 || allowance == u64::MAX && matches!(role, Role::Main(_)) {
            return;
        }
        if shared.dismissal(role).load(Relaxed) {
            self.budget.allowance = 0;
        }
        let steps = self.position.steps();
        let is_settled = |&ply: &usize| self.probe(steps[ply].key).is_some_and(Status::is_settled);
        self.budget.moot_ply = (self.base..steps.len()).find(is_settled);
    }
}
