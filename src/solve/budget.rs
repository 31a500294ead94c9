//! The limits on solving and verifying.

use crate::platform::Instant;
use crate::search::Limits;

/// The work done, and the limits on it.
pub(super) struct Budget<'a> {
    pub(super) limits: &'a Limits,
    pub(super) started: Instant,
    pub(super) progress: &'a dyn Fn(u64),
    pub(super) nodes: u64,
    /// The count of nodes at which the present attempt gives up.
    pub(super) allowance: u64,
    /// A limit has been reached, and the whole search is over.
    pub(super) ended: bool,
    pub(super) store_full: bool,
}

impl Budget<'_> {
    pub(super) fn spent(&self) -> bool {
        self.ended || self.store_full || self.nodes >= self.allowance
    }

    pub(super) fn check_limits(&mut self) {
        (self.progress)(self.nodes);
        self.ended = is_past(self.limits, self.started, self.nodes);
    }
}

/// Whether work that began at `started`, and has taken `nodes`, must end.
pub(super) fn is_past(limits: &Limits, started: Instant, nodes: u64) -> bool {
    limits.stop.is_raised()
        || limits.nodes.is_some_and(|most| nodes >= most)
        || limits.time.is_some_and(|most| started.elapsed() >= most)
}
