//! A proof's stored form. Reading builds the compact nodes directly, so that memory stays within
//! a few times the length of the text.

use std::fmt;

use anyhow::{Context, bail, ensure};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Error, Node, Proof};
use crate::game::{Color, Game, MAX_SIZE, Point};

const VERSION: u32 = 1;

impl Proof {
    /// The proof as one line of JSON, as `wuzi solve --proof` writes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.stored()).expect("numbers and strings always serialise")
    }

    /// Reads one proof. It is then well formed, but only [`verify`](Proof::verify) shows that it
    /// holds.
    pub fn from_json(text: &str) -> Result<Proof, Error> {
        Proof::from_parsed(serde_json::from_str(text))
    }

    /// Writes the proof and a newline, without holding the text in memory.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn write(&self, mut out: impl std::io::Write) -> std::io::Result<()> {
        serde_json::to_writer(&mut out, &self.stored())?;
        writeln!(out)
    }

    /// The proofs in a text that may hold several.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn read_all(text: &str) -> impl Iterator<Item = Result<Proof, Error>> {
        serde_json::Deserializer::from_str(text).into_iter().map(Proof::from_parsed)
    }

    /// The proof as a part of other JSON.
    pub(crate) fn serialize_in<S: Serializer>(proof: &&Proof, out: S) -> Result<S::Ok, S::Error> {
        proof.stored().serialize(out)
    }

    fn stored(&self) -> Stored<NodesOut<'_>> {
        let game = &self.game;
        let [black, white] = Color::ALL.map(|color| {
            let own = game.stones().iter().filter(|&&(_, own)| own == color);
            own.map(|&(point, _)| Name(point)).collect()
        });
        Stored {
            version: Version,
            size: game.size(),
            rule: game.rule().to_string(),
            black,
            white,
            to_move: game.to_move().to_string(),
            result: if self.winner == game.to_move() { "win" } else { "loss" }.into(),
            nodes: NodesOut(&self.nodes),
        }
    }

    fn from_parsed(parsed: serde_json::Result<Stored<NodesIn>>) -> Result<Proof, Error> {
        let proof = parsed.map_err(Into::into).and_then(Proof::from_stored);
        proof.map_err(|error| Error(format!("{error:#}")))
    }

    fn from_stored(stored: Stored<NodesIn>) -> anyhow::Result<Proof> {
        let sides = Color::ALL.into_iter().zip([stored.black, stored.white]);
        let stones: Vec<_> = sides
            .flat_map(|(color, names)| names.into_iter().map(move |Name(point)| (point, color)))
            .collect();
        let to_move = Color::ALL.into_iter().find(|color| color.to_string() == stored.to_move);
        let to_move = to_move.context("to_move is neither black nor white")?;
        let winner = match stored.result.as_str() {
            "win" => to_move,
            "loss" => !to_move,
            _ => bail!("result is neither win nor loss"),
        };
        let game = Game::from_stones(stored.size, stored.rule.parse()?, &stones, to_move)?;
        let NodesIn(nodes) = stored.nodes;
        match (nodes.first().context("it has no nodes")?.attack, winner == to_move) {
            (None, true) => bail!("node 0: it has no move"),
            (Some(_), false) => bail!("node 0: it has a move, but the loser is to play"),
            _ => {}
        }
        for (index, node) in nodes.iter().enumerate() {
            let later = index + 1..nodes.len();
            if let Some(stray) = node.answers().find(|&next| !later.contains(&(next as usize))) {
                bail!("node {index}: it refers to {stray}, which is not a later node");
            }
            let twice = node.replies.windows(2).find(|pair| pair[0].0 == pair[1].0);
            ensure!(twice.is_none(), "node {index}: it lists a reply twice");
        }
        Ok(Proof { game, winner, nodes })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a proof")]
struct Stored<Nodes> {
    version: Version,
    size: usize,
    rule: String,
    black: Vec<Name>,
    white: Vec<Name>,
    to_move: String,
    result: String,
    nodes: Nodes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node")]
struct StoredNode {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<Name>,
    #[serde(default, skip_serializing_if = "Replies::is_empty")]
    replies: Replies,
    #[serde(skip_serializing_if = "Option::is_none")]
    otherwise: Option<u32>,
}

/// Refuses another version as soon as it is read, before nodes that may have another form.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(Version: Version) -> u32 {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Version, String> {
        let other = || format!("it has version {version}, but this wuzi reads {VERSION}");
        (version == VERSION).then_some(Version).ok_or_else(other)
    }
}

/// A point, stored by its name.
struct Name(Point);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
        String::deserialize(from)?.parse().map(Name).map_err(de::Error::custom)
    }
}

/// Not a map in memory, since a map would drop one of two entries for the same point in silence.
#[derive(Default)]
struct Replies(Vec<(Point, u32)>);

impl Replies {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Replies {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|&(point, answer)| (Name(point), answer)))
    }
}

impl<'de> Deserialize<'de> for Replies {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Replies, D::Error> {
        from.deserialize_map(Replies::default())
    }
}

impl<'de> Visitor<'de> for Replies {
    type Value = Replies;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from points to node numbers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Replies, A::Error> {
        while let Some((Name(point), answer)) = map.next_entry()? {
            if self.0.len() == MAX_SIZE * MAX_SIZE {
                return Err(de::Error::custom("a node has more replies than any board has points"));
            }
            self.0.push((point, answer));
        }
        self.0.sort_unstable();
        Ok(self)
    }
}

struct NodesOut<'a>(&'a [Node]);

impl Serialize for NodesOut<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|node| StoredNode {
            r#move: node.attack.map(Name),
            replies: Replies(node.replies.to_vec()),
            otherwise: node.otherwise,
        }))
    }
}

struct NodesIn(Vec<Node>);

impl<'de> Deserialize<'de> for NodesIn {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<NodesIn, D::Error> {
        from.deserialize_seq(NodesIn(Vec::new()))
    }
}

impl<'de> Visitor<'de> for NodesIn {
    type Value = NodesIn;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<NodesIn, A::Error> {
        while let Some(StoredNode { r#move, replies, otherwise }) = list.next_element()? {
            let (index, attack) = (self.0.len(), r#move.map(|Name(point)| point));
            if attack.is_none() && index > 0 {
                return Err(de::Error::custom(format!("node {index}: it has no move")));
            }
            self.0.try_reserve(1).map_err(|_| de::Error::custom("there is not enough memory"))?;
            self.0.push(Node { attack, replies: replies.0.as_slice().into(), otherwise });
        }
        Ok(self)
    }
}
