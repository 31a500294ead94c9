//! Checking a proof within limits.

use std::time::Duration;

use super::budget::is_past;
use crate::platform::Instant;
use crate::proof::{Proof, Verdict, check};
use crate::search::Limits;

impl Proof {
    /// The time for a check that has been given no limit: ten minutes.
    pub(crate) const DEFAULT_TIME_MS: u64 = 600_000;

    /// Plays the proof out against every legal defence.
    ///
    /// The `time`, `nodes` and `stop` of `limits` apply, and are looked at every few thousand
    /// positions. A short proof can take years to play out, so the default is ten minutes.
    ///
    /// ```
    /// use wuzi::Limits;
    /// use wuzi::solve::{Proof, Verdict};
    ///
    /// let proof = Proof::from_json(
    ///     r#"{"version": 1, "size": 15, "rule": "freestyle", "black": [], "white": [],
    ///         "to_move": "black", "result": "win", "nodes": [{"move": "h8"}]}"#,
    /// )?;
    /// let Verdict::Invalid(hole) = proof.verify(&Limits::nodes(1_000_000)) else { panic!() };
    /// assert_eq!(hole.to_string(), "after h8, the defence a1 has no answer");
    /// # Ok::<(), wuzi::solve::Error>(())
    /// ```
    pub fn verify(&self, limits: &Limits) -> Verdict {
        let default = limits.nodes.is_none().then(|| Duration::from_millis(Proof::DEFAULT_TIME_MS));
        self.verify_aloud(&Limits { time: limits.time.or(default), ..limits.clone() }, &|_| {}).0
    }

    /// The verdict, and the number of positions played through, which `progress` is told as it grows.
    /// This has no default limit.
    pub(crate) fn verify_aloud(&self, limits: &Limits, progress: &dyn Fn(u64)) -> (Verdict, u64) {
        let started = limits.started.unwrap_or_else(Instant::now);
        check(self, &|positions| {
            progress(positions);
            is_past(limits, started, positions)
        })
    }
}
