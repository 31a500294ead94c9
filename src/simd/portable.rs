//! The kernels in plain Rust: the definition that the vector code is tested against.

use super::{Flags, WeightPairs};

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

pub(super) fn project<const N: usize>(
    rows: [&[i16; N]; 8],
    most: i16,
    onto: &[i16; N],
) -> [i32; 8] {
    rows.map(|row| {
        row.iter().zip(onto).fold(0, |total: i32, (&sum, &weight)| {
            total.wrapping_add(i32::from(sum.clamp(0, most)) * i32::from(weight))
        })
    })
}

pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    mut sums: [i32; OUT],
) -> [i32; OUT] {
    for (&[a, b], pairs) in inputs.as_chunks().0.iter().zip(weights) {
        for (sum, &[for_a, for_b]) in sums.iter_mut().zip(pairs) {
            *sum = sum
                .wrapping_add(i32::from(a) * i32::from(for_a))
                .wrapping_add(i32::from(b) * i32::from(for_b));
        }
    }
    sums
}

pub(super) fn high_products<const N: usize>(mut a: [i16; N], b: &[i16; N]) -> [i16; N] {
    for (a, &b) in a.iter_mut().zip(b) {
        *a = ((i32::from(*a) * i32::from(b) + (1 << 14)) >> 15) as i16;
    }
    a
}
