//! A count of the writes to memory that threads share. They contend by cache line.

use std::collections::HashMap;
use std::sync::Mutex;

const CACHE_LINE: usize = 64;

#[derive(Default)]
pub(super) struct WriteLog(Mutex<HashMap<usize, u64>>);

impl WriteLog {
    pub(super) fn note<T>(&self, target: &T) {
        *self
            .0
            .lock()
            .unwrap()
            .entry(std::ptr::from_ref(target).addr() / CACHE_LINE)
            .or_default() += 1;
    }

    /// The writes to each line, the busiest first.
    pub(super) fn by_line(self) -> Vec<u64> {
        let mut counts = Vec::from_iter(self.0.into_inner().unwrap().into_values());
        counts.sort_by_key(|&count| std::cmp::Reverse(count));
        counts
    }
}
