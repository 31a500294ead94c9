//! Reads commands on a thread of its own, so that a stop gets through during a search.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::command::{Command, Parser};
use crate::platform::{self, Instant, Monitor};
use crate::protocol::lines::{Line, Lines};
use crate::search::Stop;

/// With this many commands waiting, reading pauses, which bounds memory and drops nothing.
const CAPACITY: usize = 8192;

/// A command that waits its turn.
pub(super) struct Request {
    pub(super) command: Command,
    pub(super) read_at: Instant,
    /// Raised by the first stop or END after the command, even before its search begins.
    pub(super) stop: Stop,
}

/// The commands that have been read, up to END or the end of input.
#[derive(Clone, Default)]
pub(super) struct Inbox(Arc<Monitor<Queue>>);

#[derive(Default)]
struct Queue {
    requests: VecDeque<Request>,
    /// Raised by the next line that the parser does not drop, or by the end of input.
    more_input: Stop,
    /// How the input ended, once it has.
    ending: Option<io::Result<()>>,
}

impl Inbox {
    pub(super) fn open(
        first: Line,
        lines: Lines<impl BufRead + Send + 'static>,
    ) -> io::Result<Inbox> {
        let inbox = Inbox::default();
        let filled = inbox.clone();
        // Nobody waits for the thread, since a read of the input may never return.
        platform::detach(move || {
            let ending = catch_unwind(AssertUnwindSafe(|| forward(first, lines, &filled)));
            let ending = ending.unwrap_or_else(|_| Err(io::Error::other("a thread panicked")));
            filled.change(|_| true, |queue| queue.ending = Some(ending));
        })?;
        Ok(inbox)
    }

    /// None after the last.
    pub(super) fn next(&self) -> io::Result<Option<Request>> {
        let is_ready = |queue: &Queue| !queue.requests.is_empty() || queue.ending.is_some();
        self.change(is_ready, |queue| match queue.requests.pop_front() {
            None => queue.ending.replace(Ok(())).transpose().map(|_| None),
            request => Ok(request),
        })
    }

    /// If no request is waiting, what the next line will raise.
    pub(super) fn more_input(&self) -> Option<Stop> {
        let queue = self.0.lock();
        queue.requests.is_empty().then(|| queue.more_input.clone())
    }

    /// Takes the next note out of turn, and shows `overtaken` the commands before it. None once
    /// the wait has been [called off](Inbox::call_off).
    pub(super) fn next_note(
        &self,
        wait: &Stop,
        mut overtaken: impl FnMut(&Command),
    ) -> Option<Command> {
        let place = |queue: &Queue| {
            queue.requests.iter().position(|request| matches!(request.command, Command::Note(..)))
        };
        self.change(
            |queue| wait.is_raised() || place(queue).is_some(),
            |queue| {
                let place = place(queue).filter(|_| !wait.is_raised())?;
                queue.requests.range(..place).for_each(|request| overtaken(&request.command));
                queue.requests.remove(place).map(|request| request.command)
            },
        )
    }

    pub(super) fn call_off(&self, wait: &Stop) {
        self.change(|_| true, |_| wait.raise());
    }

    fn change<T>(
        &self,
        is_ready: impl Fn(&Queue) -> bool,
        change: impl FnOnce(&mut Queue) -> T,
    ) -> T {
        let result = change(&mut self.0.when(is_ready));
        self.0.notify();
        result
    }
}

fn forward(first: Line, mut lines: Lines<impl BufRead>, inbox: &Inbox) -> io::Result<()> {
    let mut parser = Parser::default();
    let (mut stop, mut more_input) = (Stop::default(), Stop::default());
    let mut next = Ok(Some(first));
    loop {
        let commands = match &next {
            Ok(Some(line)) => parser.feed(line),
            Ok(None) => Some(Vec::from_iter(parser.finish())),
            Err(_) => Some(Vec::new()),
        };
        if commands.is_some() {
            std::mem::take(&mut more_input).raise();
        }
        for command in commands.into_iter().flatten() {
            let is_last = matches!(command, Command::End);
            if is_last || matches!(command, Command::Stop) {
                std::mem::take(&mut stop).raise();
            }
            let request = Request { command, read_at: Instant::now(), stop: stop.clone() };
            let has_room = |queue: &Queue| queue.requests.len() < CAPACITY;
            inbox.change(has_room, |queue| {
                queue.requests.push_back(request);
                queue.more_input = more_input.clone();
            });
            if is_last {
                return Ok(());
            }
        }
        if next?.is_none() {
            return Ok(());
        }
        next = lines.next_or_blank();
    }
}
