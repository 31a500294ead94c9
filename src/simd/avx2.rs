//! The kernels for x86-64 processors with AVX2. Casts stand in for raw loads, so all is safe code.

use std::arch::x86_64::*;

use zerocopy::transmute;

use super::{Cpu, Flags, Kernels, WeightPairs};

#[inline(always)]
pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Kernels::Vector))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    let mut unions = [0; 2];
    for (union, side) in unions.iter_mut().zip(flags) {
        let mut all = _mm256_setzero_si256();
        for half in side.as_chunks::<256>().0.iter().take(area.div_ceil(256)) {
            for &group in half.as_chunks::<32>().0 {
                all = _mm256_or_si256(all, transmute!(group));
            }
        }
        let [a, b, c, d]: [u64; 4] = transmute!(all);
        *union = super::union_of_bytes(a | b | c | d);
    }
    unions
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    let mask = _mm256_set1_epi8(mask as i8);
    let mut found = [[0_u32; 8]; 2];
    for (words, half) in found.iter_mut().zip(flags.as_chunks::<256>().0).take(area.div_ceil(256)) {
        for (word, &group) in words.iter_mut().zip(half.as_chunks::<32>().0) {
            let missing = _mm256_cmpeq_epi8(
                _mm256_and_si256(transmute!(group), mask),
                _mm256_setzero_si256(),
            );
            *word = !_mm256_movemask_epi8(missing) as u32;
        }
    }
    transmute!(found)
}

#[target_feature(enable = "avx2")]
pub(super) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    let (shift, mut best) = (_mm256_set1_epi32(ceiling), _mm256_setzero_si256());
    for &group in keys {
        best = _mm256_max_epu32(best, _mm256_sub_epi32(transmute!(group), shift));
    }
    super::greatest_of_wrapped::<8>(transmute!(best), ceiling)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn project<const N: usize>(
    rows: [&[i16; N]; 8],
    most: i16,
    onto: &[i16; N],
) -> [i32; 8] {
    let (zero, most) = (_mm256_setzero_si256(), _mm256_set1_epi16(most));
    let partial = |row: &[i16; N]| {
        let mut total = zero;
        for (&sums, &weights) in row.as_chunks::<16>().0.iter().zip(onto.as_chunks::<16>().0) {
            let units = _mm256_min_epi16(_mm256_max_epi16(transmute!(sums), zero), most);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(units, transmute!(weights)));
        }
        total
    };
    // All eight share the work of adding across lanes.
    let pair = |at: usize| _mm256_hadd_epi32(partial(rows[at]), partial(rows[at + 1]));
    let (first, second) =
        (_mm256_hadd_epi32(pair(0), pair(2)), _mm256_hadd_epi32(pair(4), pair(6)));
    let crossed = _mm256_permute2x128_si256::<0x21>(first, second);
    transmute!(_mm256_add_epi32(_mm256_blend_epi32::<0xf0>(first, second), crossed))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    mut sums: [i32; OUT],
) -> [i32; OUT] {
    for (&pair, pairs) in inputs.as_chunks::<2>().0.iter().zip(weights) {
        let pair = _mm256_set1_epi32(transmute!(pair));
        for (sums, &weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(pairs.as_chunks::<8>().0)
        {
            let products = _mm256_madd_epi16(pair, transmute!(weights));
            *sums = transmute!(_mm256_add_epi32(transmute!(*sums), products));
        }
    }
    sums
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn high_products<const N: usize>(mut a: [i16; N], b: &[i16; N]) -> [i16; N] {
    for (a, &b) in a.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks::<16>().0) {
        *a = transmute!(_mm256_mulhrs_epi16(transmute!(*a), transmute!(b)));
    }
    a
}
