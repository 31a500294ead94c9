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
