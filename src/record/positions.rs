//! A record as the positions of all its variations.

use anyhow::Result;

use super::Record;
use super::branches::{comment, labels};
use super::line::Line;
use super::tree::ROOT;
use crate::game::{Game, Origin};

pub(crate) struct Position {
    pub(crate) game: Game,
    /// The text on the point of the move that led here.
    pub(crate) label: Option<String>,
    pub(crate) comment: Option<String>,
}

impl Record {
    /// The position at each node. One that breaks the rules gives an error, and ends its variation.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Result<Position>> {
        let (tree, size) = (&self.tree, self.game().size());
        let mut pending = Vec::from_iter(Line::new(size, self.game().rule()).map(|it| (ROOT, it)));
        std::iter::from_fn(move || {
            let (node, mut line) = pending.pop()?;
            pending.extend(tree.next_sibling(node).map(|sibling| (sibling, line.clone())));
            Some(line.take(tree, node, Origin::Top.on(size)).map(|()| {
                let point = tree.played(node).and_then(|played| played.point);
                let shown = tree.parent(node).into_iter().flat_map(|parent| labels(tree, parent));
                let label = shown.filter(|&(at, _)| Some(at) == point).map(|it| it.1).next();
                let position =
                    Position { game: line.game.clone(), label, comment: comment(tree, node) };
                // Or each fork would copy them.
                line.comments.fill(None);
                line.summary = None;
                pending.extend(tree.first_child(node).map(|child| (child, line)));
                position
            }))
        })
    }
}
