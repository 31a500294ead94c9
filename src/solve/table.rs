//! The proof search's transposition table.

use std::collections::TryReserveError;

use super::store::Win;

const WAYS: usize = 4;
/// The number of a goal that cannot be reached.
pub(super) const INFINITE: u32 = u32::MAX;

/// The proof and disproof numbers: the work expected to prove a win, and to refute it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    pub(super) proof: u32,
    pub(super) disproof: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Open(ProofNumbers),
    Proven(Win),
}

impl Status {
    /// The attacker's moves that were tried do not win. Others may.
    pub(super) const DISPROVEN: Status =
        Status::Open(ProofNumbers { proof: INFINITE, disproof: 0 });

    pub(super) fn win(self) -> Option<Win> {
        match self {
            Status::Open(_) => None,
            Status::Proven(win) => Some(win),
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    status: Status,
    /// The nodes that it would cost to find this again.
    work: u32,
}

const VACANT: Entry = Entry { key: 0, status: Status::DISPROVEN, work: 0 };

pub(super) struct Table {
    buckets: Vec<[Entry; WAYS]>,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Result<Table, TryReserveError> {
        let count = bytes / size_of::<[Entry; WAYS]>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count)?;
        buckets.resize(count, [VACANT; WAYS]);
        Ok(Table { buckets })
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill([VACANT; WAYS]);
    }

    /// A proof holds for every search, but an open entry only for the one with the same `salt`.
    pub(super) fn probe(&self, key: u64, salt: u64) -> Option<Status> {
        let entries = self.buckets[self.index(key)].iter();
        entries
            .filter(|entry| entry.key == stored_key(key, salt, entry.status))
            .map(|entry| entry.status)
            .min_by_key(|status| status.win().is_none())
    }

    pub(super) fn store(&mut self, key: u64, salt: u64, status: Status, work: u64) {
        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let mut work = u32::try_from(work + 1).unwrap_or(u32::MAX);
        let same = bucket.iter().position(|entry| entry.key == key ^ salt);
        let cheapest = (0..WAYS).min_by_key(|&way| bucket[way].work).unwrap_or(0);
        if let Some(way) = same {
            work = work.saturating_add(bucket[way].work);
        }
        bucket[same.unwrap_or(cheapest)] =
            Entry { key: stored_key(key, salt, status), status, work };
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

fn stored_key(key: u64, salt: u64, status: Status) -> u64 {
    if status.win().is_some() { key } else { key ^ salt }
}
