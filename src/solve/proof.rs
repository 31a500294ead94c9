//! A proof, and its stored form.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::game::{Color, Game, Point};

const VERSION: u32 = 1;

/// A strategy that wins a position against every defence.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub(crate) game: Game,
    pub(crate) winner: Color,
    /// The first applies to `game`. Each refers only to later ones, and may serve many positions.
    pub(super) nodes: Vec<Node>,
}

/// A move of the winner's, and the node that answers each reply to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// None only in the first node, when the loser is to move.
    pub(super) attack: Option<Point>,
    pub(super) replies: Box<[(Point, u32)]>,
    /// The answer to every reply that is not listed.
    pub(super) otherwise: Option<u32>,
}

impl Node {
    pub(super) fn listed(&self, reply: Point) -> Option<u32> {
        self.replies.iter().find(|&&(point, _)| point == reply).map(|&(_, answer)| answer)
    }

    fn answers(&self) -> impl Iterator<Item = u32> {
        self.replies.iter().map(|&(_, answer)| answer).chain(self.otherwise)
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<Nodes> {
    version: u32,
    size: usize,
    rule: String,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    result: String,
    nodes: Nodes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredNode {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<u32>,
}

/// Nodes that are put into their stored form one at a time, to spare memory.
struct Streamed<'a>(&'a [Node]);

impl Serialize for Streamed<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|node| StoredNode {
            r#move: node.attack.map(|point| point.to_string()),
            replies:
                node.replies.iter().map(|&(point, answer)| (point.to_string(), answer)).collect(),
            otherwise: node.otherwise,
        }))
    }
}

impl Proof {
    /// Writes the proof as one line of JSON.
    pub(crate) fn write(&self, out: &mut impl Write) -> Result<()> {
        let game = &self.game;
        let [black, white] = Color::ALL.map(|color| {
            let own = game.stones().iter().filter(|&&(_, own)| own == color);
            own.map(|(point, _)| point.to_string()).collect()
        });
        let stored = Stored {
            version: VERSION,
            size: game.size(),
            rule: game.rule().to_string(),
            black,
            white,
            to_move: game.to_move().to_string(),
            result: if self.winner == game.to_move() { "win" } else { "loss" }.into(),
            nodes: Streamed(&self.nodes),
        };
        serde_json::to_writer(&mut *out, &stored)?;
        Ok(writeln!(out)?)
    }

    /// The proofs in a text. They are well formed, but not yet known to hold.
    pub(crate) fn read_all(text: &str) -> impl Iterator<Item = Result<Proof>> {
        serde_json::Deserializer::from_str(text)
            .into_iter()
            .map(|stored| Proof::from_stored(stored?))
    }

    fn from_stored(stored: Stored<Vec<StoredNode>>) -> Result<Proof> {
        let version = stored.version;
        ensure!(version == VERSION, "it has version {version}, but this wuzi reads {VERSION}");
        let mut stones = Vec::new();
        for (color, names) in Color::ALL.into_iter().zip([stored.black, stored.white]) {
            for name in names {
                stones.push((name.parse()?, color));
            }
        }
        let to_move = Color::ALL.into_iter().find(|color| color.to_string() == stored.to_move);
        let to_move = to_move.context("to_move is neither black nor white")?;
        let winner = match stored.result.as_str() {
            "win" => to_move,
            "loss" => !to_move,
            _ => bail!("result is neither win nor loss"),
        };
        let game = Game::from_stones(stored.size, stored.rule.parse()?, &stones, to_move)?;
        let count = stored.nodes.len();
        ensure!(count > 0, "it has no nodes");
        let nodes = stored.nodes.into_iter().enumerate().map(|(index, node)| {
            read_node(node, index == 0 && winner != to_move, index + 1..count)
                .with_context(|| format!("node {index}"))
        });
        Ok(Proof { game, winner, nodes: nodes.collect::<Result<_>>()? })
    }

    /// One game that follows the proof to its end, in which the loser holds out for long.
    pub(crate) fn main_line(&self) -> Vec<Point> {
        let mut heights = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            heights[index] =
                1 + node.answers().map(|next| heights[next as usize]).max().unwrap_or(0);
        }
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
}

fn read_node(stored: StoredNode, losers_turn: bool, later: std::ops::Range<usize>) -> Result<Node> {
    let attack = stored.r#move.map(|name| name.parse()).transpose()?;
    ensure!(attack.is_some() || losers_turn, "it has no move");
    ensure!(attack.is_none() || !losers_turn, "it has a move, but the loser is to play");
    let replies = stored.replies.into_iter().map(|(name, answer)| Ok((name.parse()?, answer)));
    let node =
        Node { attack, replies: replies.collect::<Result<_>>()?, otherwise: stored.otherwise };
    if let Some(stray) = node.answers().find(|&answer| !later.contains(&(answer as usize))) {
        bail!("it refers to {stray}, which is not a later node");
    }
    Ok(node)
}
