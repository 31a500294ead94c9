//! A tree in JSON: a flat list of nodes, so that no reader needs a deep stack.

use std::fmt;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::color;
use super::whole::Whole;
use crate::game::{MAX_SIZE, Point};
use crate::record::draft::MAX_STEPS;
use crate::record::tree::{Move, NodeId, Property, ROOT, Tree, bracketed, unescape};
use crate::record::{excerpt, sgf};

pub(super) struct StoredTree(pub(super) Tree);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredNode {
    parent: Option<Whole<usize>>,
    color: Option<String>,
    #[serde(rename = "move")]
    point: Option<(Whole<u8>, Whole<u8>)>,
    #[serde(default)]
    properties: Properties,
}

#[derive(Default)]
struct Properties(Vec<(String, Values)>);

/// A list of strings, kept as SGF writes it.
#[derive(Default)]
struct Values(String);

/// The tree so far, and for each node of the list its id and whether it is on the main line.
#[derive(Default)]
struct Builder {
    tree: Tree,
    nodes: Vec<(NodeId, bool)>,
}

impl Builder {
    fn add(&mut self, stored: StoredNode) -> Result<()> {
        let point = stored.point.map(|(x, y)| Point::new(x.0, y.0));
        let fits = |point: Point| point.has_letters();
        ensure!(point.is_none_or(fits), "its move is off every board");
        ensure!(point.is_none() || stored.color.is_some(), "its move has no color");
        let played = stored.color.map(|name| anyhow::Ok(Move { color: color(&name)?, point }));
        let (node, on_main_line) = if self.nodes.is_empty() {
            ensure!(stored.parent.is_none() && played.is_none(), "the root has a parent or a move");
            (ROOT, true)
        } else {
            let parent = stored.parent.and_then(|parent| self.nodes.get(parent.0));
            let &(parent, on_main_line) = parent.context("its parent is not an earlier node")?;
            let node = self.tree.add_child(parent, played.transpose()?)?;
            (node, on_main_line && !self.tree.has_siblings(node))
        };
        for (name, Values(written)) in &stored.properties.0 {
            let property = Property { name, written };
            let is_move = property.values().all(|it| sgf::read_move(name, it, MAX_SIZE).is_some());
            ensure!(!written.is_empty(), "{} has no value", excerpt(name));
            ensure!(
                sgf::is_stored_name(name, on_main_line) && !is_move,
                "{} is not a property that a node can have",
                excerpt(name)
            );
            self.tree.add(node, property)?;
        }
        self.nodes.push((node, on_main_line));
        Ok(())
    }
}

impl<'de> Deserialize<'de> for StoredTree {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<StoredTree, D::Error> {
        source.deserialize_seq(Builder::default())
    }
}

impl<'de> Visitor<'de> for Builder {
    type Value = StoredTree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<StoredTree, A::Error> {
        while let Some(node) = list.next_element()? {
            let index = self.nodes.len();
            self.add(node).map_err(|error| Error::custom(format!("node {index}: {error:#}")))?;
        }
        Ok(StoredTree(self.tree))
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Properties, D::Error> {
        source.deserialize_map(Properties::default())
    }
}

impl<'de> Visitor<'de> for Properties {
    type Value = Properties;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of properties")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Properties, A::Error> {
        while let Some(property) = map.next_entry()? {
            if self.0.len() == MAX_STEPS {
                return Err(Error::custom("a node has too many properties"));
            }
            self.0.push(property);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Values, D::Error> {
        source.deserialize_seq(Values::default())
    }
}

impl<'de> Visitor<'de> for Values {
    type Value = Values;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of strings")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Values, A::Error> {
        while let Some(text) = list.next_element::<String>()? {
            self.0 += &bracketed(&text);
        }
        Ok(self)
    }
}

pub(super) fn write(tree: &Tree, out: &mut impl Write) -> Result<()> {
    let mut numbers = vec![0_u32; tree.capacity()];
    for (number, node) in (0..).zip(tree.subtree(ROOT)) {
        numbers[node.index()] = number;
        match tree.parent(node) {
            None => write!(out, r#"[{{"parent":null"#)?,
            Some(parent) => write!(out, r#",{{"parent":{}"#, numbers[parent.index()])?,
        }
        if let Some(Move { color, point }) = tree.played(node) {
            write!(out, r#","color":"{color}","move":"#)?;
            serde_json::to_writer(&mut *out, &point.map(|point| (point.x(), point.y())))?;
        }
        let properties = tree.sorted_properties(node);
        for (index, same) in properties.chunk_by(|a, b| a.name == b.name).enumerate() {
            let start = if index == 0 { r#","properties":{"# } else { "," };
            write!(out, r#"{start}"{}":"#, same[0].name)?;
            for (index, value) in same.iter().flat_map(|it| it.values()).enumerate() {
                out.write_all(if index == 0 { b"[" } else { b"," })?;
                serde_json::to_writer(&mut *out, &unescape(value))?;
            }
            out.write_all(b"]")?;
        }
        out.write_all(if properties.is_empty() { b"}" } else { b"}}" })?;
    }
    Ok(out.write_all(b"]")?)
}
