//! The proof search's transposition table, shared between threads without locks.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use zerocopy::FromZeros;

use super::store::Win;

const WAYS: usize = 3;
const BUCKETS_PER_BLOCK: usize = 32;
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

    pub(super) fn is_settled(self) -> bool {
        matches!(self, Status::Proven(_) | Status::DISPROVEN)
    }
}

/// One cache line.
#[derive(FromZeros)]
#[repr(C, align(64))]
struct Bucket {
    /// The key XOR the data, then the data, so a torn write reads as a miss.
    slots: [[AtomicU64; 2]; WAYS],
    /// The nodes that it would cost to find each slot again.
    work: [AtomicU32; WAYS],
    /// How many threads are searching the positions that belong here.
    visitors: AtomicU32,
}

pub(super) struct Table {
    buckets: Box<[Bucket]>,
    /// For each block, whether it holds anything, so that a small search is quickly cleared away.
    is_used: Box<[AtomicBool]>,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Option<Table> {
        let count = bytes / size_of::<Bucket>();
        Some(Table {
            buckets: FromZeros::new_box_zeroed_with_elems(count).ok()?,
            is_used: FromZeros::new_box_zeroed_with_elems(count.div_ceil(BUCKETS_PER_BLOCK))
                .ok()?,
        })
    }

    /// No other thread may be searching.
    pub(super) fn clear(&self) {
        let blocks = self.buckets.chunks(BUCKETS_PER_BLOCK).zip(&self.is_used);
        let used =
            blocks.filter(|(_, is_used)| is_used.load(Relaxed) && is_used.swap(false, Relaxed));
        for bucket in used.flat_map(|(block, _)| block).filter(|it| it.work[0].load(Relaxed) > 0) {
            bucket.slots.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
            bucket.work.iter().for_each(|work| work.store(0, Relaxed));
        }
    }

    /// A proof holds for every search, but an open entry only for the one with the same `salt`.
    pub(super) fn probe(&self, key: u64, salt: u64) -> Option<Status> {
        let mut open = None;
        for (stored, data) in self.bucket(key).slots.iter().map(read) {
            if stored == key {
                return Some(Status::Proven(Win::unpack(data)));
            } else if stored == key ^ salt {
                open = Some(ProofNumbers { proof: (data >> 32) as u32, disproof: data as u32 });
            }
        }
        open.map(Status::Open)
    }

    /// Keeps a proof or a disproof that another thread has stored meanwhile.
    pub(super) fn store(&self, key: u64, salt: u64, status: Status, work: u64) {
        let bucket = self.bucket(key);
        let keys = bucket.slots.each_ref().map(|slot| read(slot).0);
        let is_late = || status.win().is_none() && self.probe(key, salt) == Some(Status::DISPROVEN);
        if keys.contains(&key) || is_late() {
            return;
        }
        let work_of = |way: usize| bucket.work[way].load(Relaxed);
        let same = keys.iter().position(|&stored| stored == key ^ salt);
        let way = same.or((0..WAYS).min_by_key(|&way| work_of(way))).unwrap_or(0);
        let work = work + 1 + u64::from(same.map_or(0, work_of));
        let (stored, data) = match status {
            Status::Proven(win) => (key, win.pack()),
            Status::Open(it) => (key ^ salt, u64::from(it.proof) << 32 | u64::from(it.disproof)),
        };
        // Read first, since a write would make the threads contend for its cache line.
        let is_used = &self.is_used[self.index(key) / BUCKETS_PER_BLOCK];
        if !is_used.load(Relaxed) {
            is_used.store(true, Relaxed);
        }
        bucket.work[way].store(u32::try_from(work).unwrap_or(u32::MAX), Relaxed);
        bucket.slots[way][0].store(stored ^ data, Release);
        bucket.slots[way][1].store(data, Release);
    }

    /// The count of threads at a position, and at the few that share its bucket.
    pub(super) fn visitors(&self, key: u64) -> &AtomicU32 {
        &self.bucket(key).visitors
    }

    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[self.index(key)]
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

/// The key and the data. Whoever reads a proof also sees its part of the store.
fn read([check, data]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = data.load(Acquire);
    (check.load(Acquire) ^ data, data)
}
