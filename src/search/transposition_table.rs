//! The transposition table, shared between threads without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use zerocopy::FromBytes;

use super::entry::{AGES, Entry, SPARE_BITS};
use super::value::PLY;
#[cfg(test)]
use super::write_log::WriteLog;
use crate::platform::Pages;
use crate::simd;

/// A slot is the key XOR the data, then the data, so a torn write reads as a miss. The key's lowest
/// bits follow from the bucket, and make way for an entry's spare bits.
type Slot = [AtomicU64; 2];
/// One cache line.
type Bucket = [Slot; 4];

const BUCKETS_PER_MIB: usize = (1 << 20) / size_of::<Bucket>();
const _: () = assert!(BUCKETS_PER_MIB >= 1 << SPARE_BITS);
const NODES_PER_BUCKET: u64 = 3;
/// Up to this much is wiped in place. Beyond it fresh pages are quicker: they cost nothing until used.
const MAX_WIPED_MIB: usize = 16;

/// The table's memory, which outlives a search.
pub(crate) struct TableMemory {
    bytes: Pages,
    buckets: usize,
    /// Confines a short search to the start of the table, where it stays in the caches.
    in_use: AtomicUsize,
    age: u8,
    is_blank: bool,
}

impl TableMemory {
    /// Room for `megabytes` MiB, if the system has them. With 0 the table stores nothing.
    pub(crate) fn new(megabytes: usize) -> Option<TableMemory> {
        let length = megabytes.checked_mul(1 << 20)?;
        let bytes = Pages::zeroed(length.max(size_of::<Bucket>()))?;
        let buckets = megabytes * BUCKETS_PER_MIB;
        let in_use = AtomicUsize::new(buckets.clamp(1, BUCKETS_PER_MIB));
        Some(TableMemory { bytes, buckets, in_use, age: 0, is_blank: true })
    }

    pub(crate) fn clear(&mut self) {
        if self.is_blank {
            return;
        }
        let in_use = self.in_use.get_mut();
        if *in_use > MAX_WIPED_MIB * BUCKETS_PER_MIB
            && let Some(fresh) = TableMemory::new(self.buckets / BUCKETS_PER_MIB)
        {
            *self = fresh;
            return;
        }
        self.bytes[..*in_use * size_of::<Bucket>()].fill(0);
        (*in_use, self.age, self.is_blank) = (BUCKETS_PER_MIB.min(*in_use), 0, true);
    }

    /// The table for one search, to which all that is stored so far is old.
    pub(crate) fn begin_search(&mut self) -> Table<'_> {
        (self.age, self.is_blank) = ((self.age + 1) % AGES, false);
        let buckets =
            <[Bucket]>::mut_from_bytes(&mut self.bytes).expect("pages hold whole buckets");
        Table {
            buckets,
            in_use: &self.in_use,
            age: self.age,
            stores: self.buckets > 0,
            #[cfg(test)]
            write_log: None,
        }
    }
}

/// A search's handle on the table.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    buckets: &'a [Bucket],
    in_use: &'a AtomicUsize,
    age: u8,
    stores: bool,
    #[cfg(test)]
    pub(super) write_log: Option<&'a WriteLog>,
}

impl Table<'_> {
    /// Marks a write to memory that threads share, for the test that counts them.
    #[inline(always)]
    pub(super) fn note_write<T>(&self, _target: &T) {
        #[cfg(test)]
        self.write_log.inspect(|log| log.note(_target));
    }

    /// Widens the part in use to suit a search of `nodes`: a MiB at a time, as new pages are slow.
    pub(super) fn make_room(&self, nodes: u64) {
        let wanted = ((nodes / NODES_PER_BUCKET) as usize).next_multiple_of(BUCKETS_PER_MIB);
        let wanted = wanted.min(self.buckets.len());
        if wanted > self.in_use.load(Relaxed) {
            self.note_write(self.in_use);
            // The new buckets are claimed first, so that no two threads fill the same ones.
            (self.in_use.fetch_max(wanted, Relaxed)..wanted).for_each(|new| self.split_into(new));
        }
    }

    /// Moves to a new bucket the entries that now belong there.
    fn split_into(&self, new: usize) {
        let half = 1 << new.ilog2();
        for ([check, data], [new_check, new_data]) in
            self.buckets[new - half].iter().zip(&self.buckets[new])
        {
            if (check.load(Relaxed) ^ data.load(Relaxed)) as usize & half != 0 {
                new_check.store(check.swap(0, Relaxed), Relaxed);
                new_data.store(data.swap(0, Relaxed), Relaxed);
            }
        }
    }

    /// Linear hashing: a new bucket takes over half the keys of one old one, and no others move.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let in_use = self.in_use.load(Relaxed);
        let half = 1 << (in_use | 1).ilog2();
        let index = key as usize & (2 * half - 1);
        &self.buckets[std::hint::select_unpredictable(index < in_use, index, index & !half)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        simd::prefetch(self.bucket(key));
    }

    #[inline]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            let tag = check.load(Relaxed) ^ data;
            is_tag_of(tag, key).then(|| Entry::unpack(data, tag))
        })
    }

    /// Replaces the position's own entry, or else the one least worth keeping.
    #[inline]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        let worth = |[check, data]: &&Slot| {
            let data = data.load(Relaxed);
            let staleness = self.age.wrapping_sub(Entry::age_of(data)) % AGES;
            match check.load(Relaxed) ^ data {
                tag if is_tag_of(tag, key) => i32::MIN,
                0 => i32::MIN + 1,
                tag => Entry::unpack(data, tag).depth - 2 * PLY * i32::from(staleness),
            }
        };
        if let Some([check, data]) =
            self.bucket(key).iter().min_by_key(worth).filter(|_| self.stores)
        {
            let (packed, spare) = entry.pack(self.age);
            let tag = key >> SPARE_BITS << SPARE_BITS | spare;
            self.note_write(check);
            check.store(tag ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }
}

#[inline(always)]
fn is_tag_of(tag: u64, key: u64) -> bool {
    (tag ^ key) >> SPARE_BITS == 0
}
