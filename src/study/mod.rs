//! Questions that take many searches to answer.

pub(crate) mod opening;
