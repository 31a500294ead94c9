//! What the engines have agreed to play.

use std::fmt;
use std::io;
use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::schedule::{Schedule, System};
use crate::game::Rule;

/// The work of rating them grows with the fourth power of this.
const MAX_ENGINES: usize = 64;

/// One of the two engines in a game. `!side` is the other.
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
    pub(crate) engines: Vec<String>,
    /// None in a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) system: Option<System>,
    #[serde(with = "rule_name")]
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    pub(crate) limits: [Allowance; 2],
    pub(crate) increment_ms: u32,
    pub(crate) margin_ms: u32,
    pub(crate) memory_mb: u32,
    pub(crate) draw_after: Option<usize>,
    /// A digest of the list of openings, or [`MADE`](super::openings::MADE).
    pub(crate) openings: String,
}

impl Terms {
    pub(crate) fn check_engines(&self) -> anyhow::Result<()> {
        let count = self.engines.len();
        anyhow::ensure!(self.system.is_some() || count == 2, "a match has 2 engines, not {count}");
        anyhow::ensure!(
            (2..=MAX_ENGINES).contains(&count),
            "a tournament has 2 to {MAX_ENGINES} engines, not {count}"
        );
        Ok(())
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.system.unwrap_or(System::RoundRobin))
    }

    /// In a tournament, the numbers from 1 of the engines that are A and B in game `number`.
    pub(super) fn players(&self, number: u32) -> Option<[usize; 2]> {
        self.system.map(|_| self.schedule().pairing(number).map(|engine| engine + 1))
    }

    /// The place in the list of the engine that has `side` in game `number`.
    pub(super) fn engine(&self, number: u32, side: Side) -> usize {
        self.schedule().pairing(number)[side.index()]
    }

    /// What the engine at this place is called in messages.
    pub(super) fn label(&self, engine: usize) -> String {
        match self.system {
            Some(_) => format!("engine {}", engine + 1),
            None => Side::ALL[engine].to_string(),
        }
    }

    pub(super) fn launch_error(&self, engine: usize, error: io::Error) -> anyhow::Error {
        anyhow::anyhow!("cannot launch {}, {}: {error}", self.label(engine), self.engines[engine])
    }

    /// `match` or `tournament`.
    pub(crate) fn kind(&self) -> &'static str {
        if self.system.is_some() { "tournament" } else { "match" }
    }

    /// Fails with the first term that is not the `expected` one.
    pub(super) fn check_same(&self, expected: &Terms) -> anyhow::Result<()> {
        let kind = self.kind();
        anyhow::ensure!(kind == expected.kind(), "a {kind}, not a {}", expected.kind());
        let (found, expected) = (serde_json::to_value(self)?, serde_json::to_value(expected)?);
        for (name, value) in found.as_object().into_iter().flatten() {
            let wanted = &expected[name];
            anyhow::ensure!(value == wanted, "another {kind}, with {name} {value}, not {wanted}");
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
