//! Writes the book below a position as a tree of variations.

use std::collections::{BTreeMap, HashSet, VecDeque};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::file::BookFile;
use super::key::Key;
use super::positions::Positions;
use super::typed::make_readable;
use crate::engine::{Claim, Known};
use crate::game::{Color, Game, Point};
use crate::record::Record;

/// A record in wuzi's JSON.
#[derive(Serialize)]
struct Tree {
    version: u32,
    size: usize,
    rule: &'static str,
    tree: Vec<Node>,
}

#[derive(Default, Serialize)]
struct Node {
    parent: Option<usize>,
    color: Option<String>,
    r#move: Option<(u8, u8)>,
    properties: BTreeMap<&'static str, Vec<String>>,
}

struct Export<T> {
    table: T,
    nodes: Vec<Node>,
    /// The positions that have been gone on from.
    expanded: HashSet<Key>,
}

impl BookFile {
    /// The best move comes first, and twins once. A position that several lines reach is gone on
    /// from in only one of them. From the empty board, those that no line reaches are set up.
    pub(crate) fn export(&self, root: &Game) -> Result<Record> {
        let (table, rule, size) = (self.read()?, root.rule(), root.size());
        let mut export = Export { table, nodes: Vec::new(), expanded: HashSet::new() };
        let (top, entry) = (export.lead_to(root), export.table.entry_of(&Key::of(root))?);
        entry.iter().for_each(|entry| export.describe(top, "C", &entry.known.notes.comment));
        export.walk(top, root.clone())?;
        if root.stones().is_empty() {
            for pair in self.read()?.entries_under(&Key::prefix(rule, size))? {
                let (key, entry) = pair?;
                if !export.expanded.contains(&key) {
                    let game = key.game()?;
                    let node = export.set_up(Some(top), &game);
                    export.annotate(node, entry.known);
                    export.walk(node, game)?;
                }
            }
        }
        let is_empty = entry.is_none() && export.nodes.len() == top + 1;
        ensure!(!is_empty, "the book has no line from this position");
        let texts = export.nodes.iter_mut().flat_map(|node| node.properties.values_mut());
        make_readable(&export.table, texts.flatten())?;
        let tree = Tree { version: 2, size, rule: rule.name(), tree: export.nodes };
        Ok(serde_json::to_string(&tree)?.parse()?)
    }
}

impl<T: Positions> Export<T> {
    /// Begins the tree, and returns the node of `game`.
    fn lead_to(&mut self, game: &Game) -> usize {
        if !game.alternates() {
            return self.set_up(None, game);
        }
        let (root, stones) = (self.add(Node::default()), game.stones().iter());
        stones.fold(root, |parent, &(point, color)| self.play(parent, color, Some(point)))
    }

    /// Adds the lines from `game`. Passes wait, so that a position is reached without one if it can be.
    fn walk(&mut self, node: usize, game: Game) -> Result<()> {
        let (mut pending, mut passes) = (vec![(node, game)], VecDeque::new());
        loop {
            while let Some((node, mut game)) = pending.pop() {
                if self.expanded.insert(Key::of(&game)) {
                    pending.extend(self.add_moves(node, &game)?.into_iter().rev());
                    game.give_turn(!game.to_move());
                    if game.outcome().is_none() && self.adds_positions(&game)? {
                        passes.push_back((node, game));
                    }
                }
            }
            let Some((parent, game)) = passes.pop_front() else { return Ok(()) };
            if self.adds_positions(&game)? {
                let node = self.play(parent, !game.to_move(), None);
                if let Some(entry) = self.table.entry_of(&Key::of(&game))? {
                    self.annotate(node, entry.known);
                }
                pending.push((node, game));
            }
        }
    }

    /// Whether the book has more at `game` or just after it: a record need not spell a pass out.
    fn adds_positions(&self, game: &Game) -> Result<bool> {
        let is_new = |key: &Key| !self.expanded.contains(key);
        let key = Key::of(game);
        Ok(is_new(&key)
            && (self.table.entry_of(&key)?.is_some()
                || self.table.entries_under(&Key::prefix_after(game))?.next().is_some()
                    && self.table.children(game)?.iter().any(|child| is_new(&child.key))))
    }

    fn add_moves(&mut self, parent: usize, game: &Game) -> Result<Vec<(usize, Game)>> {
        let (mut twins, mut children) = (HashSet::new(), Vec::new());
        for (point, known) in self.table.page(game)?.moves {
            let mut after = game.clone();
            after.play(point)?;
            if twins.insert(Key::of(&after)) {
                let (node, label) = (self.play(parent, game.to_move(), Some(point)), label(&known));
                if !label.is_empty() {
                    self.describe(parent, "LB", &format!("{}:{label}", letters(point)));
                }
                self.describe(node, "C", &known.notes.comment);
                children.push((node, after));
            }
        }
        Ok(children)
    }

    /// For a node with no point to label, whose name takes the label's place.
    fn annotate(&mut self, node: usize, known: Known) {
        self.describe(node, "C", &known.notes.comment);
        self.describe(node, "N", &label(&known.a_move_earlier()));
    }

    fn play(&mut self, parent: usize, color: Color, point: Option<Point>) -> usize {
        let (color, r#move) = (Some(color.to_string()), point.map(|it| (it.x(), it.y())));
        self.add(Node { parent: Some(parent), color, r#move, ..Node::default() })
    }

    fn set_up(&mut self, parent: Option<usize>, game: &Game) -> usize {
        let node = self.add(Node { parent, ..Node::default() });
        for &(point, color) in game.stones() {
            self.describe(node, ["AB", "AW"][color.index()], &letters(point));
        }
        self.describe(node, "PL", ["B", "W"][game.to_move().index()]);
        node
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn describe(&mut self, node: usize, property: &'static str, text: &str) {
        if !text.is_empty() {
            self.nodes[node].properties.entry(property).or_default().push(text.into());
        }
    }
}

fn letters(point: Point) -> String {
    String::from_iter([point.x(), point.y()].map(|index| char::from(b'a' + index)))
}

/// `W` or `L` if proved, else the mover's win rate, else what was imported, with claims in
/// small letters.
fn label(known: &Known) -> String {
    let letter = |claim: Claim| claim.name()[..1].to_owned();
    let ours = match (known.proved(), known.score) {
        (Some(result), _) => Some(letter(result).to_uppercase()),
        (None, score) => score.map(|score| format!("{:.0}%", 100.0 * score.win_rate())),
    };
    let imported = Some(known.notes.label.clone()).filter(|label| !label.is_empty());
    let claim = known.notes.claim.filter(|_| ours.is_none()).map(letter);
    Vec::from_iter([ours, claim, imported].into_iter().flatten()).join(" ")
}
