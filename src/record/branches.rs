//! Moving about in a record's tree, and adding to it.

use anyhow::{Context, Result, bail};

use super::line::{self, Line};
use super::pos::Scanner;
use super::tree::{self, Move, NodeId, ROOT, Tree, Visit};
use super::{Record, RecordError};
use crate::game::{Color, Names, Origin, Point};

/// How many branches a message lists.
const LISTED: usize = 30;

/// A move that the tree has for a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The side that makes it.
    pub color: Color,
    /// None for a pass.
    pub point: Option<Point>,
    /// The text that the board shows on its point.
    pub label: Option<String>,
    /// The comment on it.
    pub comment: Option<String>,
    /// The stones that are played in it and in all the variations after it.
    pub size: usize,
}

impl Record {
    /// Makes the position after `moves` the one that [`game`](Record::game) gives. They are a pos
    /// string, whose rows count from `origin`, and must be a line of the tree from its start.
    ///
    /// ```
    /// use wuzi::Origin;
    ///
    /// let mut record: wuzi::record::Record = "(;B[hh](;W[hg];B[gg])(;W[ig]))".parse()?;
    /// record.go_to("h8", Origin::Top)?;
    /// assert_eq!(Vec::from_iter(record.branches().map(|branch| branch.size)), [2, 1]);
    /// record.go_to("h8 i9", Origin::Bottom)?;
    /// assert_eq!(record.to_text(wuzi::record::Format::Pos)?, "h8i7\n");
    /// # Ok::<(), wuzi::record::RecordError>(())
    /// ```
    pub fn go_to(&mut self, moves: &str, origin: Origin) -> Result<(), RecordError> {
        let names = origin.on(self.game().size());
        let line = find(&self.tree, moves, names).and_then(|node| self.line_to(node, names));
        (self.line, self.is_at_end) = (line.map_err(RecordError::flatten)?, false);
        Ok(())
    }

    /// The moves that the tree has for the position that [`game`](Record::game) gives.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        let tree = &self.tree;
        let mut labels = (None, Vec::new());
        next_moves(tree, self.line.end).map(move |(node, Move { color, point })| {
            let parent = tree.parent(node);
            if labels.0 != parent {
                labels = (parent, parent.map_or(Vec::new(), |parent| self::labels(tree, parent)));
            }
            let label = labels.1.iter().find(|(at, _)| Some(*at) == point);
            let label = label.map(|(_, text)| text.clone());
            let (comment, size) = (comment(tree, node), tree.stone_count(node));
            Branch { color, point, label, comment, size }
        })
    }

    /// Cuts off every variation that does not lead through the present node.
    pub(crate) fn prune(&mut self) {
        let mut node = self.line.end;
        while let Some(parent) = self.tree.parent(node) {
            self.tree.arrange(parent, &[node]);
            node = parent;
        }
    }

    /// Whether no position has been chosen in place of the main line's last.
    #[cfg(feature = "cli")]
    pub(crate) fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// The main line, if another has been chosen.
    pub(super) fn main_line(&self) -> Result<Option<Line>> {
        let game = self.game();
        (!self.is_at_end).then(|| Line::first(&self.tree, game.size(), game.rule())).transpose()
    }

    /// The comment on the present node.
    #[cfg(feature = "cli")]
    pub(crate) fn comment(&self) -> Option<String> {
        comment(&self.tree, self.line.end)
    }

    /// Adds to the comment on the stone with this index, or else on the game.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn add_comment(&mut self, stone: Option<usize>, text: &str) -> Result<()> {
        let Line { nodes, comments, summary, .. } = &mut self.line;
        line::append(stone.map_or(summary, |stone| &mut comments[stone]), text);
        add_comment(&mut self.tree, stone.map_or(ROOT, |stone| nodes[stone]), text)
    }

    pub(super) fn line_to(&self, end: NodeId, names: Names) -> Result<Line> {
        let path = Vec::from_iter(self.tree.ancestry(end));
        let mut line = Line::new(self.game().size(), self.game().rule())?;
        path.into_iter().rev().try_for_each(|node| line.take(&self.tree, node, names))?;
        Ok(line)
    }
}

/// The first node that these moves lead to.
fn find(tree: &Tree, moves: &str, names: Names) -> Result<NodeId> {
    let moves = Scanner::default().read(moves).context("the moves cannot be read")?;
    let (mut reached, mut name) = (vec![ROOT], String::from("at the start"));
    let spelt = |point: Option<Point>| point.map_or("--".into(), |point| names.of(point));
    for (index, parsed) in moves.iter().enumerate() {
        let wanted = parsed.map(|point| names.place(point));
        // A move may stand twice among its siblings, with other moves after each.
        let options = || reached.iter().flat_map(|&node| next_moves(tree, node));
        let next = options().filter(|(_, played)| played.point == wanted);
        let next = Vec::from_iter(next.map(|(node, _)| node));
        if next.is_empty() {
            let known = Vec::from_iter(options().take(LISTED).map(|(_, it)| spelt(it.point)));
            let more = if options().nth(LISTED).is_some() { " and more" } else { "" };
            let known = if known.is_empty() { "no move".into() } else { known.join(" ") };
            bail!("the tree has {known}{more} {name}, but not {}", spelt(wanted));
        }
        (reached, name) = (next, format!("after move {} ({})", index + 1, spelt(wanted)));
    }
    // Stones that are set up before the next choice belong to the position.
    let is_forced = |&node: &NodeId| tree.played(node).is_none() && !tree.has_siblings(node);
    Ok(tree.first_line(reached[0]).skip(1).take_while(is_forced).last().unwrap_or(reached[0]))
}

/// The nodes of the moves that can come next, past any nodes that hold none.
pub(super) fn next_moves(tree: &Tree, top: NodeId) -> impl Iterator<Item = (NodeId, Move)> {
    let step = move |&visit: &Visit| match visit {
        Visit::Enter(node) if node != top && tree.played(node).is_some() => {
            Some(Visit::Leave(node))
        }
        visit => tree.step(top, visit),
    };
    std::iter::successors(Some(Visit::Enter(top)), step).skip(1).filter_map(|visit| match visit {
        Visit::Enter(node) => Some((node, tree.played(node)?)),
        Visit::Leave(_) => None,
    })
}

/// The texts that the board shows in a node's position, at most one for each point.
pub(super) fn labels(tree: &Tree, node: NodeId) -> Vec<(Point, String)> {
    let mut labels: Vec<(Point, String)> = Vec::new();
    for value in tree.texts(node, "LB") {
        if let Some((at, text)) = value.split_once(':')
            && let Ok(point) = tree::point(at)
            && labels.iter().all(|(taken, _)| *taken != point)
        {
            labels.push((point, text.to_owned()));
        }
    }
    labels
}

pub(super) fn comment(tree: &Tree, node: NodeId) -> Option<String> {
    let mut comment = None;
    tree.texts(node, "C").for_each(|text| line::append(&mut comment, &text));
    comment
}

/// SGF allows a node one comment, so a second joins the first.
pub(super) fn add_comment(tree: &mut Tree, node: NodeId, text: &str) -> Result<()> {
    let mut comment = comment(tree, node);
    line::append(&mut comment, text);
    tree.retain(node, |property| property.name != "C");
    comment.iter().try_for_each(|comment| tree.add_text(node, "C", comment))
}
