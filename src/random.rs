//! Seeded randomness.

use rand::SeedableRng;

/// A named algorithm rather than `StdRng`, whose stream may change with a `rand` upgrade.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A generator that repeats for a seed, and differs on every call without one.
pub(crate) fn generator(seed: Option<u64>) -> Random {
    Random::seed_from_u64(seed.unwrap_or_else(rand::random))
}

/// Scatters the bits of `value` (the SplitMix64 finaliser), for hash keys and derived seeds.
pub(crate) const fn scatter(value: u64) -> u64 {
    let z = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
