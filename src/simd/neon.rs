//! The kernels for 64-bit ARM processors. Casts stand in for raw loads, so all is safe code.

use std::arch::aarch64::*;

use zerocopy::transmute;

use super::{Flags, WeightPairs};

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    let mut unions = [0; 2];
    for (union, side) in unions.iter_mut().zip(flags) {
        let mut all = vdupq_n_u8(0);
        for half in side.as_chunks::<256>().0.iter().take(area.div_ceil(256)) {
            for &group in half.as_chunks::<16>().0 {
                all = vorrq_u8(all, transmute!(group));
            }
        }
        let [low, high]: [u64; 2] = transmute!(all);
        *union = super::union_of_bytes(low | high);
    }
    unions
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    // NEON has no movemask, so each lane keeps its own bit and neighbours are added up.
    let (mask, places) = (vdupq_n_u8(mask), transmute!([0x8040_2010_0804_0201_u64; 2]));
    let bits = |group: uint8x16_t| vandq_u8(vtstq_u8(group, mask), places);
    let mut found = [0; 8];
    for (word, &groups) in found.iter_mut().zip(flags.as_chunks::<64>().0).take(area.div_ceil(64)) {
        let [a, b, c, d]: [uint8x16_t; 4] = transmute!(groups);
        let nibbles = vpaddq_u8(vpaddq_u8(bits(a), bits(b)), vpaddq_u8(bits(c), bits(d)));
        *word = transmute!(vget_low_u8(vpaddq_u8(nibbles, nibbles)));
    }
    found
}

#[target_feature(enable = "neon")]
pub(super) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    let (ceiling, least) = (vdupq_n_s32(ceiling), vdupq_n_s32(i32::MIN));
    let eligible = |keys| vbslq_s32(vcltq_s32(keys, ceiling), keys, least);
    let mut best = least;
    for &group in keys {
        let [low, high]: [int32x4_t; 2] = transmute!(group);
        best = vmaxq_s32(best, vmaxq_s32(eligible(low), eligible(high)));
    }
    vmaxvq_s32(best)
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn project<const N: usize>(
    rows: [&[i16; N]; 8],
    most: i16,
    onto: &[i16; N],
) -> [i32; 8] {
    let (zero, most) = (vdupq_n_s16(0), vdupq_n_s16(most));
    let partial = |row: &[i16; N]| {
        let mut total = vdupq_n_s32(0);
        for (&sums, &weights) in row.as_chunks::<8>().0.iter().zip(onto.as_chunks::<8>().0) {
            let units = vminq_s16(vmaxq_s16(transmute!(sums), zero), most);
            total = vmlal_s16(total, vget_low_s16(units), vget_low_s16(transmute!(weights)));
            total = vmlal_high_s16(total, units, transmute!(weights));
        }
        total
    };
    let pair = |at: usize| vpaddq_s32(partial(rows[at]), partial(rows[at + 1]));
    transmute!([vpaddq_s32(pair(0), pair(2)), vpaddq_s32(pair(4), pair(6))])
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    mut sums: [i32; OUT],
) -> [i32; OUT] {
    // The products of even and odd inputs stay apart until the end, so the loop has no shuffle.
    let mut totals = [[0_i32; 2]; OUT];
    let totals = totals.as_chunks_mut::<4>().0;
    for (&pair, pairs) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair = vreinterpretq_s16_s32(vdupq_n_s32(transmute!(pair)));
        for (totals, &weights) in totals.iter_mut().zip(pairs.as_chunks::<4>().0) {
            let [low, high]: [int32x4_t; 2] = transmute!(*totals);
            *totals = transmute!([
                vmlal_s16(low, vget_low_s16(pair), vget_low_s16(transmute!(weights))),
                vmlal_high_s16(high, pair, transmute!(weights)),
            ]);
        }
    }
    for (sums, totals) in sums.as_chunks_mut::<4>().0.iter_mut().zip(totals) {
        let [low, high]: [int32x4_t; 2] = transmute!(*totals);
        *sums = transmute!(vaddq_s32(transmute!(*sums), vpaddq_s32(low, high)));
    }
    sums
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn high_products<const N: usize>(mut a: [i16; N], b: &[i16; N]) -> [i16; N] {
    for (a, &b) in a.as_chunks_mut::<8>().0.iter_mut().zip(b.as_chunks::<8>().0) {
        *a = transmute!(vqrdmulhq_s16(transmute!(*a), transmute!(b)));
    }
    a
}
