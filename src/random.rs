//! Seeded randomness.

use rand::SeedableRng;

use crate::platform;

/// A named algorithm rather than `StdRng`, whose stream may change with a `rand` upgrade.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A generator that repeats for a seed, and differs on every call without one.
pub(crate) fn generator(seed: Option<u64>) -> Random {
    Random::seed_from_u64(seed.unwrap_or_else(platform::entropy))
}

/// Scatters the bits of `value` (the SplitMix64 finaliser), for hash keys and derived seeds.
pub(crate) const fn scatter(value: u64) -> u64 {
    let z = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A hash that exposes damage to stored bytes. Files depend on it, so it must never change.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    let values = words
        .iter()
        .map(|&word| u64::from_le_bytes(word))
        .chain(rest.iter().map(|&byte| byte.into()));
    values.fold(bytes.len() as u64, |sum, value| scatter(sum ^ value))
}
