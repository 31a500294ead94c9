//! The kernels for x86-64 processors with AVX-512, where a cell's channels fit in one vector.

use std::arch::x86_64::*;

use zerocopy::transmute;

pub(super) use super::avx2::greatest_below;
use super::{Cpu, Flags, Kernels, WeightPairs, avx2};

/// VBMI2 rules out the first processors with AVX-512, which slow their clocks for it.
#[inline(always)]
pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vnni")
        && avx2::is_available()
}

#[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vnni,bmi1,bmi2,popcnt")]
pub(super) fn run<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Kernels::Avx512))
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    let mut unions = [0; 2];
    for (union, side) in unions.iter_mut().zip(flags) {
        let mut all = _mm512_setzero_si512();
        for half in side.as_chunks::<256>().0.iter().take(area.div_ceil(256)) {
            for &group in half.as_chunks::<64>().0 {
                all = _mm512_or_si512(all, transmute!(group));
            }
        }
        *union = super::union_of_bytes(_mm512_reduce_or_epi64(all) as u64);
    }
    unions
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn find_flags(flags: &Flags, _area: usize, mask: u8) -> [u64; 8] {
    let mut found = [0; 8];
    for (word, &group) in found.iter_mut().zip(flags.as_chunks::<64>().0) {
        *word = _mm512_test_epi8_mask(transmute!(group), _mm512_set1_epi8(mask as i8));
    }
    found
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn project<const N: usize>(
    rows: [&[i16; N]; 8],
    most: i16,
    onto: &[i16; N],
) -> [i32; 8] {
    if !N.is_multiple_of(32) {
        return avx2::project(rows, most, onto);
    }
    let (zero, most) = (_mm512_setzero_si512(), _mm512_set1_epi16(most));
    let partial = |row: &[i16; N]| {
        let mut total = zero;
        for (&sums, &weights) in row.as_chunks::<32>().0.iter().zip(onto.as_chunks::<32>().0) {
            let units = _mm512_min_epi16(_mm512_max_epi16(transmute!(sums), zero), most);
            total = _mm512_add_epi32(total, _mm512_madd_epi16(units, transmute!(weights)));
        }
        total
    };
    // All eight share the work of adding across lanes: each step merges two rows' partial sums.
    let pair = |at: usize| {
        let (a, b) = (partial(rows[at]), partial(rows[at + 1]));
        _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b))
    };
    let quad = |at: usize| {
        let (a, b) = (pair(at), pair(at + 2));
        _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b))
    };
    let (a, b) = (quad(0), quad(4));
    let pick = |lanes: [i64; 8]| _mm512_permutex2var_epi64(a, transmute!(lanes), b);
    let halves =
        _mm512_add_epi32(pick([0, 1, 8, 9, 2, 3, 10, 11]), pick([4, 5, 12, 13, 6, 7, 14, 15]));
    let [low, high]: [__m256i; 2] = transmute!(halves);
    transmute!(_mm256_add_epi32(low, high))
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    mut sums: [i32; OUT],
) -> [i32; OUT] {
    if !OUT.is_multiple_of(16) {
        return avx2::dense(inputs, weights, sums);
    }
    for (&pair, pairs) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair = _mm512_set1_epi32(transmute!(pair));
        for (sums, &weights) in
            sums.as_chunks_mut::<16>().0.iter_mut().zip(pairs.as_chunks::<16>().0)
        {
            let products = _mm512_madd_epi16(pair, transmute!(weights));
            *sums = transmute!(_mm512_add_epi32(transmute!(*sums), products));
        }
    }
    sums
}

#[inline]
#[target_feature(enable = "avx512bw")]
pub(super) fn high_products<const N: usize>(mut a: [i16; N], b: &[i16; N]) -> [i16; N] {
    if !N.is_multiple_of(32) {
        return avx2::high_products(a, b);
    }
    for (a, &b) in a.as_chunks_mut::<32>().0.iter_mut().zip(b.as_chunks::<32>().0) {
        *a = transmute!(_mm512_mulhrs_epi16(transmute!(*a), transmute!(b)));
    }
    a
}
