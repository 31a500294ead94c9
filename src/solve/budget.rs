//! The limits on solving and verifying.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::platform::Instant;
use crate::search::Limits;

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// It keeps the limits, and reports the count of nodes.
    Main(&'a dyn Fn(u64)),
    Helper,
    Scout,
}

/// What the threads of one search tell each other, apart from the tables.
#[derive(Default)]
pub(super) struct Shared {
    /// The threads besides the main one, scouts included.
    pub(super) helpers: usize,
    pub(super) helpers_nodes: AtomicU64,
    /// The scouts have a proof, so the main thread's work is needless.
    pub(super) is_overtaken: AtomicBool,
    /// For the main team, and for the scouts.
    is_dismissed: [AtomicBool; 2],
}

impl Shared {
    pub(super) fn new(helpers: usize) -> Shared {
        Shared { helpers, ..Shared::default() }
    }

    pub(super) fn dismissal(&self, role: Role) -> &AtomicBool {
        &self.is_dismissed[usize::from(matches!(role, Role::Scout))]
    }
}

/// The work that one thread has done, and the limits on it.
pub(super) struct Budget<'a> {
    pub(super) limits: &'a Limits,
    pub(super) started: Instant,
    pub(super) shared: &'a Shared,
    pub(super) role: Role<'a>,
    pub(super) nodes: u64,
    /// How many of them a helper has added to the shared count.
    counted: u64,
    /// The count of nodes at which the present attempt gives up.
    pub(super) allowance: u64,
    /// Another thread has settled the position at this ply of the present line.
    pub(super) moot_ply: Option<usize>,
    /// A limit has been reached, or the scouts have a proof.
    ended: bool,
    pub(super) store_full: bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(
        limits: &'a Limits,
        started: Instant,
        shared: &'a Shared,
        role: Role<'a>,
    ) -> Budget<'a> {
        let (nodes, counted, allowance, moot_ply) = (0, 0, u64::MAX, None);
        let (ended, store_full) = (false, false);
        Budget {
            limits,
            started,
            shared,
            role,
            nodes,
            counted,
            allowance,
            moot_ply,
            ended,
            store_full,
        }
    }

    pub(super) fn spent(&self) -> bool {
        self.ended || self.store_full || self.nodes >= self.allowance || self.moot_ply.is_some()
    }

    /// The nodes of all threads, as the main one counts them.
    pub(super) fn total(&self) -> u64 {
        self.nodes + self.shared.helpers_nodes.load(Relaxed)
    }

    pub(super) fn check_limits(&mut self) {
        let Role::Main(progress) = self.role else {
            let fresh = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
            self.shared.helpers_nodes.fetch_add(fresh, Relaxed);
            return;
        };
        progress(self.total());
        self.ended = is_past(self.limits, self.started, self.total())
            || self.shared.is_overtaken.load(Relaxed);
    }
}

/// Whether work that began at `started`, and has taken `nodes`, must end.
pub(super) fn is_past(limits: &Limits, started: Instant, nodes: u64) -> bool {
    limits.stop.is_raised()
        || limits.nodes.is_some_and(|most| nodes >= most)
        || limits.time.is_some_and(|most| started.elapsed() >= most)
}
