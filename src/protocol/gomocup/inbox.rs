//! Reads commands on a thread of its own, so that a stop gets through during a search.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender};

use super::command::{Command, Parser};
use crate::platform::{self, Instant};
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
    /// Raised by the next line that the parser does not drop, or by the end of input.
    pub(super) more_input: Stop,
}

/// The commands in `first` and `lines`, up to END or the end of input.
pub(super) fn open(
    first: Line,
    lines: Lines<impl BufRead + Send + 'static>,
) -> io::Result<Receiver<io::Result<Request>>> {
    let (sender, receiver) = mpsc::sync_channel(CAPACITY);
    // Nobody waits for the thread, since a read of the input may never return.
    platform::detach(move || {
        if let Err(error) = forward(first, lines, &sender) {
            // If the session has ended, nobody is left to tell.
            sender.send(Err(error)).ok();
        }
    })?;
    Ok(receiver)
}

fn forward(
    first: Line,
    mut lines: Lines<impl BufRead>,
    sender: &SyncSender<io::Result<Request>>,
) -> io::Result<()> {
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
            let (stop, more_input) = (stop.clone(), more_input.clone());
            let request = Request { command, read_at: Instant::now(), stop, more_input };
            if sender.send(Ok(request)).is_err() || is_last {
                return Ok(());
            }
        }
        if next?.is_none() {
            return Ok(());
        }
        next = lines.next_or_blank();
    }
}
