//! Questions that take many searches to answer.

#[cfg(feature = "cli")]
pub(crate) mod balance;
#[cfg(any(test, feature = "cli"))]
pub(crate) mod bench;
#[cfg(feature = "cli")]
pub(crate) mod opening;
pub(crate) mod opening_name;
pub(crate) mod opening_rules;
pub(crate) mod review;
