//! Our own JSON form of a record, which holds everything in it.

mod tree;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use tree::StoredTree;

use super::details::PLAYERS;
use super::draft::{Draft, Given, MAX_STEPS};
use super::line::{self, Line};
use super::tree::{NodeId, ROOT, Tree};
use super::{GameResult, Record, comment, excerpt};
use crate::game::{Color, GameError, Point};

/// Version 2 adds the tree. A record that needs none is written as version 1, for older readers.
const VERSION: u32 = 2;
/// The names of the fields of `Stored`.
const FIELDS: &str =
    "version size rule moves colors to_move black white result comments setup summary tree";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    size: Option<usize>,
    rule: Option<String>,
    moves: Option<Vec<(u8, u8)>>,
    colors: Option<Vec<String>>,
    to_move: Option<String>,
    black: Option<String>,
    white: Option<String>,
    result: Option<String>,
    #[serde(default)]
    comments: Vec<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing)]
    tree: Option<StoredTree>,
}

/// The lists of a game, measured without being kept.
#[derive(Deserialize)]
struct Lists {
    version: u32,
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
    draft.count_text(text.len())?;
    let fault = |error| fault(&error, line);
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).map_err(fault)?;
    for name in fields.into_keys().filter(|name| FIELDS.split(' ').all(|known| known != name)) {
        draft.warn(line, &format!("the field {} is not known", excerpt(&name)), None);
    }
    let Lists { version, moves, colors, comments } = serde_json::from_str(text).map_err(fault)?;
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
    (draft.size, draft.black, draft.white) =
        (stored.size, stored.black.take(), stored.white.take());
    draft.rule = stored.rule.as_ref().map(|name| name.parse()).transpose()?;
    draft.result = match stored.result.as_deref() {
        None => None,
        Some("draw") => Some(GameResult::Draw),
        Some(winner) => Some(GameResult::Win(color(winner).context("the result")?)),
    };
    let size = stored.size.unwrap_or(given.size());
    draft.tree = match stored.tree.take() {
        None => stored.straight_tree(size)?,
        Some(StoredTree(tree)) if stored.is_bare() => tree,
        // A program that knows only version 1 edits the fields, and passes the tree on as it was.
        Some(StoredTree(mut tree)) => {
            let line = Line::first(&tree, size, draft.rule.unwrap_or(given.default_rule))?;
            if !stored.has_stones_of(&line)? {
                draft.warn(place, "the moves are not the tree's, so the tree was left out", None);
                tree = stored.straight_tree(size)?;
            } else if stored.replace_comments(&mut tree, line)? {
                draft.warn(place, "the comments are not the tree's, and replace them", None);
            }
            tree
        }
    };
    Ok(draft)
}

impl Stored {
    fn of(record: &Record, line: &Line) -> Stored {
        let game = &line.game;
        let [black, white] = record.players.clone();
        Stored {
            version: 1,
            size: Some(game.size()),
            rule: Some(game.rule().to_string()),
            moves: Some(game.moves().map(|point| (point.x(), point.y())).collect()),
            colors: Some(game.stones().iter().map(|(_, color)| color.to_string()).collect()),
            to_move: Some(game.to_move().to_string()),
            black,
            white,
            result: record.result.map(GameResult::word),
            comments: line.comments.clone(),
            setup: (line.setup > 0).then_some(line.setup),
            summary: line.summary.clone(),
            tree: None,
        }
    }

    /// Whether no field describes the main line.
    fn is_bare(&self) -> bool {
        let Stored { moves, colors, to_move, setup, summary, .. } = self;
        let fields = (moves, colors, to_move, setup, summary);
        matches!(fields, (None, None, None, None, None)) && self.comments.is_empty()
    }

    fn stones(&self) -> Result<Vec<(Point, Color)>> {
        let moves = self.moves.as_ref().context("missing field `moves`")?;
        let points = moves.iter().map(|&(x, y)| Point::new(x, y));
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
        let (placed, moves) = stones.split_at(self.setup.unwrap_or(0).min(stones.len()));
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

    /// Puts the comments that are given on the tree's first `line`, if they are not its own.
    fn replace_comments(mut self, tree: &mut Tree, line: Line) -> Result<bool> {
        if self.comments.is_empty() {
            self.comments.clone_from(&line.comments);
        }
        self.summary = self.summary.or_else(|| line.summary.clone());
        let differ = (&self.comments, &self.summary) != (&line.comments, &line.summary);
        if differ {
            tree.retain_on_main_line(|property| !matches!(property.name, "C" | "GC"));
            self.add_comments(tree, line.setup, &line.nodes[line.setup..])?;
        }
        Ok(differ)
    }

    /// Whether the stones and the turn are those of the tree's first line.
    fn has_stones_of(&self, line: &Line) -> Result<bool> {
        // Set-up stones have no order.
        let sorted = |mut stones: Vec<(Point, Color)>| {
            let setup = line.setup.min(stones.len());
            stones[..setup].sort_unstable();
            stones
        };
        let [ours, theirs] = [self.stones()?, line.game.stones().to_vec()].map(sorted);
        Ok(ours == theirs
            && self.to_move.as_ref().is_none_or(|side| *side == line.game.to_move().to_string())
            && self.setup.is_none_or(|setup| setup == line.setup))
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
        let fields = serde_json::to_vec(&Stored { version: VERSION, ..stored })?;
        out.write_all(&fields[..fields.len() - 1])?;
        out.write_all(br#","tree":"#)?;
        tree::write(&record.tree, out)?;
        out.write_all(b"}")?;
    }
    Ok(writeln!(out)?)
}
