//! Vector kernels. Each picks AVX2 at run time, and has a portable twin with identical results.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod row;

pub(crate) use row::{ACTIVATION_ONE, Row, Swap, WeightPairs};

/// A byte of flags for each cell. Those past the board's area are zero.
pub(crate) type Flags = [u8; 512];

/// Calls the kernel of this name from the best module that the processor can run.
macro_rules! dispatch {
    ($kernel:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if avx2::is_available() {
            // SAFETY: the kernels are safe code but for their instruction set, which was just found.
            return unsafe { avx2::$kernel($($argument),*) };
        }
        portable::$kernel($($argument),*)
    }};
}

/// Runs `work`, compiled for the processor's vector and bit instructions as far as it is inlined.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(accelerated(work))
}

/// The union of the first `area` flags of each array.
#[inline]
pub(crate) fn union_of_flags(flags: &[Flags; 2], area: usize) -> [u8; 2] {
    dispatch!(union_of_flags(flags, area))
}

/// A bit for each of the first `area` flags that meets `mask`.
#[inline]
pub(crate) fn find_flags(flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
    dispatch!(find_flags(flags, area, mask))
}

/// The greatest of `keys` below `ceiling`, or `i32::MIN`.
#[inline]
pub(crate) fn greatest_below(keys: &[[i32; 8]], ceiling: i32) -> i32 {
    dispatch!(greatest_below(keys, ceiling))
}

/// Writes the sum that each swap makes to `made`, and moves its pool from the old sum's
/// activations to the new one's.
#[inline(always)]
pub(crate) fn swap_rows<const N: usize>(
    table: &[Row<N>],
    swaps: impl Iterator<Item = Swap>,
    sums: &[Row<N>],
    made: &mut [Row<N>],
    pools: &mut [Row<N>],
) {
    dispatch!(swap_rows(table, swaps, sums, made, pools))
}

/// Sets each product to the dot product of `onto` and the activations of a chosen sum.
#[inline(always)]
pub(crate) fn project<const N: usize>(
    sums: &[Row<N>],
    chosen: &[u16; 8],
    onto: &Row<N>,
    products: &mut [i32; 8],
) {
    dispatch!(project(sums, chosen, onto, products))
}

/// Adds a dense layer's products to `sums`.
#[inline(always)]
pub(crate) fn dense<const OUT: usize>(
    inputs: &[i16],
    weights: &[WeightPairs<OUT>],
    sums: &mut [i32; OUT],
) {
    dispatch!(dense(inputs, weights, sums))
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
mod tests;
