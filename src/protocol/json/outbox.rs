//! The lines on their way to the host. Final replies are all kept, but only the newest report.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crate::platform::{Instant, Monitor};

/// While final replies of this many bytes are unsent, whoever has another must wait.
const CAPACITY: usize = 64 * 1024;

#[derive(Default)]
pub(super) struct Outbox(Monitor<State>);

#[derive(Default)]
struct State {
    replies: VecDeque<String>,
    bytes: usize,
    /// The running search's newest report, and the least time since the one before.
    report: Option<(String, Duration)>,
    /// When that search's last report went out.
    reported_at: Option<Instant>,
    is_closed: bool,
    failure: Option<io::Error>,
}

impl Outbox {
    /// Adds the final reply to a request that was no search.
    pub(super) fn reply(&self, line: String) {
        let mut state = self.0.when(|state| state.bytes < CAPACITY || state.is_closed);
        state.bytes += line.len();
        state.replies.push_back(line);
        self.0.notify();
    }

    /// Replaces the report that waits. It never blocks, so a slow host does not slow the search.
    pub(super) fn report(&self, line: String, pace: Duration) {
        if self.0.lock().report.replace((line, pace)).is_none() {
            self.0.notify();
        }
    }

    /// Adds a search's final reply, which makes its unsent report needless.
    pub(super) fn conclude(&self, line: String) {
        let mut state = self.0.lock();
        (state.report, state.reported_at) = (None, None);
        drop(state);
        self.reply(line);
    }

    /// Says that nothing more will be added. The first failure is kept.
    pub(super) fn close(&self, ending: io::Result<()>) {
        let mut state = self.0.lock();
        state.is_closed = true;
        state.failure = state.failure.take().or(ending.err());
        self.0.notify();
    }

    /// Waits for the next line to send; none once the outbox is closed and empty.
    pub(super) fn next(&self) -> io::Result<Option<String>> {
        let mut state = self.0.lock();
        loop {
            if let Some(line) = state.replies.pop_front() {
                state.bytes -= line.len();
                self.0.notify();
                return Ok(Some(line));
            }
            if state.is_closed {
                return state.failure.take().map_or(Ok(None), Err);
            }
            let since = state.reported_at.map_or(Duration::MAX, |then| then.elapsed());
            let due_in = state.report.as_ref().map(|(_, pace)| pace.saturating_sub(since));
            if due_in == Some(Duration::ZERO) {
                state.reported_at = Some(Instant::now());
                return Ok(state.report.take().map(|(line, _)| line));
            }
            state = self.0.wait(state, due_in);
        }
    }
}
