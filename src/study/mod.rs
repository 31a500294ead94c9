//! What is asked about a game beyond its next move.

#[cfg(feature = "cli")]
pub(crate) mod balance;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod bench;
#[cfg(feature = "cli")]
pub(crate) mod opening;
pub(crate) mod opening_name;
pub(crate) mod opening_rules;
pub(crate) mod review;
pub(crate) mod tags;
