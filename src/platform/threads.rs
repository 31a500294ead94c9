//! Threads, where the platform has them.

use std::{panic, thread};

/// Starts `job` on a thread of its own.
#[cfg(feature = "cli")]
pub(crate) fn detach(job: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new().spawn(job).map(drop)
}

/// As [`detach`], with the stack of a main thread, for a job that recurses deeply.
#[cfg(feature = "cli")]
pub(crate) fn detach_with_large_stack(job: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new().stack_size(8 << 20).spawn(job).map(drop)
}

/// Runs `main` on this thread, and beside it `helper` on a new thread for each of `ids`. Returns
/// their results, the main one first. Helpers that the platform refuses are left out.
pub(crate) fn with_helpers<T: Send>(
    ids: impl Iterator<Item = usize>,
    helper: impl Fn(usize) -> T + Sync,
    main: impl FnOnce() -> T,
) -> Vec<T> {
    let helper = &helper;
    thread::scope(|scope| {
        let spawn = |id| thread::Builder::new().spawn_scoped(scope, move || helper(id)).ok();
        let handles: Vec<_> = ids.map_while(spawn).collect();
        let mut results = vec![main()];
        for handle in handles {
            results.push(handle.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}
