//! The Smart Game Format.

mod names;
mod read;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use syntax::recognises;
pub(crate) use write::write;
