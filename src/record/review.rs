//! A review's part of a tree, marked so that the next review can tell it from a person's work.

use anyhow::Result;

use super::Record;
use super::branches::{add_comment, comment};
use super::line;
use super::tree::{Move, NodeId, Tree};
use crate::game::{Color, Origin, Point};

/// On a move of a better line, its value is the number of the stone that the line replaces. On a
/// reviewed move, it is the name of the sign that the review gave it.
pub(super) const MARK: &str = "WUZI";
/// SGF's judgements of a move, of which a node may have one.
const SIGNS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Record {
    /// Replaces the review of the stone with this index: the lines of its comment that `is_note`
    /// accepts, its sign, and the line that would have been better.
    pub(crate) fn replace_review(
        &mut self,
        stone: usize,
        is_note: impl Fn(&str) -> bool,
        notes: &str,
        sign: Option<(&str, &str)>,
        better: &[Point],
    ) -> Result<()> {
        let (tree, node) = (&mut self.tree, self.line.nodes[stone]);
        let old = comment(tree, node).unwrap_or_default();
        let kept = Vec::from_iter(old.lines().filter(|line| !is_note(line.trim()))).join("\n");
        let own_sign = tree.texts(node, MARK).next().unwrap_or_default();
        tree.retain(node, |it| !["C", "MW", MARK, &own_sign].contains(&it.name));
        [&kept, notes].into_iter().try_for_each(|text| add_comment(tree, node, text))?;
        if let Some((name, value)) = sign.filter(|_| !SIGNS.iter().any(|it| tree.has(node, it))) {
            tree.add_text(node, name, value)?;
            tree.add_text(node, MARK, name)?;
        }
        // Stones that are set up along with a move would be missing from a variation on it.
        if let Some(parent) = tree.parent(node)
            && line::changes(tree, node)?.is_empty()
        {
            let number = (stone + 1).to_string();
            remove_lines(tree, [parent, node], &number);
            add_line(tree, parent, self.line.game.stones()[stone].1, better, &number)?;
        }
        self.line = self.line_to(self.line.end, Origin::Top.on(self.game().size()))?;
        Ok(())
    }
}

/// A marked move stays if someone has written on it, played on from it, or made it the main line.
fn remove_lines(tree: &mut Tree, [parent, played]: [NodeId; 2], number: &str) {
    let variations = tree.children(parent).skip(1).filter(|&child| child != played);
    let below = variations.flat_map(|child| tree.subtree(child));
    let marked = below.filter(|&node| tree.texts(node, MARK).any(|value| value == number));
    for node in Vec::from_iter(marked).into_iter().rev() {
        if let Some(above) = tree.parent(node)
            && tree.first_child(node).is_none()
            && tree.properties(node).count() == 1
        {
            let others = Vec::from_iter(tree.children(above).filter(|&child| child != node));
            tree.arrange(above, &others);
        }
    }
}

/// It follows the variations that are there as far as they agree, and makes none of them longer.
fn add_line(
    tree: &mut Tree,
    mut node: NodeId,
    first: Color,
    moves: &[Point],
    number: &str,
) -> Result<()> {
    for (&point, color) in moves.iter().zip([first, !first].into_iter().cycle()) {
        let played = Move { color, point: Some(point) };
        if let Some(known) = tree.child_with(node, played) {
            node = known;
        } else if tree.first_child(node).is_some() || tree.has(node, MARK) {
            node = tree.add_child(node, Some(played))?;
            tree.add_text(node, MARK, number)?;
        } else {
            break;
        }
    }
    Ok(())
}
