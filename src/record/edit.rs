//! Changing a record's main line, without the loss of what the tree held.

use anyhow::{Result, ensure};

use super::Record;
use super::branches::add_comment;
use super::line::{self, Line, letter};
use super::tree::{Move, NodeId, ROOT, letters};
use crate::game::{Color, Point};

impl Record {
    /// Adds the moves that the tree lacks for `stones`, which start with the set-up ones. Returns
    /// the node of the position after them.
    pub(crate) fn add_line(&mut self, stones: &[(Point, Color)]) -> Result<NodeId> {
        let pairs = stones.iter().zip(self.game().stones()).skip(self.line.setup);
        let shared = self.line.setup + pairs.take_while(|(new, old)| new == old).count();
        let mut node = self.node_before(shared)?;
        for &(point, color) in &stones[shared..] {
            let played = Move { color, point: Some(point) };
            let known = self.tree.child_with(node, played);
            node = known.map_or_else(|| self.tree.add_child(node, Some(played)), Ok)?;
        }
        Ok(node)
    }

    /// The record under the rule of `game`, and with its moves. They become the main line, unless
    /// that has a result.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn continued_as(mut self, game: &crate::game::Game) -> Result<Record> {
        use super::GameResult;
        use super::draft::{Draft, Given};

        let node = self.add_line(game.stones())?;
        if self.result.is_none() {
            self.promote(node);
        }
        let on_board = self.game().outcome().map(GameResult::from);
        if game.rule() != self.game().rule() && self.result == on_board {
            self.name_result(None)?;
        }
        let mut draft = Draft::default();
        (draft.tree, draft.size, draft.is_library) = (self.tree, Some(game.size()), true);
        draft.finish(Given { rule: Some(game.rule()), ..Given::default() })
    }

    /// Makes `stones` the main line. Moves that they replace stay, as a variation.
    pub(super) fn set_main_line(&mut self, stones: &[(Point, Color)]) -> Result<()> {
        let node = self.add_line(stones)?;
        let (old, setup) = (self.game().stones(), self.line.setup);
        if stones.len() < old.len() && old[setup..].starts_with(&stones[setup..]) {
            let has_forks = self.tree.first_line(node).skip(1).any(|it| self.tree.has_siblings(it));
            ensure!(!has_forks, "the moves that were removed have variations; edit the tree");
            self.tree.arrange(node, &[]);
        }
        self.promote(node);
        self.line = Line::first(&self.tree, self.game().size(), self.game().rule())?;
        Ok(())
    }

    /// Replaces the comment on the stone with this index, or else on the game.
    pub(super) fn set_comment(&mut self, stone: Option<usize>, text: &str) -> Result<()> {
        let (tree, first) = (&mut self.tree, stone.map_or(ROOT, |stone| self.line.nodes[stone]));
        // Set-up stones share their node, and so their comment.
        if stone.is_none_or(|stone| stone >= self.line.setup) {
            let is_idle = |&node: &NodeId| tree.played(node).is_none_or(|it| it.point.is_none());
            let later = tree.first_line(first).skip(1).take_while(is_idle);
            for node in Vec::from_iter(later.chain([first])) {
                tree.retain(node, |property| !matches!(property.name, "C" | "GC"));
            }
        }
        add_comment(tree, first, text)
    }

    /// The node of the position in which the stone with this index was played.
    fn node_before(&mut self, stone: usize) -> Result<NodeId> {
        let Some(&next) = self.line.nodes.get(stone) else { return Ok(self.line.end) };
        let tree = &mut self.tree;
        let (parent, changes) = (tree.parent(next).unwrap_or(ROOT), line::changes(tree, next)?);
        if changes.is_empty() {
            return Ok(parent);
        }
        // Stones that are set up along with a move must be set up for its variations too.
        let is_copy = |&node: &NodeId| {
            tree.played(node).is_none() && line::changes(tree, node).is_ok_and(|it| it == changes)
        };
        if let Some(copy) = tree.children(parent).find(is_copy) {
            return Ok(copy);
        }
        let copy = tree.add_child(parent, None)?;
        for (point, color) in changes {
            tree.add_text(copy, &format!("A{}", color.map_or("E", letter)), &letters(point))?;
        }
        Ok(copy)
    }

    fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.tree.parent(node) {
            let others = self.tree.children(parent).filter(|&child| child != node);
            let children = Vec::from_iter([node].into_iter().chain(others));
            self.tree.arrange(parent, &children);
            node = parent;
        }
    }
}
