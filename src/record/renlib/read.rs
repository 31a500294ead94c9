//! From a library's bytes to a tree.

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use super::*;
use crate::game::{Color, Point, Rule};
use crate::record::branches::add_comment;
use crate::record::draft::{Draft, Given};
use crate::record::text::normalise;
use crate::record::tree::{Move, NodeId, ROOT, Tree, letters};
use crate::record::{RecordError, charset};

/// A node as the file has it.
#[derive(Clone, Copy)]
struct Stored<'a> {
    /// Where in the file it starts.
    offset: usize,
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl Stored<'_> {
    fn point(self) -> Option<Point> {
        Point::on_board(i64::from(self.point % 16) - 1, i64::from(self.point / 16), SIZE)
    }

    fn has_old_comment(self) -> bool {
        self.flags & (HAS_COMMENT | HAS_OLD_COMMENT) == HAS_OLD_COMMENT
    }
}

/// Without a header, a file must be nodes from end to end.
pub(in crate::record) fn recognises(bytes: &[u8]) -> bool {
    let is_node = |node: Stored| node.point().is_some() || node.point == 0;
    bytes.starts_with(SIGNATURE)
        || matches!(bytes, [CENTRE, flags, ..] if flags & (HAS_SIBLING | IS_NO_MOVE) == 0)
            && bytes.contains(&0)
            && stored_nodes(bytes, 0).all(|node| node.is_ok_and(is_node))
}

pub(in crate::record) fn read(bytes: &[u8], given: Given) -> Result<Draft> {
    let start = if bytes.starts_with(SIGNATURE) { HEADER_LENGTH } else { 0 };
    ensure!(bytes.len() >= start, "the library ends inside its header");
    if let Some(&[major, minor, ..]) = bytes.strip_prefix(SIGNATURE) {
        ensure!(
            major <= VERSION[0],
            "the library has version {major}.{minor}, but this wuzi reads 3"
        );
    }
    let mut texts = stored_nodes(bytes, start)
        .flatten()
        .flat_map(|node| [if node.has_old_comment() { &[] } else { node.comment }, node.label]);
    let (mut draft, charset) = (Draft::default(), charset::detect(texts.clone()));
    if !texts.all(<[u8]>::is_ascii) {
        draft.describe(CHARSET, charset.name())?;
    }
    let mut builder = Builder {
        draft,
        charset,
        start,
        has_left_trunk: false,
        is_unfinished: false,
        parent: Some(ROOT),
        forks: Vec::new(),
    };
    for node in stored_nodes(bytes, start) {
        let node =
            node.map_err(|offset| anyhow::anyhow!("byte {offset}: the file ends inside a node"))?;
        builder.add(node).with_context(|| format!("byte {}", node.offset))?;
        given.admit(&builder.draft.tree)?;
    }
    let Builder { mut draft, is_unfinished, .. } = builder;
    if is_unfinished {
        let doubt = "the library ends before its last branches, so it may have been cut short";
        draft.add_warning(RecordError::coded("cut_short", doubt, &[]));
    }
    (draft.size, draft.rule, draft.is_library) = (Some(SIZE), Some(Rule::Renju), true);
    Ok(draft)
}

/// Each node, or the offset of one that is cut short. Real files may end with a stray byte.
fn stored_nodes(
    bytes: &[u8],
    start: usize,
) -> impl Iterator<Item = Result<Stored<'_>, usize>> + Clone {
    let mut rest = &bytes[start..];
    std::iter::from_fn(move || {
        let offset = bytes.len() - rest.len();
        let (&[point, flags], after) = std::mem::take(&mut rest).split_first_chunk()?;
        let Some(([comment, label], after)) = texts(flags, after) else { return Some(Err(offset)) };
        rest = after;
        Some(Ok(Stored { offset, point, flags, comment, label }))
    })
}

/// The comment and the label that `flags` announce, and the bytes after them.
fn texts(flags: u8, mut rest: &[u8]) -> Option<([&[u8]; 2], &[u8])> {
    let extension = if flags & IS_EXTENDED == 0 { &[0, 0] } else { rest.split_off(..2)? };
    let mut text = |ends: fn(u8) -> bool| {
        let length = rest.iter().position(|&byte| ends(byte))?;
        let text = &rest[..length + usize::from(rest[length] != 0)];
        rest = rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
        Some(text)
    };
    let comment = match flags & (HAS_COMMENT | HAS_OLD_COMMENT) {
        0 => &[],
        HAS_OLD_COMMENT => text(|byte| byte == 0 || !byte.is_ascii())?,
        _ => text(|byte| byte == 0)?,
    };
    let label = if extension[1] & HAS_LABEL[1] == 0 { &[] } else { text(|byte| byte == 0)? };
    Some(([comment, label], rest))
}

struct Builder {
    draft: Draft,
    charset: &'static Encoding,
    /// The parent of the next node; none once the tree is complete.
    parent: Option<NodeId>,
    /// The nodes that have another child to come, and whether it must. An extracted branch keeps
    /// the flags of its trunk, which announce siblings that were left behind.
    forks: Vec<(NodeId, bool)>,
    /// The offset of the first node.
    start: usize,
    has_left_trunk: bool,
    /// Whether the file cannot end here.
    is_unfinished: bool,
}

impl Builder {
    fn add(&mut self, stored: Stored) -> Result<()> {
        let Stored { offset, flags, .. } = stored;
        let parent = self.parent.context("the tree has ended, but the file goes on")?;
        let point = stored.point();
        ensure!(point.is_some() || stored.point == 0, "{:#04x} is not a point", stored.point);
        let tree = &mut self.draft.tree;
        let is_label = flags & IS_NO_MOVE != 0 && point.is_some();
        let node = if is_label || offset == self.start && point.is_none() {
            parent
        } else {
            let color = tree.played(parent).map_or(Color::Black, |last| !last.color);
            tree.add_child(parent, Some(Move { color, point }))?
        };
        annotate(tree, stored, [parent, node], point, self.charset)?;
        if is_label && flags & IS_LEAF == 0 {
            let doubt = "byte {}: moves follow a label, which was not played";
            self.draft.add_warning(RecordError::coded("moves_after_label", doubt, &[&offset]));
        }
        self.has_left_trunk |= flags & IS_LEAF != 0;
        if flags & HAS_SIBLING != 0 {
            self.forks.push((parent, self.has_left_trunk));
        }
        (self.parent, self.is_unfinished) = match flags & IS_LEAF {
            0 => (Some(node), self.has_left_trunk && !self.forks.is_empty()),
            _ => self.forks.pop().map_or((None, false), |(fork, must)| (Some(fork), must)),
        };
        Ok(())
    }
}

fn annotate(
    tree: &mut Tree,
    stored: Stored,
    [parent, node]: [NodeId; 2],
    point: Option<Point>,
    charset: &'static Encoding,
) -> Result<()> {
    if !stored.comment.is_empty() {
        let comment = normalise(match stored.has_old_comment() {
            true => stored.comment.iter().map(old_character).collect(),
            false => charset::decode(stored.comment, charset),
        });
        let (title, body) = comment.split_once(END_OF_TITLE).unwrap_or((&comment, ""));
        if !title.trim().is_empty() && !tree.has(node, "N") {
            tree.add_text(node, "N", title.trim())?;
            tree.add_text(node, TITLE, title.trim())?;
        }
        add_comment(tree, node, &format!("{}\n{body}", title.trim()))?;
    }
    if !stored.label.is_empty() {
        let label = normalise(charset::decode(stored.label, charset));
        match point {
            Some(point) => tree.add_text(parent, "LB", &(letters(point) + ":" + &label))?,
            None => tree.add_text(node, LABEL, &label)?,
        }
    }
    match point {
        _ if stored.flags & IS_MARKED == 0 => {}
        Some(point) => tree.add_text(node, "MA", &letters(point))?,
        None => tree.add_text(node, "HO", "1")?,
    }
    if stored.flags & IS_START != 0 {
        tree.add_text(node, START, "")?;
    }
    Ok(())
}

/// An old comment is in Sweden's seven-bit code. The eighth bit marks its last character.
fn old_character(byte: &u8) -> char {
    let plain = char::from(byte & 0x7f);
    "[\\]{|}".find(plain).and_then(|index| "ÄÖÅäöå".chars().nth(index)).unwrap_or(plain)
}
