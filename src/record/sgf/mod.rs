//! The Smart Game Format.

mod charsets;
mod names;
mod read;
mod syntax;
mod write;

pub(super) use charsets::decode;
pub(super) use names::is_stored_name;
pub(super) use read::{read, read_move, read_rule};
pub(super) use syntax::recognises;
pub(super) use write::write;
