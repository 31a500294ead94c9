//! A game's variations. Whatever is not a move is a property, named and spelt as in SGF.
//!
//! The nodes lie in one list and refer to each other by number, so nothing here recurses.

mod property;

use std::iter::successors;
use std::ops::Range;

use anyhow::{Result, ensure};

pub(super) use property::{Property, bracketed, letters, point, rectangle, unescape};

use super::RecordError;
use super::draft::MAX_STEPS;
use crate::game::{Color, Point};

const MAX_NODES: usize = 20_000_000;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

/// The start of the game. It never holds a move.
pub(super) const ROOT: NodeId = NodeId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) color: Color,
    /// None for a pass.
    pub(crate) point: Option<Point>,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    entries: Vec<Entry>,
    text: String,
}

/// Siblings form a ring, as do a node's properties. So the last of them leads to the first.
#[derive(Clone, Debug)]
struct Node {
    parent: u32,
    next_sibling: u32,
    last_child: u32,
    last_entry: u32,
    entry_count: u16,
    played: Option<Move>,
}

/// Where a property's text lies.
#[derive(Clone, Debug)]
struct Entry {
    next: u32,
    span: Range<u32>,
}

/// A walk enters a node, visits its children, and leaves it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Enter(NodeId),
    Leave(NodeId),
}

impl NodeId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Node {
    fn new(parent: u32, next_sibling: u32, played: Option<Move>) -> Node {
        Node { parent, next_sibling, last_child: NONE, last_entry: NONE, entry_count: 0, played }
    }
}

impl Default for Tree {
    fn default() -> Tree {
        Tree { nodes: vec![Node::new(NONE, 0, None)], entries: Vec::new(), text: String::new() }
    }
}

impl Tree {
    /// One more than the greatest index of a node.
    pub(super) fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn played(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].played
    }

    pub(super) fn parent(&self, node: NodeId) -> Option<NodeId> {
        link(self.nodes[node.index()].parent).map(NodeId)
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        let last = link(self.nodes[node.index()].last_child)?;
        Some(NodeId(self.nodes[last as usize].next_sibling))
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let is_last = self.nodes[self.parent(node)?.index()].last_child == node.0;
        (!is_last).then(|| NodeId(self.nodes[node.index()].next_sibling))
    }

    pub(super) fn has_siblings(&self, node: NodeId) -> bool {
        self.nodes[node.index()].next_sibling != node.0
    }

    pub(super) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// `node`, its first child, that one's first child, and so on.
    pub(super) fn first_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// `node`, its parent, and so on to the root.
    pub(super) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    pub(super) fn has_variations(&self) -> bool {
        self.first_line(ROOT).any(|node| self.has_siblings(node))
    }

    /// Depth first through `top` and all that is below it.
    pub(super) fn walk(&self, top: NodeId) -> impl Iterator<Item = Visit> {
        successors(Some(Visit::Enter(top)), move |&visit| self.step(top, visit))
    }

    /// What follows `visit` in a walk from `top`.
    pub(super) fn step(&self, top: NodeId, visit: Visit) -> Option<Visit> {
        match visit {
            Visit::Enter(node) => {
                Some(self.first_child(node).map_or(Visit::Leave(node), Visit::Enter))
            }
            Visit::Leave(node) if node == top => None,
            Visit::Leave(node) => {
                self.next_sibling(node).map(Visit::Enter).or(self.parent(node).map(Visit::Leave))
            }
        }
    }

    /// The nodes in the order in which a walk enters them.
    pub(super) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        self.walk(top).filter_map(|visit| match visit {
            Visit::Enter(node) => Some(node),
            Visit::Leave(_) => None,
        })
    }

    /// How many moves of the subtree place a stone.
    pub(super) fn stone_count(&self, top: NodeId) -> usize {
        self.subtree(top).filter_map(|node| self.played(node)?.point).count()
    }

    /// Fails if more than `most` nodes have been added.
    pub(super) fn ensure_within(&self, most: usize) -> Result<(), RecordError> {
        if self.nodes.len() - 1 > most { Err(too_many_nodes(most)) } else { Ok(()) }
    }

    /// Adds a last child.
    pub(super) fn add_child(&mut self, parent: NodeId, played: Option<Move>) -> Result<NodeId> {
        self.ensure_within(MAX_NODES)?;
        let id = self.nodes.len() as u32;
        self.nodes.push(Node::new(parent.0, id, played));
        let previous = std::mem::replace(&mut self.nodes[parent.index()].last_child, id);
        if let Some(previous) = link(previous) {
            let first = std::mem::replace(&mut self.nodes[previous as usize].next_sibling, id);
            self.nodes[id as usize].next_sibling = first;
        }
        Ok(NodeId(id))
    }

    /// Puts a node's children in this order, and cuts off those that are not listed.
    pub(super) fn arrange(&mut self, parent: NodeId, children: &[NodeId]) {
        self.nodes[parent.index()].last_child = children.last().map_or(NONE, |last| last.0);
        for (child, next) in children.iter().zip(children.iter().cycle().skip(1)) {
            self.nodes[child.index()].next_sibling = next.0;
        }
    }

    /// The first child that holds this move.
    pub(super) fn child_with(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.played(child) == Some(played))
    }

    pub(super) fn properties(&self, node: NodeId) -> impl Iterator<Item = Property<'_>> {
        self.entries_of(node).map(|entry| self.property(entry))
    }

    /// The unescaped values of the properties with this name.
    pub(super) fn texts(&self, node: NodeId, name: &str) -> impl Iterator<Item = String> {
        let named = self.properties(node).filter(move |property| property.name == name);
        named.flat_map(Property::values).map(unescape)
    }

    pub(super) fn has(&self, node: NodeId, name: &str) -> bool {
        self.properties(node).any(|property| property.name == name)
    }

    /// The properties as they are written out: those of one name together, in a fixed order.
    pub(super) fn sorted_properties(&self, node: NodeId) -> Vec<Property<'_>> {
        const FIRST: [&str; 8] = ["RU", "PB", "PW", "RE", "AE", "AB", "AW", "PL"];
        let mut properties = Vec::from_iter(self.properties(node));
        properties.sort_by_key(|property| {
            let rank = FIRST.iter().position(|&name| name == property.name);
            (rank.unwrap_or(FIRST.len()), property.name)
        });
        properties
    }

    /// Adds a property with one value.
    pub(super) fn add_text(&mut self, node: NodeId, name: &str, text: &str) -> Result<()> {
        self.add(node, Property { name, written: &bracketed(text) })
    }

    pub(super) fn add(&mut self, node: NodeId, property: Property) -> Result<()> {
        let count = usize::from(self.nodes[node.index()].entry_count);
        ensure!(count < MAX_STEPS, "a node has more than {MAX_STEPS} properties");
        let (start, length) = (self.text.len(), property.name.len() + property.written.len());
        ensure!(start + length < NONE as usize, "the tree has more than 4 GiB of text");
        self.text.extend([property.name, property.written]);
        let span = start as u32..self.text.len() as u32;
        self.entries.push(Entry { next: NONE, span });
        self.attach(node, self.entries.len() as u32 - 1);
        Ok(())
    }

    /// Removes the properties of a node that `keep` does not accept.
    pub(super) fn retain(&mut self, node: NodeId, keep: impl Fn(Property) -> bool) {
        if self.properties(node).all(&keep) {
            return;
        }
        let kept = Vec::from_iter(self.entries_of(node).filter(|&it| keep(self.property(it))));
        let slot = &mut self.nodes[node.index()];
        (slot.last_entry, slot.entry_count) = (NONE, 0);
        kept.into_iter().for_each(|entry| self.attach(node, entry));
    }

    /// The same, for every node of the main line.
    pub(super) fn retain_on_main_line(&mut self, keep: impl Fn(Property) -> bool) {
        let mut next = Some(ROOT);
        while let Some(node) = next {
            self.retain(node, &keep);
            next = self.first_child(node);
        }
    }

    fn attach(&mut self, node: NodeId, entry: u32) {
        let node = &mut self.nodes[node.index()];
        node.entry_count += 1;
        let previous = link(std::mem::replace(&mut node.last_entry, entry));
        self.entries[entry as usize].next = previous.map_or(entry, |previous| {
            std::mem::replace(&mut self.entries[previous as usize].next, entry)
        });
    }

    fn entries_of(&self, node: NodeId) -> impl Iterator<Item = u32> {
        let Node { last_entry, entry_count, .. } = self.nodes[node.index()];
        (0..entry_count).scan(last_entry, |entry, _| {
            *entry = self.entries[*entry as usize].next;
            Some(*entry)
        })
    }

    fn property(&self, entry: u32) -> Property<'_> {
        let Range { start, end } = self.entries[entry as usize].span;
        let text = &self.text[start as usize..end as usize];
        let (name, written) = text.split_at(text.find('[').unwrap_or(text.len()));
        Property { name, written }
    }

    /// Whether two nodes say the same, in whatever order and with whatever escapes.
    fn matches(&self, node: NodeId, other: &Tree, theirs: NodeId) -> bool {
        fn values(same: &[Property]) -> impl Iterator<Item = String> {
            same.iter().flat_map(|property| property.values()).map(unescape)
        }
        let lists = [self.sorted_properties(node), other.sorted_properties(theirs)];
        let [ours, others] = lists.each_ref().map(|list| list.chunk_by(|a, b| a.name == b.name));
        self.played(node) == other.played(theirs)
            && ours.clone().count() == others.clone().count()
            && ours.zip(others).all(|(a, b)| a[0].name == b[0].name && values(a).eq(values(b)))
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        self.walk(ROOT).zip(other.walk(ROOT)).all(|visits| match visits {
            (Visit::Enter(ours), Visit::Enter(theirs)) => self.matches(ours, other, theirs),
            (ours, theirs) => matches!((ours, theirs), (Visit::Leave(_), Visit::Leave(_))),
        })
    }
}

impl Eq for Tree {}

pub(super) fn too_many_nodes(most: usize) -> RecordError {
    RecordError::too_large(format!("the tree has more than {most} nodes"))
}

fn link(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}
