//! The kernels for WebAssembly with SIMD128. Casts stand in for raw loads, so all is safe code.

use std::arch::wasm32::*;
use std::hint::black_box;

use zerocopy::transmute;

use super::{Flags, WeightPairs};

#[inline(always)]
pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    let mut unions = [0; 2];
    for (union, side) in unions.iter_mut().zip(flags) {
        let mut all = u8x16_splat(0);
        for half in side.as_chunks::<256>().0.iter().take(area.div_ceil(256)) {
            for &group in half.as_chunks::<16>().0 {
                all = v128_or(all, transmute!(group));
            }
        }
        *union = super::union_of_bytes(u64x2_extract_lane::<0>(all) | u64x2_extract_lane::<1>(all));
    }
    unions
}

#[inline(always)]
pub(super) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    let (mask, zero) = (u8x16_splat(mask), u8x16_splat(0));
    let missing = |group| u64::from(u8x16_bitmask(u8x16_eq(v128_and(group, mask), zero)));
    let mut found = [[0; 4]; 2];
    for (words, half) in found.iter_mut().zip(flags.as_chunks::<256>().0).take(area.div_ceil(256)) {
        for (word, &groups) in words.iter_mut().zip(half.as_chunks::<64>().0) {
            let [a, b, c, d]: [v128; 4] = transmute!(groups);
            *word = !(missing(a) | missing(b) << 16 | missing(c) << 32 | missing(d) << 48);
        }
    }
    transmute!(found)
}

pub(super) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    let (shift, mut best) = (i32x4_splat(ceiling), u32x4_splat(0));
    for &group in keys {
        let [low, high]: [v128; 2] = transmute!(group);
        best = u32x4_max(best, u32x4_max(i32x4_sub(low, shift), i32x4_sub(high, shift)));
    }
    super::greatest_of_wrapped::<4>(transmute!(best), ceiling)
}

#[inline(always)]
pub(super) fn project<const N: usize>(
    rows: [&[i16; N]; 8],
    most: i16,
    onto: &[i16; N],
) -> [i32; 8] {
    let (zero, most) = (i16x8_splat(0), i16x8_splat(most));
    let partial = |row: &[i16; N]| {
        let mut total = zero;
        for (&sums, &weights) in row.as_chunks::<8>().0.iter().zip(onto.as_chunks::<8>().0) {
            let units = i16x8_min(i16x8_max(transmute!(sums), zero), most);
            total = i32x4_add(total, i32x4_dot_i16x8(units, transmute!(weights)));
        }
        total
    };
    // Rows are interleaved as they are added across lanes, by shuffles that every processor has.
    let mut pairs = [zero; 4];
    // A hidden count keeps the loop rolled. Otherwise V8 loads every row first, and spills them.
    for at in 0..black_box(4) {
        let (a, b) = (partial(rows[2 * at % 8]), partial(rows[2 * at % 8 + 1]));
        pairs[at % 4] =
            i32x4_add(i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
    }
    let join = |a, b| i32x4_add(i64x2_shuffle::<0, 2>(a, b), i64x2_shuffle::<1, 3>(a, b));
    transmute!([join(pairs[0], pairs[1]), join(pairs[2], pairs[3])])
}

#[inline(always)]
pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    mut sums: [i32; OUT],
) -> [i32; OUT] {
    for (&pair, pairs) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair = i32x4_splat(transmute!(pair));
        for (sums, &weights) in sums.as_chunks_mut::<4>().0.iter_mut().zip(pairs.as_chunks::<4>().0)
        {
            let products = i32x4_dot_i16x8(pair, transmute!(weights));
            *sums = transmute!(i32x4_add(transmute!(*sums), products));
        }
    }
    sums
}

#[inline(always)]
pub(super) fn high_products<const N: usize>(mut a: [i16; N], b: &[i16; N]) -> [i16; N] {
    for (a, &b) in a.as_chunks_mut::<8>().0.iter_mut().zip(b.as_chunks::<8>().0) {
        *a = transmute!(i16x8_q15mulr_sat(transmute!(*a), transmute!(b)));
    }
    a
}
