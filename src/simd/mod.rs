//! Vector kernels. Each has a form for AVX-512, AVX2, NEON and SIMD128, and a portable twin with
//! identical results. The first two are looked for at run time; the others are part of their targets.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

/// A byte of flags for each cell. Those past the board's area are zero.
pub(crate) type Flags = [u8; 512];

/// Each output's weights for two neighbouring inputs.
pub(crate) type WeightPairs<const OUT: usize> = [[i16; 2]; OUT];

/// The best kernels that the processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu(Kernels);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kernels {
    Portable,
    /// AVX2, NEON or SIMD128.
    Vector,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

#[cfg(test)]
thread_local! {
    /// Overrules this thread's [`Cpu::detect`].
    pub(crate) static CHOSEN: std::cell::Cell<Option<Cpu>> = const { std::cell::Cell::new(None) };
}

/// Calls the kernel of this name from the best module that the processor can run.
macro_rules! dispatch {
    ($cpu:ident.$kernel:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the kernels are safe code but for their instruction set, and a `Cpu` names only
        // one that was found.
        unsafe {
            match $cpu.0 {
                Kernels::Avx512 => return avx512::$kernel($($argument),*),
                Kernels::Vector => return avx2::$kernel($($argument),*),
                Kernels::Portable => {}
            }
        }
        // Only a test ever chooses the portable kernels on these two.
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        if !cfg!(test) || $cpu.0 == Kernels::Vector {
            // SAFETY: the kernels are safe code but for their instruction set, which the target has.
            return unsafe { neon::$kernel($($argument),*) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if !cfg!(test) || $cpu.0 == Kernels::Vector {
            return simd128::$kernel($($argument),*);
        }
        portable::$kernel($($argument),*)
    }};
}

impl Cpu {
    pub(crate) fn detect() -> Cpu {
        #[cfg(test)]
        if let Some(chosen) = CHOSEN.get() {
            return chosen;
        }
        Cpu::available().next().expect("the portable kernels run anywhere")
    }

    /// Every set of kernels that the processor can run, the fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Cpu> {
        #[cfg(target_arch = "x86_64")]
        let vector =
            [(Kernels::Avx512, avx512::is_available()), (Kernels::Vector, avx2::is_available())];
        #[cfg(not(target_arch = "x86_64"))]
        let vector =
            [(Kernels::Vector, cfg!(any(target_feature = "neon", target_feature = "simd128")))];
        let found =
            vector.into_iter().filter_map(|(kernels, is_found)| is_found.then_some(kernels));
        found.chain([Kernels::Portable]).map(Cpu)
    }

    /// Runs `work`, compiled for the processor's vector and bit instructions as far as it is
    /// inlined. The `Cpu` that it is given is a constant there, so choosing a kernel costs nothing.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce(Cpu) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as in `dispatch`.
        unsafe {
            match self.0 {
                Kernels::Avx512 => avx512::run(work),
                Kernels::Vector => avx2::run(work),
                Kernels::Portable => work(Cpu(Kernels::Portable)),
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        work(self)
    }

    /// The union of the first `area` flags of each array.
    #[inline(always)]
    pub(crate) fn union_of_flags(self, flags: &[Flags; 2], area: usize) -> [u8; 2] {
        dispatch!(self.union_of_flags(flags, area))
    }

    /// A bit for each of the first `area` flags that meets `mask`.
    #[inline(always)]
    pub(crate) fn find_flags(self, flags: &Flags, area: usize, mask: u8) -> [u64; 8] {
        dispatch!(self.find_flags(flags, area, mask))
    }

    /// The greatest of `keys` below `ceiling`, or `i32::MIN`.
    #[inline(always)]
    pub(crate) fn greatest_below(self, keys: &[[i32; 8]], ceiling: i32) -> i32 {
        dispatch!(self.greatest_below(keys, ceiling))
    }

    /// The dot product of `onto` with each of `rows`, whose entries are first clamped from 0 to
    /// `most`. `N` is a multiple of 16.
    #[inline(always)]
    pub(crate) fn project<const N: usize>(
        self,
        rows: [&[i16; N]; 8],
        most: i16,
        onto: &[i16; N],
    ) -> [i32; 8] {
        dispatch!(self.project(rows, most, onto))
    }

    /// Each product, divided by 2 to the 15th and rounded. `b` holds no `i16::MIN`, and `N` is a
    /// multiple of 16.
    #[inline(always)]
    pub(crate) fn high_products<const N: usize>(self, a: [i16; N], b: &[i16; N]) -> [i16; N] {
        dispatch!(self.high_products(a, b))
    }

    /// `sums` plus a dense layer's products. `OUT` is a multiple of 8.
    #[inline(always)]
    pub(crate) fn dense<const OUT: usize>(
        self,
        inputs: &[i16],
        weights: &[WeightPairs<OUT>],
        sums: [i32; OUT],
    ) -> [i32; OUT] {
        dispatch!(self.dense(inputs, weights, sums))
    }
}

/// The last step of each vector form of [`Cpu::union_of_flags`].
#[inline(always)]
#[allow(dead_code, reason = "some targets have no vector kernels")]
fn union_of_bytes(word: u64) -> u8 {
    [32, 16, 8].iter().fold(word, |bits, shift| bits | bits >> shift) as u8
}

/// The last step of [`Cpu::greatest_below`], for keys less the ceiling. Those that were below it have
/// wrapped around, so they are now the greatest.
#[inline(always)]
#[allow(dead_code, reason = "not every target's kernels work this way")]
fn greatest_of_wrapped<const N: usize>(lanes: [u32; N], ceiling: i32) -> i32 {
    let key = ceiling.wrapping_add_unsigned(lanes.into_iter().fold(0, u32::max));
    if key < ceiling { key } else { i32::MIN }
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
