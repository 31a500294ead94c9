//! A tree as a library needs it: every node is a move or a pass, and the sides alternate.

use anyhow::{Context, Result, ensure};

use super::{SIZE, holds};
use crate::game::{Color, Point};
use crate::record::line;
use crate::record::tree::{Move, NodeId, ROOT, Tree, point, rectangle};

/// The same positions, with passes between the stones of one side and set-up stones as moves.
pub(super) fn alternating(tree: &Tree) -> Result<Tree> {
    let mut plain = Tree::default();
    let mut images = vec![ROOT; tree.capacity()];
    for node in tree.subtree(ROOT) {
        let mut end = tree.parent(node).map_or(ROOT, |parent| images[parent.index()]);
        if tree.properties(node).any(|it| matches!(it.name, "AB" | "AW" | "AE" | "PL" | "B" | "W"))
        {
            end = set_up(tree, node, &mut plain, end)?;
        }
        if let Some(Move { color, point }) = tree.played(node) {
            end = give_turn(&mut plain, end, color)?;
            end = play(&mut plain, end, point)?;
        }
        for property in tree.properties(node) {
            if holds(property.name) || matches!(property.name, "LB" | "MA") {
                plain.add(end, property)?;
            }
        }
        images[node.index()] = end;
    }
    Ok(plain)
}

fn set_up(tree: &Tree, node: NodeId, plain: &mut Tree, mut end: NodeId) -> Result<NodeId> {
    let mut stones = [Vec::new(), Vec::new()];
    for (point, color) in line::changes(tree, node)?.into_iter().rev() {
        let color =
            color.context("a library cannot take a stone off the board; sgf and json can")?;
        stones[color.index()].push(point);
    }
    while stones.iter().any(|own| !own.is_empty()) {
        let next = stones[to_move(plain, end).index()].pop();
        end = play(plain, end, next)?;
    }
    line::turn(tree, node)?.map_or(Ok(end), |color| give_turn(plain, end, color))
}

fn to_move(plain: &Tree, end: NodeId) -> Color {
    plain.played(end).map_or(Color::Black, |last| !last.color)
}

fn give_turn(plain: &mut Tree, end: NodeId, color: Color) -> Result<NodeId> {
    if to_move(plain, end) == color { Ok(end) } else { play(plain, end, None) }
}

fn play(plain: &mut Tree, end: NodeId, point: Option<Point>) -> Result<NodeId> {
    let is_on_board = point.is_none_or(|point| usize::from(point.x().max(point.y())) < SIZE);
    ensure!(is_on_board, "a variation has a move that is off the board");
    plain.add_child(end, Some(Move { color: to_move(plain, end), point }))
}

/// Whether a library lacks this value of a node's `LB`: it labels only the moves that follow.
pub(in crate::record) fn drops_label(next: &[Point], value: &str) -> bool {
    !value.split_once(':').is_some_and(|(at, _)| point(at).is_ok_and(|at| next.contains(&at)))
}

/// Whether a library lacks this value of a node's `MA`: it marks only the node's own move.
pub(in crate::record) fn drops_mark(tree: &Tree, node: NodeId, value: &str) -> bool {
    let own = tree.played(node).and_then(|played| played.point);
    !rectangle(value).is_ok_and(|points| points.eq(own))
}
