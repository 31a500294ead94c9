//! The kernels for x86-64 processors with AVX2. Casts stand in for raw loads, so all is safe code.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Flags;

#[inline(always)]
pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2")]
pub(super) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    let mut unions = [0; 2];
    for (union, side) in unions.iter_mut().zip(flags) {
        let mut all = _mm256_setzero_si256();
        for half in side.as_chunks::<256>().0.iter().take(area.div_ceil(256)) {
            for &group in half.as_chunks::<32>().0 {
                all = _mm256_or_si256(all, cast(group));
            }
        }
        let [a, b, c, d]: [u64; 4] = cast(all);
        *union = [32, 16, 8].iter().fold(a | b | c | d, |bits, shift| bits | bits >> shift) as u8;
    }
    unions
}

#[target_feature(enable = "avx2")]
pub(super) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    let mask = _mm256_set1_epi8(mask as i8);
    let mut found = [[0_u32; 8]; 2];
    for (words, half) in found.iter_mut().zip(flags.as_chunks::<256>().0).take(area.div_ceil(256)) {
        for (word, &group) in words.iter_mut().zip(half.as_chunks::<32>().0) {
            let missing =
                _mm256_cmpeq_epi8(_mm256_and_si256(cast(group), mask), _mm256_setzero_si256());
            *word = !_mm256_movemask_epi8(missing) as u32;
        }
    }
    cast(found)
}

#[target_feature(enable = "avx2")]
pub(super) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    let (ceiling, least) = (_mm256_set1_epi32(ceiling), _mm256_set1_epi32(i32::MIN));
    let mut best = least;
    for &group in keys {
        let eligible = _mm256_cmpgt_epi32(ceiling, cast(group));
        best = _mm256_max_epi32(best, _mm256_blendv_epi8(least, cast(group), eligible));
    }
    cast::<_, [i32; 8]>(best).into_iter().fold(i32::MIN, i32::max)
}
