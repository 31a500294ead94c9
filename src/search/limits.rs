//! What a search is asked to do, and when it must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::game::Point;

/// What to search for, and when to stop. The first limit reached ends the search; with none, it
/// runs until it is stopped or the position is decided.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The most time for this move. The search keeps a small reserve for the reply's journey.
    pub time: Option<Duration>,
    /// The mover's game clock, from which the search budgets for itself.
    pub clock: Option<Clock>,
    /// When the time began to run, if that was before the call.
    pub started: Option<Instant>,
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// The most nodes, over all threads.
    pub nodes: Option<u64>,
    /// How many best moves to rank, for analysis. When set, the search is at full strength, has no
    /// opening variety, and scores even a forced move instead of answering at once.
    pub lines: Option<usize>,
    /// Moves not to consider. They are ignored if no other legal move is left.
    pub excluded: Vec<Point>,
    /// Ends the search from another thread.
    pub stop: Stop,
}

impl Limits {
    /// A limit on time alone.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// These limits, or a second if they would never end the search.
    pub(crate) fn or_default_time(self) -> Limits {
        let endless =
            matches!(self, Limits { time: None, clock: None, depth: None, nodes: None, .. });
        if endless { Limits { time: Some(Duration::from_secs(1)), ..self } } else { self }
    }
}

/// One side's game clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time left for the rest of the game.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

/// A signal that ends a search early. Clones share it, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the search return its best move so far. One that has not begun still finds a move.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
