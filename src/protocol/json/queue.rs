//! The searches that are running or wait their turn.

use std::collections::VecDeque;

use super::reply::{Code, Id, Refusal};
use super::request::Search;
use crate::platform::Monitor;
use crate::search::Stop;

/// The queue is full with this many searches, or once their lines come to this many bytes.
const MAX_SEARCHES: usize = 1024;
const MAX_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Queue(Monitor<State>);

#[derive(Default)]
struct State {
    /// The first is the one that runs.
    turns: VecDeque<Turn>,
    bytes: usize,
    is_closed: bool,
}

struct Turn {
    /// None once it runs.
    search: Option<Box<Search>>,
    id: Id,
    stop: Stop,
    is_infinite: bool,
    bytes: usize,
}

impl State {
    fn is_full(&self) -> bool {
        self.turns.len() >= MAX_SEARCHES || self.bytes >= MAX_BYTES
    }

    /// Whether the first search will run until the host says more.
    fn is_stalled(&self) -> bool {
        self.turns.front().is_some_and(|turn| turn.is_infinite && !turn.stop.is_raised())
    }
}

impl Queue {
    /// Adds a search whose line had `bytes`, once there is room. Gives its final reply instead if
    /// room can be made only by a stop, which a reader that waited here would never read.
    pub(super) fn push(&self, search: Box<Search>, bytes: usize) -> Result<(), String> {
        let mut state = self.0.when(|it| !it.is_full() || it.is_stalled() || it.is_closed);
        if state.is_full() {
            let cause = "too many searches wait behind an infinite one: stop it first";
            return Err(search.id.conclude(Err(Refusal::new(Code::Busy, cause))));
        }
        let (id, stop) = (search.id.clone(), search.limits.stop.clone());
        let is_infinite = search.is_infinite;
        state.turns.push_back(Turn { search: Some(search), id, stop, is_infinite, bytes });
        state.bytes += bytes;
        self.0.notify();
        Ok(())
    }

    /// Stops the searches with the id `target`, or else all. Returns when those have been answered,
    /// apart from any that wait behind a search that goes on.
    pub(super) fn stop(&self, target: Option<&Id>) {
        let is_named = |turn: &&Turn| target.is_none_or(|id| *id == turn.id);
        self.0.lock().turns.iter().filter(is_named).for_each(|turn| turn.stop.raise());
        let is_ending = |turn: &Turn| turn.stop.is_raised();
        drop(self.0.when(|state| state.is_closed || !state.turns.front().is_some_and(is_ending)));
    }

    /// Says that no more will come, and so stops the searches that only the host could.
    pub(super) fn close(&self) {
        let mut state = self.0.lock();
        state.is_closed = true;
        state.turns.iter().filter(|turn| turn.is_infinite).for_each(|turn| turn.stop.raise());
        self.0.notify();
    }

    /// Waits for the next search, which keeps its place until [`Queue::finish`]. None once the
    /// queue is closed and empty.
    pub(super) fn begin(&self) -> Option<Box<Search>> {
        let mut state = self.0.when(|state| !state.turns.is_empty() || state.is_closed);
        state.turns.front_mut()?.search.take()
    }

    pub(super) fn finish(&self) {
        let mut state = self.0.lock();
        state.bytes -= state.turns.pop_front().map_or(0, |turn| turn.bytes);
        self.0.notify();
    }
}
