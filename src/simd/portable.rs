//! The kernels in plain Rust: the definition that the vector code is tested against.

use super::Flags;

#[inline(always)]
pub(super) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    work()
}

pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    flags.each_ref().map(|side| side[..area].iter().fold(0, |all, flag| all | flag))
}

pub(super) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    let mut found = [0; 8];
    for (word, group) in found.iter_mut().zip(flags[..area].chunks(64)) {
        *word = group.iter().rev().fold(0, |bits, flag| bits << 1 | u64::from(flag & mask != 0));
    }
    found
}

pub(super) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    let eligible =
        keys.as_flattened().iter().map(|&key| if key < ceiling { key } else { i32::MIN });
    eligible.fold(i32::MIN, i32::max)
}
