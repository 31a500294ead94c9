//! A record as SGF.

use std::io::Write;

use anyhow::Result;

use crate::record::Record;
use crate::record::line::letter;
use crate::record::tree::{Move, NodeId, ROOT, Tree, Visit, letters};

const MOVES_PER_LINE: usize = 12;

/// One game, in UTF-8, ending in a newline. Several may be appended to one file.
pub(in crate::record) fn write(record: &Record, out: &mut impl Write) -> Result<()> {
    let (tree, game) = (&record.tree, record.game());
    write!(out, "(;FF[4]GM[4]CA[UTF-8]SZ[{}]", game.size())?;
    if !tree.has(ROOT, "RU") {
        write!(out, "RU[{}]", game.rule())?;
    }
    write_properties(tree, ROOT, out)?;
    // The nodes since the last fork.
    let mut count = 0;
    for visit in tree.walk(ROOT).skip(1) {
        match visit {
            Visit::Enter(node) => {
                if tree.has_siblings(node) {
                    out.write_all(b"\n(")?;
                    count = 0;
                } else if count % MOVES_PER_LINE == 0 || tree.has(node, "C") {
                    out.write_all(b"\n")?;
                }
                count += 1;
                out.write_all(b";")?;
                // A `PL` after the move would speak of the next one.
                let is_move_last = tree.has(node, "PL");
                if is_move_last {
                    write_properties(tree, node, out)?;
                }
                if let Some(Move { color, point }) = tree.played(node) {
                    write!(out, "{}[{}]", letter(color), point.map(letters).unwrap_or_default())?;
                }
                if !is_move_last {
                    write_properties(tree, node, out)?;
                }
            }
            Visit::Leave(node) if tree.has_siblings(node) => out.write_all(b")")?,
            Visit::Leave(_) => {}
        }
    }
    Ok(out.write_all(b")\n")?)
}

/// A node may name each property only once.
fn write_properties(tree: &Tree, node: NodeId, out: &mut impl Write) -> Result<()> {
    for same in tree.sorted_properties(node).chunk_by(|a, b| a.name == b.name) {
        out.write_all(same[0].name.as_bytes())?;
        same.iter().try_for_each(|property| out.write_all(property.written.as_bytes()))?;
    }
    Ok(())
}
