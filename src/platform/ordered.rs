//! Work that is done on several threads, and delivered in order.

use std::collections::VecDeque;
use std::sync::{Mutex, mpsc};
use std::{io, thread};

/// How far the work may run ahead of a slow item, for each thread.
const LEAD: usize = 16;

/// Applies `work` to each of `items`, on a thread for each of `workers`, of which there must be
/// one. `deliver` gets the results on this thread, in the items' order. Its first error ends the
/// work, once the items in hand are done.
pub(crate) fn map_in_order<W: Send, I: Send, T: Send, E: From<io::Error>>(
    workers: Vec<W>,
    items: impl Iterator<Item = I>,
    work: impl Fn(&mut W, I) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (jobs, queue) = mpsc::channel::<(I, mpsc::Sender<T>)>();
    let (queue, work, most) = (&Mutex::new(queue), &work, LEAD * workers.len());
    let take = move || queue.lock().ok()?.recv().ok();
    thread::scope(move |scope| {
        for mut worker in workers {
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((item, result)) = take()
                    && result.send(work(&mut worker, item)).is_ok()
                {}
            })?;
        }
        let mut start = items.fuse().map(|item| {
            let (sender, result) = mpsc::channel();
            jobs.send((item, sender)).ok();
            result
        });
        let mut pending = VecDeque::from_iter(start.by_ref().take(most));
        // A result is missing only after a panic, which the scope passes on.
        while let Some(Ok(result)) = pending.pop_front().map(|result| result.recv()) {
            deliver(result)?;
            pending.extend(start.next());
        }
        Ok(())
    })
}
