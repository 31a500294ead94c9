//! One move's limits, spread over many small searches.

use std::time::Duration;

use crate::platform::Instant;
use crate::search::Limits;

/// The nodes for a first look at a point, and the fewest for any look.
const MIN_NODES: u64 = 48;
/// The share of a game clock that an opening may take.
const CLOCK_SHARE: u32 = 20;

/// A fraction of the limits, with any game clock turned into a time for this move.
pub(crate) fn share(limits: &Limits, parts: u32, of: u32) -> Limits {
    let from_clock = limits.clock.map(|clock| clock.remaining / CLOCK_SHARE);
    Limits {
        time: limits.time.into_iter().chain(from_clock).min().map(|time| time / of * parts),
        clock: None,
        nodes: limits.nodes.map(|nodes| nodes / u64::from(of) * u64::from(parts)),
        ..limits.clone()
    }
}

pub(super) struct Budget {
    limits: Limits,
    started: Instant,
    time: Option<Duration>,
    pub(super) nodes_used: u64,
    /// The most nodes for one round of looks.
    pub(super) round_nodes: Option<u64>,
    /// The rounds of a later halving, for which some of the limits must be kept.
    pub(super) rounds_to_follow: u32,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Budget {
        let started = limits.started.unwrap_or_else(Instant::now);
        let limits = Limits { started: Some(started), ..share(limits, 1, 1) };
        // Stopping a tenth early keeps the last looks clear of the search's own reserve.
        let time = share(&limits, 9, 10).time;
        let limits = limits.for_analysis();
        Budget { limits, started, time, nodes_used: 0, round_nodes: None, rounds_to_follow: 0 }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.limits.stop.is_raised()
            || self.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.limits.nodes.is_some_and(|nodes| self.nodes_used >= nodes)
    }

    /// About how many more nodes the limits allow.
    pub(super) fn nodes_left(&self) -> Option<u64> {
        // Slices of time this thin would vanish in the search's reserve, so they become nodes.
        let nodes_in_time = self.time.map(|time| {
            let elapsed = self.started.elapsed();
            let left = time.saturating_sub(elapsed).div_duration_f64(elapsed);
            (self.nodes_used as f64 * left) as u64
        });
        let nodes_left = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_used));
        nodes_in_time.into_iter().chain(nodes_left).min()
    }

    /// The limits that give this round and each later one an equal part of what is left.
    pub(super) fn limits_per_point(&self, points: usize) -> Limits {
        let rounds = points.ilog2();
        let parts = u64::from(rounds + 1 + self.rounds_to_follow);
        let nodes =
            self.nodes_left().map(|left| left / parts).into_iter().chain(self.round_nodes).min();
        Limits {
            nodes: nodes.map(|nodes| (nodes / points as u64).max(MIN_NODES)),
            depth: self.limits.depth.map(|depth| depth.saturating_sub(rounds).max(1)),
            excluded: Vec::new(),
            ..self.limits.clone()
        }
    }
}
