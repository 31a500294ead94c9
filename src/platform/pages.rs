//! Large zeroed blocks of memory, which cost nothing until they are used.

use std::ops::{Deref, DerefMut, Range};

const CACHE_LINE: usize = 64;

/// Bytes that start on a cache line.
pub(crate) struct Pages {
    block: Block,
    range: Range<usize>,
}

impl Pages {
    /// `length` bytes, if the system has them.
    pub(crate) fn zeroed(length: usize) -> Option<Pages> {
        let block = allocate(length)?;
        let start = block.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Some(Pages { block, range: start..start + length })
    }
}

/// Whether `megabytes` more would fit, as under a cap on address space they may not.
pub(crate) fn has_room_for(megabytes: usize) -> bool {
    megabytes.checked_mul(1 << 20).and_then(Pages::zeroed).is_some()
}

/// How many of `wanted` search threads there is room for. One that ran out would abort the process.
pub(crate) fn threads_that_fit(wanted: usize) -> usize {
    const THREAD_MIB: usize = 8;
    // glibc reserves this much for each thread's heap whenever it can.
    const ARENA_MIB: usize = 64;
    if wanted == 0 {
        return 0;
    }
    let each = if has_room_for(ARENA_MIB) { ARENA_MIB + THREAD_MIB } else { THREAD_MIB };
    let _for_this_thread = Pages::zeroed(THREAD_MIB << 20);
    (0..wanted).map_while(|_| Pages::zeroed(each << 20)).collect::<Vec<_>>().len()
}

#[cfg(feature = "cli")]
type Block = memmap2::MmapMut;

#[cfg(feature = "cli")]
fn allocate(length: usize) -> Option<Block> {
    let block = Block::map_anon(length).ok()?;
    // With small pages nearly every probe misses the TLB. A refusal costs only that speed.
    #[cfg(target_os = "linux")]
    let _ = block.advise(memmap2::Advice::HugePage);
    Some(block)
}

#[cfg(not(feature = "cli"))]
type Block = Vec<u8>;

#[cfg(not(feature = "cli"))]
fn allocate(length: usize) -> Option<Block> {
    zerocopy::FromZeros::new_vec_zeroed(length.checked_add(CACHE_LINE)?).ok()
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.block[self.range.clone()]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.block[self.range.clone()]
    }
}
