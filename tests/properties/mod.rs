//! Property tests that are the same on every run.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

/// Tests a property on `cases` values, or `WUZI_FUZZ_ROUNDS` of them, and shrinks any failure.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let config = ProptestConfig {
        cases: std::env::var("WUZI_FUZZ_ROUNDS").map_or(cases, |text| text.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // Each try runs a process.
        max_shrink_iters: 300,
        ..ProptestConfig::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&values, property) {
        panic!("{failure}");
    }
}
