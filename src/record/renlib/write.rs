//! A record as a library.

use std::io::Write;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use super::*;
use crate::game::Point;
use crate::record::tree::{NodeId, ROOT, Tree, Visit};
use crate::record::{Record, branches, charset, line};

pub(in crate::record) fn write(record: &Record, out: &mut impl Write) -> Result<()> {
    let size = record.game().size();
    ensure!(size == SIZE, "a library's board is {SIZE}x{SIZE}, but this one is {size}x{size}");
    let tree = plain::alternating(&record.tree)?;
    let texts = labelled(&tree).flat_map(|(node, label)| [comment(&tree, node), label]).flatten();
    let foreign = Vec::from_iter(texts.filter(|text| !text.is_ascii()).map(|text| spelt(&text)));
    let read_in = record.tree.texts(ROOT, CHARSET).next();
    let charset =
        charset::choose(&foreign, read_in.and_then(|it| Encoding::for_label(it.as_bytes())));
    let mut header = [SIGNATURE, &VERSION].concat();
    header.resize(HEADER_LENGTH, 0xff);
    out.write_all(&header)?;
    labelled(&tree).try_for_each(|(node, label)| write_node(&tree, node, label, charset, out))
}

/// The nodes in the file's order, each with its label.
fn labelled(tree: &Tree) -> impl Iterator<Item = (NodeId, Option<String>)> {
    // The labels of each node above, for its children.
    let mut above: Vec<Vec<(Point, String)>> = Vec::new();
    tree.walk(ROOT).filter_map(move |visit| {
        let Visit::Enter(node) = visit else {
            above.pop();
            return None;
        };
        let label = match (tree.played(node).and_then(|played| played.point), above.last_mut()) {
            (Some(point), Some(labels)) => {
                labels.iter().position(|(at, _)| *at == point).map(|at| labels.swap_remove(at).1)
            }
            _ => tree.texts(node, LABEL).next(),
        };
        above.push(branches::labels(tree, node));
        Some((node, label.filter(|label| !label.is_empty())))
    })
}

fn write_node(
    tree: &Tree,
    node: NodeId,
    label: Option<String>,
    charset: &'static Encoding,
    out: &mut impl Write,
) -> Result<()> {
    let (point, comment) = (tree.played(node).and_then(|played| played.point), comment(tree, node));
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
        let bytes = charset::encode(&spelt(&text), charset);
        out.write_all(&bytes)?;
        out.write_all(&[0, 0][bytes.len() % 2..])?;
    }
    Ok(())
}

fn spelt(text: &str) -> String {
    text.replace('\0', "").replace('\n', "\r\n")
}

/// The title, if there is one, and then the body.
fn comment(tree: &Tree, node: NodeId) -> Option<String> {
    let texts = || tree.texts(node, "GC").chain(tree.texts(node, "C"));
    let mut text = None;
    texts().for_each(|part| line::append(&mut text, &part));
    let (name, text) = (tree.texts(node, "N").next().unwrap_or_default(), text.unwrap_or_default());
    let title = name.trim().replace(char::is_control, " ");
    let (title, body) = match text.split_once('\n').unwrap_or((&text, "")) {
        (first, rest) if first.replace(char::is_control, " ") == title => (&*title, rest),
        // The title has been edited out of the comment.
        _ if tree.texts(node, TITLE).any(|read| read == name) => ("", &*text),
        _ => (&*title, &*text),
    };
    match body {
        "" => (!title.is_empty()).then(|| title.to_owned()),
        body => Some(format!("{title}{END_OF_TITLE}{body}")),
    }
}
