//! Questions that take many searches to answer.

pub(crate) mod balance;
pub(crate) mod bench;
pub(crate) mod opening;
pub(crate) mod opening_name;
pub(crate) mod opening_rules;
pub(crate) mod review;
