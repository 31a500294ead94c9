//! The protocol over a pair of streams. One thread reads, one searches, and the caller's writes,
//! so that none of the three can hold up another.

use std::io::{self, BufRead};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::outbox::Outbox;
use super::queue::Queue;
use super::reply::{Code, Refusal};
use super::request::{self, Accepted, Defaults};
use super::searcher::Searcher;
use crate::engine::Engine;
use crate::game::Origin;
use crate::platform::{self, Instant};
use crate::protocol::lines::{Cut, Replies, read_verbatim};
use crate::search::Limits;

/// The longest line. It holds a record file of 64 MiB, the most that the commands read, in base64.
const LONGEST_MIB: usize = 96;

#[derive(Default)]
struct Shared {
    queue: Queue,
    outbox: Outbox,
}

/// Answers the requests in `input` until it ends. `limits` and `origin` are for requests that give none.
pub(in crate::protocol) fn run(
    engine: Engine,
    limits: Limits,
    origin: Origin,
    input: impl BufRead + Send + 'static,
    mut replies: Replies,
) -> io::Result<()> {
    let defaults = Defaults::new(&engine, limits, origin);
    let shared = Arc::new(Shared::default());
    detach(&shared, |shared| {
        search(Searcher::new(engine), shared);
        Ok(())
    })?;
    let ending = detach(&shared, move |shared| read(input, &defaults, shared)).and_then(|()| {
        while let Some(line) = shared.outbox.next()? {
            replies.say(line)?;
        }
        Ok(())
    });
    // Only after a failure is any work left.
    shared.outbox.close(Ok(()));
    shared.queue.close();
    shared.queue.stop(None);
    ending
}

/// Starts a thread whose failure ends the conversation. Nobody joins it, since a read of the input
/// may never return.
fn detach(
    shared: &Arc<Shared>,
    job: impl FnOnce(&Shared) -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    let shared = Arc::clone(shared);
    platform::detach_with_large_stack(move || {
        let ending = panic::catch_unwind(AssertUnwindSafe(|| job(&shared)));
        if let Err(error) = ending.unwrap_or_else(|_| Err(io::Error::other("a thread panicked"))) {
            shared.outbox.close(Err(error));
        }
    })
}

fn read(mut input: impl BufRead, defaults: &Defaults, shared: &Shared) -> io::Result<()> {
    let Shared { queue, outbox } = shared;
    while let Some((bytes, cut)) = read_verbatim(&mut input, LONGEST_MIB << 20)? {
        match accept(&bytes, cut, defaults) {
            None => {}
            Some(Accepted::Answered(reply)) => outbox.reply(reply),
            Some(Accepted::Stop { target, reply }) => {
                queue.stop(target.as_ref());
                outbox.reply(reply);
            }
            Some(Accepted::Search(search)) => {
                queue.push(search, bytes.len()).unwrap_or_else(|reply| outbox.reply(reply));
            }
        }
    }
    queue.close();
    Ok(())
}

/// None for a blank line.
fn accept(bytes: &[u8], cut: Option<Cut>, defaults: &Defaults) -> Option<Accepted> {
    let chunk = bytes.utf8_chunks().next();
    let is_utf8 = chunk.as_ref().is_none_or(|chunk| chunk.invalid().is_empty());
    let line = chunk.map_or("", |chunk| chunk.valid()).trim_start_matches('\u{feff}');
    log::debug!("< {line:.1000}");
    let refusal = match cut {
        Some(Cut::TooLong) => {
            Refusal::new(Code::TooLarge, format!("the line is longer than {LONGEST_MIB} MiB"))
        }
        Some(Cut::NoMemory) => {
            Refusal::new(Code::OutOfMemory, "there is not enough memory for the line")
        }
        None if !is_utf8 => Refusal::bad_request("the line is not valid UTF-8"),
        None if line.trim().is_empty() => return None,
        None => return Some(request::accept(line, defaults)),
    };
    Some(Accepted::Answered(request::refuse(line, refusal)))
}

fn search(mut searcher: Searcher, Shared { queue, outbox }: &Shared) {
    let mut free_since = None;
    while let Some(mut search) = queue.begin() {
        // The time of a search that had to wait runs from the end of the one before.
        search.limits.started = search.limits.started.max(free_since);
        let pace = search.pace.unwrap_or_default();
        outbox.conclude(searcher.answer(*search, &|report| outbox.report(report, pace)));
        queue.finish();
        free_since = Some(Instant::now());
    }
    outbox.close(Ok(()));
}
