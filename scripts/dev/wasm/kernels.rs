//! The tests of `src/simd`, without the cost of compiling the engine around them.
//! WebAssembly prints nothing, so a failure is a trap whose stack names the test.

#![cfg(test)]

#[allow(dead_code, reason = "the engine calls the rest")]
#[path = "../../../src/simd/mod.rs"]
mod simd;

mod game {
    pub(crate) mod samples {
        use proptest::prelude::*;
        use proptest::test_runner::{TestCaseResult, TestRunner};

        pub(crate) fn for_all<S: Strategy>(
            cases: u32,
            values: S,
            property: impl Fn(S::Value) -> TestCaseResult,
        ) {
            TestRunner::new(ProptestConfig::with_cases(cases)).run(&values, property).unwrap();
        }
    }
}
