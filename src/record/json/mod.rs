//! Our own JSON form of a record, which holds everything in it.

mod edits;
mod tree;
mod whole;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use edits::Digest;
use tree::StoredTree;
use whole::Whole;

use super::details::PLAYERS;
use super::draft::{Draft, Given, MAX_STEPS};
use super::line::{self, Line};
use super::tree::{NodeId, ROOT, Tree};
use super::{GameResult, Record, RecordError, comment, excerpt};
use crate::game::{Color, GameError, Point, Rule};

/// Version 2 adds the tree.
const VERSION: u32 = 2;
/// The names of the fields of `Stored`.
const FIELDS: &str =
    "version size rule moves colors to_move black white result comments setup summary digest tree";
/// An unknown field with one of these in its name may stand for a field that changes the game.
const STEMS: [(&str, &str); 6] = [
    ("rule", "rule"),
    ("size", "size"),
    ("colo", "colors"),
    ("tomove", "to_move"),
    ("turn", "to_move"),
    ("side", "to_move"),
];

#[derive(Serialize, Deserialize)]
struct Stored {
    version: Whole<u32>,
    size: Option<Whole<usize>>,
    rule: Option<String>,
    moves: Option<Vec<(Whole<u8>, Whole<u8>)>>,
    colors: Option<Vec<String>>,
    to_move: Option<String>,
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    #[serde(default)]
    comments: Vec<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Whole<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<Digest>,
    #[serde(skip_serializing)]
    tree: Option<StoredTree>,
}

/// The lists of a game, measured without being kept.
#[derive(Deserialize)]
struct Lists {
    version: Whole<u32>,
    moves: Option<Vec<IgnoredAny>>,
    colors: Option<Vec<IgnoredAny>>,
    comments: Option<Vec<IgnoredAny>>,
}

pub(super) fn recognises(text: &str) -> bool {
    comment::skip(text).strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str, given: Given) -> impl Iterator<Item = Result<Draft>> {
    let (mut rest, mut line, mut counted) = (text, 1, 0);
    std::iter::from_fn(move || {
        let start = comment::skip(rest);
        line += text[counted..text.len() - start.len()].matches('\n').count();
        counted = text.len() - start.len();
        let mut stream = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
        Some(match stream.next()? {
            Ok(_) => {
                let game;
                (game, rest) = start.split_at(stream.byte_offset());
                read_game(game, line, given)
            }
            Err(error) => {
                // The next game starts a line, which may be the one that showed the error.
                let mut ends = start.match_indices('\n').skip(error.line().saturating_sub(2));
                let next = ends.find(|&(at, _)| start[at + 1..].starts_with("{\""));
                rest = next.map_or("", |(at, _)| &start[at..]);
                Err(fault(&error, line))
            }
        })
    })
}

/// An error in the game that starts on `line`, with its place in the whole file.
fn fault(error: &serde_json::Error, line: usize) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (line, column) = (line + error.line().saturating_sub(1), error.column());
    anyhow!("not a game in wuzi's JSON: {cause:.200} at line {line} column {column}")
}

fn read_game(text: &str, line: usize, given: Given) -> Result<Draft> {
    let mut draft = Draft::default();
    let fault = |error| fault(&error, line);
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).map_err(fault)?;
    for name in fields.keys().filter(|name| FIELDS.split(' ').all(|known| known != *name)) {
        let (lower, name) = (name.to_lowercase(), excerpt(name));
        let is_meant =
            |&&(stem, field): &&(&str, &str)| lower.contains(stem) && !fields.contains_key(field);
        if let Some((_, field)) = STEMS.iter().find(is_meant) {
            bail!(
                RecordError::coded(
                    "misspelt_field",
                    "the field {} is not known, and {} is missing",
                    &[&name, &field]
                )
                .on_line(line)
            );
        }
        draft
            .warn(line, RecordError::coded("unknown_field", "the field {} is not known", &[&name]));
    }
    let Lists { version: Whole(version), moves, colors, comments } =
        serde_json::from_str(text).map_err(fault)?;
    ensure!(
        (1..=VERSION).contains(&version),
        "line {line}: the game has version {version}, but this wuzi reads 1 to {VERSION}"
    );
    let fits = [moves, colors, comments].iter().flatten().all(|list| list.len() <= MAX_STEPS);
    ensure!(fits, "line {line}: the game has more than {MAX_STEPS} entries");
    let stored = serde_json::from_str(text).map_err(fault)?;
    draft.note_line(line);
    fill(draft, stored, line, given).with_context(|| format!("line {line}"))
}

fn fill(mut draft: Draft, mut stored: Stored, place: usize, given: Given) -> Result<Draft> {
    draft.size = stored.size.map(|size| size.0);
    if let Some(StoredTree(tree)) = stored.tree.take() {
        return edits::merge(draft, stored, tree, place, given);
    }
    (draft.rule, draft.result) = (stored.rule()?, stored.result()?);
    draft.tree = stored.straight_tree(draft.size.unwrap_or(given.size()))?;
    (draft.black, draft.white) = (stored.black, stored.white);
    Ok(draft)
}

impl Stored {
    fn of(record: &Record, line: &Line) -> Stored {
        let game = &line.game;
        let [black, white] = record.players.clone();
        Stored {
            version: Whole(VERSION),
            size: Some(Whole(game.size())),
            rule: Some(game.rule().to_string()),
            moves: Some(game.moves().map(|point| (Whole(point.x()), Whole(point.y()))).collect()),
            colors: Some(game.stones().iter().map(|(_, color)| color.to_string()).collect()),
            to_move: Some(game.to_move().to_string()),
            black,
            white,
            result: record.result.map(GameResult::word),
            comments: line.comments.clone(),
            setup: (line.setup > 0).then_some(Whole(line.setup)),
            summary: line.summary.clone(),
            digest: None,
            tree: None,
        }
    }

    fn rule(&self) -> Result<Option<Rule>> {
        Ok(self.rule.as_ref().map(|name| name.parse()).transpose()?)
    }

    fn result(&self) -> Result<Option<GameResult>> {
        Ok(match self.result.as_deref() {
            None | Some("") => None,
            Some("draw") => Some(GameResult::Draw),
            Some(winner) => Some(GameResult::Win(color(winner).context("the result")?)),
        })
    }

    fn setup(&self) -> usize {
        self.setup.map_or(0, |setup| setup.0)
    }

    fn stones(&self) -> Result<Vec<(Point, Color)>> {
        let moves = self.moves.as_ref().context("missing field `moves`")?;
        let points = moves.iter().map(|&(x, y)| Point::new(x.0, y.0));
        let Some(colors) = &self.colors else {
            return Ok(points.zip(Color::ALL.into_iter().cycle()).collect());
        };
        let count = moves.len();
        ensure!(colors.len() == count, "there are {} colors for {count} moves", colors.len());
        points.zip(colors).map(|(point, name)| Ok((point, color(name)?))).collect()
    }

    /// The tree of the main line's stones and comments.
    fn straight_tree(&self, size: usize) -> Result<Tree> {
        let stones = self.stones()?;
        let (placed, moves) = stones.split_at(self.setup().min(stones.len()));
        if let Some(&(point, _)) = placed.iter().find(|(point, _)| !point.has_letters()) {
            bail!("a setup stone: {}", GameError::OffBoard(point, size));
        }
        let to_move = self.to_move.as_deref().map(color).transpose()?;
        let mut tree = line::straight_tree(placed, moves, to_move)?;
        let nodes = Vec::from_iter(tree.first_line(ROOT).skip(1).take(moves.len()));
        self.add_comments(&mut tree, placed.len(), &nodes)?;
        Ok(tree)
    }

    /// `moves` are the nodes of the stones that follow the `setup` ones.
    fn add_comments(&self, tree: &mut Tree, setup: usize, moves: &[NodeId]) -> Result<()> {
        let (mut comments, mut summary) = (self.comments.iter(), None);
        for text in self.summary.iter().chain(comments.by_ref().take(setup).flatten()) {
            line::append(&mut summary, text);
        }
        for (&node, comment) in [(&ROOT, &summary)].into_iter().chain(moves.iter().zip(comments)) {
            let texts = comment.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
            texts.into_iter().try_for_each(|text| tree.add_text(node, "C", text))?;
        }
        Ok(())
    }
}

fn color(name: &str) -> Result<Color> {
    match name {
        "black" => Ok(Color::Black),
        "white" => Ok(Color::White),
        _ => bail!("{} is neither black nor white", excerpt(name)),
    }
}

/// The record on one line.
pub(super) fn write(record: &Record, out: &mut impl Write) -> Result<()> {
    let main_line = record.main_line()?;
    let stored = Stored::of(record, main_line.as_ref().unwrap_or(&record.line));
    let mut straight = stored.straight_tree(record.game().size())?;
    let result = record.result.map(GameResult::value);
    for (name, text) in PLAYERS.into_iter().zip(&record.players).chain([("RE", &result)]) {
        text.iter().try_for_each(|text| straight.add_text(ROOT, name, text))?;
    }
    if straight == record.tree {
        serde_json::to_writer(&mut *out, &stored)?;
    } else {
        let digest = Some(edits::digest(&stored)?);
        let fields = serde_json::to_vec(&Stored { digest, ..stored })?;
        out.write_all(&fields[..fields.len() - 1])?;
        out.write_all(br#","tree":"#)?;
        tree::write(&record.tree, out)?;
        out.write_all(b"}")?;
    }
    Ok(writeln!(out)?)
}
