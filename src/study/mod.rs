//! What is asked about a game beyond its next move.

#[cfg(feature = "cli")]
pub(crate) mod balance;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod bench;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod opening;
pub(crate) mod opening_name;
pub(crate) mod opening_rules;
pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod tags;
