//! A record's tree is the truth, and its other fields are a view of the main line. A program may
//! edit either. The digest of the view, as it was written, tells which.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::whole::Whole;
use super::{RecordError, Stored, color};
use crate::game::{Color, Point};
use crate::record::draft::{Draft, Given};
use crate::record::line::Line;
use crate::record::tree::{Move, ROOT, Tree};
use crate::record::{GameResult, Record, rule_names, sgf};

/// The checksum of each part of the view that is not blank.
pub(super) type Digest = BTreeMap<String, Whole<u32>>;
/// The text of each part of a view. One that is null or absent says nothing, and is left out.
type View = BTreeMap<String, String>;

pub(super) fn digest(fields: &Stored) -> Result<Digest> {
    let parts = view(fields)?.into_iter().filter(|(_, text)| !text.is_empty());
    Ok(parts.map(|(name, text)| (name, Whole(checksum(&text)))).collect())
}

/// Gives the draft the tree, with the edits that were made to the fields.
pub(super) fn merge(
    draft: Draft,
    fields: Stored,
    tree: Tree,
    place: usize,
    given: Given,
) -> Result<Draft> {
    let mut judge = Judge { said: view(&fields)?, digest: fields.digest.as_ref(), draft, place };
    for name in tree.first_line(ROOT).flat_map(|node| tree.texts(node, "RU")) {
        if !rule_names::is_an_editors_default(name.trim()) {
            sgf::read_rule(&mut judge.draft, name.trim(), place);
        }
    }
    let rule = judge.draft.rule;
    if rule.map_or(Ok(true), |rule| judge.is_edited("rule", rule.name()))? {
        judge.draft.rule = fields.rule()?;
    }
    let size = judge.draft.size.unwrap_or(given.size());
    let line = Line::first(&tree, size, judge.draft.rule.unwrap_or(given.default_rule))?;
    let mut record = Record::assemble(tree, line, Vec::new());
    let result = record.result.or(record.game().outcome().map(GameResult::from));
    let held = view(&Stored {
        result: result.map(GameResult::word),
        ..Stored::of(&record, &record.line)
    })?;
    let mut is_edited =
        |name: &str| judge.is_edited(name, held.get(name).map_or("", String::as_str));

    let stones = if fields.moves.is_some() { fields.stones()? } else { Vec::new() };
    if is_edited("moves")? {
        let old = set_up(record.game().stones(), record.setup());
        ensure!(set_up(&stones, fields.setup()) == old, "set-up stones are edited in the tree");
        ensure!(stones.iter().all(|(point, _)| point.has_letters()), "a move is off every board");
        record.set_main_line(&stones)?;
    }
    let is_in_step = |record: &Record, count: usize| {
        let played = record.setup().min(count)..count;
        stones.get(played.clone()).is_none_or(|it| Some(it) == record.game().stones().get(played))
    };
    if let Some(side) = fields.to_move.as_deref().map(color).transpose()?
        && side != record.game().to_move()
        && record.game().stones().len() == stones.len()
        && is_edited("to_move")?
    {
        record.tree.add_child(record.line.end, Some(Move { color: !side, point: None }))?;
    }
    for (side, name) in Color::ALL.into_iter().zip([&fields.black, &fields.white]) {
        if is_edited(&side.to_string())? {
            record.name_player(side, name.as_deref().unwrap_or_default())?;
        }
    }
    if is_edited("result")? {
        record.name_result(fields.result()?)?;
    }
    if is_edited("summary")? {
        record.set_comment(None, fields.summary.as_deref().unwrap_or_default())?;
    }
    for (stone, text) in fields.comments.iter().enumerate() {
        if is_edited(&comment_name(stone))? {
            let is_there = stone < record.game().stones().len() && is_in_step(&record, stone + 1);
            if is_there {
                record.set_comment(Some(stone), text.as_deref().unwrap_or_default())?;
            }
            let is_lost = !is_there && text.is_some() && fields.digest.is_some();
            ensure!(!is_lost, "{} is on a move that the main line lacks", comment_name(stone));
        }
    }
    judge.draft.tree = record.tree;
    Ok(judge.draft)
}

struct Judge<'a> {
    said: View,
    digest: Option<&'a Digest>,
    draft: Draft,
    place: usize,
}

impl Judge<'_> {
    /// Whether a part of the fields is to replace what the tree `holds`.
    fn is_edited(&mut self, name: &str, holds: &str) -> Result<bool> {
        let Some(said) = self.said.get(name).filter(|said| *said != holds) else {
            return Ok(false);
        };
        let Some(digest) = self.digest else {
            // Nothing tells which side was edited, so the fields may only add to the tree.
            let is_within =
                |part: &str, all: &str| part.is_empty() || name == "moves" && all.starts_with(part);
            if !is_within(holds, said) && !is_within(said, holds) {
                let doubt = RecordError::coded(
                    "differs_from_tree",
                    "{} differs from the tree, which counts",
                    &[&name],
                );
                self.draft.warn(self.place, doubt);
            }
            return Ok(is_within(holds, said));
        };
        let written = digest.get(name).map_or(checksum(""), |sum| sum.0);
        let [in_fields, in_tree] = [said, holds].map(|text| checksum(text) != written);
        let clashes = in_fields && in_tree && !said.is_empty();
        ensure!(!clashes, "{name} was edited both in the tree and beside it, and the edits differ");
        Ok(in_fields && !in_tree)
    }
}

fn view(fields: &Stored) -> Result<View> {
    let Stored { black, white, result, summary, to_move, .. } = fields;
    let rule = &fields.rule()?.map(|rule| rule.to_string());
    let moves = &fields.moves.as_ref().map(|_| moves_text(fields)).transpose()?;
    let names = ["rule", "moves", "to_move", "black", "white", "result", "summary"];
    let texts = names.into_iter().zip([rule, moves, to_move, black, white, result, summary]);
    let texts = texts.filter_map(|(name, text)| Some((name.to_owned(), text.as_deref()?)));
    let comments = fields.comments.iter().map(|text| text.as_deref().unwrap_or_default());
    let parts = texts.chain((0..).map(comment_name).zip(comments));
    Ok(parts.map(|(name, text)| (name, text.trim().to_owned())).collect())
}

/// Stored digests are of this text, so it must not change.
fn moves_text(fields: &Stored) -> Result<String> {
    let stones = fields.stones()?;
    let placed = set_up(&stones, fields.setup());
    let spelt = |stones: &[(Point, Color)]| -> String {
        stones.iter().map(|(at, color)| format!("{color},{},{};", at.x(), at.y())).collect()
    };
    let text = [spelt(&placed), spelt(&stones[placed.len()..])];
    Ok(if stones.is_empty() { String::new() } else { text.join("|") })
}

/// The first stones, which have no order of their own.
fn set_up(stones: &[(Point, Color)], count: usize) -> Vec<(Point, Color)> {
    let mut placed = stones[..count.min(stones.len())].to_vec();
    placed.sort_unstable();
    placed
}

fn comment_name(stone: usize) -> String {
    format!("comments[{stone}]")
}

fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}
