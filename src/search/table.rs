//! The transposition table, shared between threads without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::value::{PLY, is_forced, is_loss, is_win};
use crate::pattern::Cell;
use crate::simd;

/// A slot is the key XOR the data, then the data, so a torn write reads as a miss.
type Slot = [AtomicU64; 2];
const SLOTS_PER_BUCKET: usize = 4;
const BUCKET_WORDS: usize = 2 * SLOTS_PER_BUCKET;
const CACHE_LINE: usize = 64;
const AGES: u8 = 32;
/// The buckets in use at first: 1 MiB.
const FIRST_BUCKETS: usize = 1 << 14;

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    AtLeast,
    AtMost,
    Exact,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Cell>,
    /// The evaluation's own value.
    pub(super) estimate: i32,
    /// A VCF search has been made, and found nothing.
    pub(super) lacks_vcf: bool,
}

/// Depth is stored in sixteenths of a ply.
const DEPTH_GRAIN: i32 = PLY / 16;

impl Entry {
    /// Whether the value settles a search of the window from `alpha` to `beta`.
    pub(super) fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Exact => true,
        }
    }

    /// Whether the value is a forced result, which holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => is_win(self.value),
            Bound::AtMost => is_loss(self.value),
            Bound::Exact => is_forced(self.value),
        }
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.value as u16)
            | u64::from(self.estimate as u16) << 16
            | self.best.map_or(0, |cell| cell.index() as u64 + 1) << 32
            | (((self.depth + DEPTH_GRAIN - 1) / DEPTH_GRAIN).clamp(0, 0x3fff) as u64) << 42
            | (self.bound as u64) << 56
            | u64::from(self.lacks_vcf) << 58
            | u64::from(age) << 59
    }

    fn unpack(data: u64) -> Entry {
        Entry {
            value: (data as i16).into(),
            estimate: ((data >> 16) as i16).into(),
            best: ((data >> 32 & 0x3ff) as usize).checked_sub(1).map(Cell::new),
            depth: (data >> 42 & 0x3fff) as i32 * DEPTH_GRAIN,
            bound: [Bound::None, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [(data >> 56 & 3) as usize],
            lacks_vcf: data >> 58 & 1 == 1,
        }
    }
}

pub(crate) struct Table {
    /// Plain words, because the system hands out zeroed pages lazily only without an alignment.
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    /// Confines a short search to the start of the table, where it stays in the caches.
    mask: AtomicUsize,
    age: u8,
    used: bool,
}

impl Table {
    /// A table of `megabytes` MiB, if the system has them. With 0 it stores nothing.
    pub(crate) fn new(megabytes: usize) -> Option<Table> {
        let buckets = megabytes.checked_mul(1 << 20)? / CACHE_LINE;
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box((buckets.max(1) + 1) * BUCKET_WORDS).ok()?;
        let first = words.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>();
        Some(Table {
            words,
            first,
            buckets,
            mask: AtomicUsize::new(FIRST_BUCKETS - 1),
            age: 0,
            used: false,
        })
    }

    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            // Fresh pages cost nothing until used, whereas wiping a large table takes long.
            let in_use = self.buckets.min(*self.mask.get_mut() + 1);
            let fresh = (in_use > 16 * FIRST_BUCKETS)
                .then(|| Table::new((self.buckets * CACHE_LINE) >> 20));
            match fresh.flatten() {
                Some(table) => *self = table,
                None => {
                    self.words[self.first..][..in_use * BUCKET_WORDS].fill_with(AtomicU64::default)
                }
            }
        }
        (self.age, *self.mask.get_mut()) = (0, FIRST_BUCKETS - 1);
    }

    /// Widens the part in use to suit a search of `nodes`. Each doubling forgets half the entries.
    pub(super) fn make_room(&self, nodes: u64) {
        let wanted = (nodes / 2).min(self.buckets as u64) as usize;
        if wanted > self.mask.load(Relaxed) {
            self.mask.fetch_max(wanted.next_power_of_two() - 1, Relaxed);
        }
    }

    /// Marks all that is stored as older than what the next search will store.
    pub(crate) fn begin_search(&mut self) {
        (self.age, self.used) = ((self.age + 1) % AGES, true);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let index =
            ((u128::from(key) * self.buckets as u128) >> 64) as usize & self.mask.load(Relaxed);
        self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        simd::prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data))
        })
    }

    /// Replaces the position's own entry, or else the one least worth keeping.
    #[inline]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let worth = |[check, data]: &&Slot| {
            let data = data.load(Relaxed);
            let staleness = self.age.wrapping_sub((data >> 59) as u8) % AGES;
            match check.load(Relaxed) ^ data {
                stored if stored == key => i32::MIN,
                0 => i32::MIN + 1,
                _ => Entry::unpack(data).depth - 2 * PLY * i32::from(staleness),
            }
        };
        if let Some([check, data]) =
            self.bucket(key).iter().min_by_key(worth).filter(|_| self.buckets > 0)
        {
            let packed = entry.pack(self.age);
            check.store(key ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }
}
