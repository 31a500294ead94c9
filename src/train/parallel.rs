//! Work on several cores.

use std::{panic, thread};

/// Applies `work` to each of `parts`, a thread for each, and returns the results in order.
pub(super) fn map<P: Send, T: Send>(
    parts: impl IntoIterator<Item = P>,
    work: impl Fn(P) -> T + Sync,
) -> Vec<T> {
    let (mut parts, work) = (parts.into_iter(), &work);
    let first = parts.next();
    thread::scope(|scope| {
        let others: Vec<_> = parts.map(|part| scope.spawn(move || work(part))).collect();
        let results = others.into_iter().map(|other| other.join());
        let results = results.map(|result| result.unwrap_or_else(|why| panic::resume_unwind(why)));
        first.map(work).into_iter().chain(results).collect()
    })
}

/// `items` in at most `count` runs of about equal length.
pub(super) fn split<T>(items: &[T], count: usize) -> impl Iterator<Item = &[T]> {
    items.chunks(items.len().div_ceil(count).max(1))
}
