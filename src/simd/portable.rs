//! The kernels in plain Rust: the definition that the vector code is tested against.

use super::row::activation;
use super::{Flags, Row, Swap, WeightPairs};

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

pub(super) fn swap_rows<const N: usize>(
    table: &[Row<N>],
    swaps: impl Iterator<Item = Swap>,
    sums: &[Row<N>],
    made: &mut [Row<N>],
    pools: &mut [Row<N>],
) {
    for (swap, made) in swaps.zip(made) {
        let old = sums[usize::from(swap.sum)];
        let (leaving, coming) =
            (&table[usize::from(swap.old_row)].0, &table[usize::from(swap.new_row)].0);
        let new = Row(std::array::from_fn(|at| {
            old.0[at].wrapping_sub(leaving[at]).wrapping_add(coming[at])
        }));
        old.pool(&mut pools[swap.pool], -1);
        new.pool(&mut pools[swap.pool], 1);
        *made = new;
    }
}

pub(super) fn project<const N: usize>(
    sums: &[Row<N>],
    chosen: &[u16; 8],
    onto: &Row<N>,
    products: &mut [i32; 8],
) {
    *products = chosen.map(|index| {
        let terms = sums[usize::from(index)].0.iter().zip(&onto.0);
        terms.fold(0, |total: i32, (&sum, &weight)| {
            total.wrapping_add(i32::from(activation(sum)) * i32::from(weight))
        })
    });
}

pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    sums: &mut [i32; OUT],
) {
    for (&[a, b], pairs) in inputs.as_chunks().0.iter().zip(weights) {
        for (sum, &[for_a, for_b]) in sums.iter_mut().zip(pairs) {
            *sum = sum
                .wrapping_add(i32::from(a) * i32::from(for_a))
                .wrapping_add(i32::from(b) * i32::from(for_b));
        }
    }
}
