//! What a search is asked to do, and when it must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::game::Point;
use crate::platform::{self, Instant};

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
    /// How many best moves to rank. Any number here puts the search in [`Mode::Analysis`].
    pub lines: Option<usize>,
    /// Lists once the moves that a symmetry of the position makes alike. Otherwise each is listed,
    /// and they share a score.
    pub distinct: bool,
    /// Moves not to consider. They are ignored if no other legal move is left.
    pub excluded: Vec<Point>,
    /// Ends the search from another thread.
    pub stop: Stop,
    /// Searches every legal move that is not excluded, even one that is plainly bad.
    pub(crate) tries_all: bool,
    /// Fewer threads than the engine has.
    pub(crate) threads: Option<usize>,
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

    /// These limits in [`Mode::Analysis`], for the best move alone unless more were asked for.
    pub fn for_analysis(self) -> Limits {
        Limits { lines: self.lines.or(Some(1)), ..self }
    }

    /// What the search is for.
    pub fn mode(&self) -> Mode {
        if self.lines.is_some() { Mode::Analysis } else { Mode::Play }
    }

    /// These limits, or a second if they would never end the search.
    pub(crate) fn or_default_time(self) -> Limits {
        let endless =
            matches!(self, Limits { time: None, clock: None, depth: None, nodes: None, .. });
        if endless { Limits { time: Some(Duration::from_secs(1)), ..self } } else { self }
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Choosing a move: the level applies, openings vary, and a forced move is answered at once.
    Play,
    /// Scoring the position: at full strength, with no variety, and even if the move is forced.
    Analysis,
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
        self.0.load(Ordering::Relaxed) || platform::is_stopped_by_host()
    }
}
