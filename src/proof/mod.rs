//! A proof, its stored form and its checker. They use the plain rules, and nothing of the solver.

mod check;
mod json;

use std::fmt;

#[cfg(test)]
pub(crate) use check::Cause;
pub(crate) use check::check;
pub use check::{Hole, Verdict};

use crate::game::{Color, Game, Point};

/// A strategy that claims to win a position against every defence.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(crate) game: Game,
    pub(crate) winner: Color,
    /// The first applies to `game`. Each refers only to later ones, and may serve many positions.
    pub(crate) nodes: Vec<Node>,
}

/// A move of the winner's, and the node that answers each reply to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// None only in the first node, when the loser is to move.
    pub(crate) attack: Option<Point>,
    pub(crate) replies: Box<[(Point, u32)]>,
    /// The answer to every reply that is not listed.
    pub(crate) otherwise: Option<u32>,
}

impl Node {
    pub(crate) fn listed(&self, reply: Point) -> Option<u32> {
        self.replies.iter().find(|&&(point, _)| point == reply).map(|&(_, answer)| answer)
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = u32> {
        self.replies.iter().map(|&(_, answer)| answer).chain(self.otherwise)
    }
}

impl Proof {
    /// The position that the proof is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that wins, which need not be the side to move.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// One game that follows the proof to its end, in which the loser holds out for long.
    pub fn main_line(&self) -> Vec<Point> {
        let heights = self.heights();
        let mut game = self.game.clone();
        let mut node = &self.nodes[0];
        while node.attack.is_none_or(|point| game.play(point).is_ok()) && game.outcome().is_none() {
            let fouls = if game.rule().has_fouls(game.to_move()) {
                game.forbidden_points()
            } else {
                vec![]
            };
            let answer = |reply| node.listed(reply).or(node.otherwise);
            let next_attack = node.otherwise.and_then(|next| self.nodes[next as usize].attack);
            let resistance = |&reply: &Point| {
                let height = answer(reply).filter(|_| !fouls.contains(&reply));
                let distance = next_attack.map(|point| point.distance(reply));
                (height.map(|next| heights[next as usize]), std::cmp::Reverse(distance))
            };
            let Some(reply) = game.board().empty_points().max_by_key(resistance) else { break };
            match (game.play(reply), answer(reply)) {
                (Ok(()), Some(next)) => node = &self.nodes[next as usize],
                _ => break,
            }
        }
        game.moves().skip(self.game.stones().len()).collect()
    }

    /// The most moves that the winner needs, the five included.
    pub(crate) fn winning_moves(&self) -> u32 {
        self.heights()[0] - u32::from(self.nodes[0].attack.is_none())
    }

    /// The winning move, if the winner is to move.
    pub(crate) fn first_move(&self) -> Option<Point> {
        self.nodes[0].attack
    }

    /// For each node, the most nodes on a line from it to a five.
    fn heights(&self) -> Vec<u32> {
        let mut heights = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            heights[index] =
                1 + node.answers().map(|next| heights[next as usize]).max().unwrap_or(0);
        }
        heights
    }
}

/// A solver could not be set up, or a proof could not be read. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
