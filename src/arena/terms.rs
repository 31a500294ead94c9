//! What the two engines have agreed to play.

use std::fmt;
use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Rule;

/// One of the two engines. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub(crate) const ALL: [Side; 2] = [Side::A, Side::B];

    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        Side::ALL[1 - self.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// How much one engine may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub(crate) time_ms: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) clock_ms: Option<u32>,
}

impl Allowance {
    /// The limit for a move, apart from the clock. With only a node limit it is there to catch a
    /// hang: a minute, plus what the nodes take at a crawl.
    pub(super) fn move_time(self) -> Duration {
        let for_nodes = |nodes: u64| (60_000 + nodes / 10).min(i32::MAX as u64);
        let timed = self.time_ms.or(self.clock_ms).map(u64::from);
        Duration::from_millis(timed.unwrap_or_else(|| for_nodes(self.nodes.unwrap_or(0))))
    }
}

/// All that two games must share to count in one result. Results files store it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) engines: [String; 2],
    #[serde(with = "rule_name")]
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    pub(crate) limits: [Allowance; 2],
    pub(crate) increment_ms: u32,
    pub(crate) margin_ms: u32,
    pub(crate) memory_mb: u32,
    pub(crate) draw_after: Option<usize>,
    /// A digest of the list of openings.
    pub(crate) openings: String,
}

impl Terms {
    /// Fails with the first term that is not the `expected` one.
    pub(super) fn check_same(&self, expected: &Terms) -> anyhow::Result<()> {
        let (found, expected) = (serde_json::to_value(self)?, serde_json::to_value(expected)?);
        for (name, value) in found.as_object().into_iter().flatten() {
            let wanted = &expected[name];
            anyhow::ensure!(value == wanted, "another match, with {name} {value}, not {wanted}");
        }
        Ok(())
    }
}

mod rule_name {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::game::Rule;

    pub(super) fn serialize<S: Serializer>(rule: &Rule, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(rule)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Rule, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}
