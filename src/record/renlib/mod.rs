//! RenLib's libraries: a header, and then a tree in depth-first order, with a point byte and a byte
//! of flags for each node.
//!
//! In our tree, a move's label is its parent's `LB`, and its mark is its own `MA`. A comment's title
//! is its first line, and also `N`. A root or a pass has no point, so it gets `LABEL` and `HO`.

mod plain;
mod read;
mod write;

pub(super) use plain::{drops_label, drops_mark};
pub(super) use read::{read, recognises};
pub(super) use write::write;

const SIZE: usize = 15;
const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
/// The oldest libraries have no header, and start with this move.
const CENTRE: u8 = 0x78;
const VERSION: [u8; 2] = [3, 4];

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const IS_EXTENDED: u8 = 0x01;
/// The two bytes of further flags that announce a label.
const HAS_LABEL: [u8; 2] = [0, 1];
/// Parts a comment's title from its body.
const END_OF_TITLE: char = '\x08';

/// The property of the position that RenLib opens a library at.
const START: &str = "START";
const LABEL: &str = "LABEL";
/// The title as it was read, which tells an `N` that only repeats the comment from a person's own.
pub(super) const TITLE: &str = "LIBTITLE";
/// The root's property for the charset that the text was read in.
pub(super) const CHARSET: &str = "LIBCHARSET";

/// Whether a library holds the property, on the node that it belongs to.
pub(super) fn holds(name: &str) -> bool {
    matches!(name, "C" | "GC" | "N" | "HO" | START | LABEL | TITLE)
}
