//! The Smart Game Format.

mod names;
mod read;
mod syntax;
mod write;

pub(super) use names::is_stored_name;
pub(super) use read::{read, read_move};
pub(super) use syntax::recognises;
pub(super) use write::write;
