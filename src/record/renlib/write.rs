//! A record as a library, with its text in UTF-8.

use std::io::Write;

use anyhow::{Result, ensure};

use super::*;
use crate::game::Point;
use crate::record::tree::{NodeId, ROOT, Tree, Visit};
use crate::record::{Record, branches, line};

pub(in crate::record) fn write(record: &Record, out: &mut impl Write) -> Result<()> {
    let size = record.game().size();
    ensure!(size == SIZE, "a library's board is {SIZE}x{SIZE}, but this one is {size}x{size}");
    let tree = plain::alternating(&record.tree)?;
    let mut header = [SIGNATURE, &VERSION].concat();
    header.resize(HEADER_LENGTH, 0xff);
    out.write_all(&header)?;
    // The labels of each node above, for its children.
    let mut above: Vec<Vec<(Point, String)>> = Vec::new();
    for visit in tree.walk(ROOT) {
        let Visit::Enter(node) = visit else {
            above.pop();
            continue;
        };
        let point = tree.played(node).and_then(|played| played.point);
        let label = match (point, above.last_mut()) {
            (Some(point), Some(labels)) => {
                labels.iter().position(|(at, _)| *at == point).map(|at| labels.swap_remove(at).1)
            }
            _ => tree.texts(node, LABEL).next(),
        };
        write_node(&tree, node, point, label.filter(|label| !label.is_empty()), out)?;
        above.push(branches::labels(&tree, node));
    }
    Ok(())
}

fn write_node(
    tree: &Tree,
    node: NodeId,
    point: Option<Point>,
    label: Option<String>,
    out: &mut impl Write,
) -> Result<()> {
    let comment = comment(tree, node)?;
    let is_marked = tree.texts(node, "MA").any(|value| !drops_mark(tree, node, &value));
    let flags = [
        (HAS_SIBLING, tree.next_sibling(node).is_some()),
        (IS_LEAF, tree.first_child(node).is_none()),
        (IS_MARKED, is_marked || tree.has(node, "HO")),
        (HAS_COMMENT, comment.is_some()),
        (IS_START, tree.has(node, START)),
        (IS_EXTENDED, label.is_some()),
    ];
    let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
    out.write_all(&[point.map_or(0, |point| 16 * point.y() + point.x() + 1), flags])?;
    if label.is_some() {
        out.write_all(&HAS_LABEL)?;
    }
    for text in comment.into_iter().chain(label) {
        let text = text.replace('\0', "").replace('\n', "\r\n");
        out.write_all(text.as_bytes())?;
        out.write_all(&[0, 0][text.len() % 2..])?;
    }
    Ok(())
}

/// The title, if there is one, and then the body.
fn comment(tree: &Tree, node: NodeId) -> Result<Option<String>> {
    let texts = || tree.texts(node, "GC").chain(tree.texts(node, "C"));
    let mut text = None;
    texts().for_each(|part| line::append(&mut text, &part));
    let title = tree.texts(node, "N").next().unwrap_or_default();
    let (title, text) = (title.trim().replace(char::is_control, " "), text.unwrap_or_default());
    let body = text.strip_prefix(&title).filter(|rest| rest.is_empty() || rest.starts_with('\n'));
    Ok(match body.map_or(&*text, |body| body.strip_prefix('\n').unwrap_or(body)) {
        "" => Some(title).filter(|title| !title.is_empty()),
        body => Some(format!("{title}{END_OF_TITLE}{body}")),
    })
}
