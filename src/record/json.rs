//! Our own JSON form of a record, which holds everything in it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::draft::{Draft, MAX_STEPS, Step};
use super::{GameResult, Record, comment, excerpt};
use crate::game::{Color, Point};

const VERSION: u32 = 1;
/// The names of the fields of `Stored`.
const FIELDS: &str =
    "version size rule moves colors to_move black white result comments setup summary";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    size: Option<usize>,
    rule: Option<String>,
    moves: Vec<(u8, u8)>,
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
}

/// The lists of a game, measured without being kept.
#[derive(Deserialize)]
struct Lists {
    moves: Option<Vec<IgnoredAny>>,
    colors: Option<Vec<IgnoredAny>>,
    comments: Option<Vec<IgnoredAny>>,
}

pub(super) fn recognises(text: &str) -> bool {
    comment::skip(text).strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    let (mut rest, mut line, mut counted) = (text, 1, 0);
    std::iter::from_fn(move || {
        // Nothing can be read after an error of syntax.
        let start = comment::skip(std::mem::take(&mut rest));
        line += text[counted..text.len() - start.len()].matches('\n').count();
        counted = text.len() - start.len();
        let mut stream = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
        Some(stream.next()?.map_err(|error| fault(&error, line)).and_then(|_| {
            let game;
            (game, rest) = start.split_at(stream.byte_offset());
            read_game(game, line)
        }))
    })
}

/// An error in the game that starts on `line`, with its place in the whole file.
fn fault(error: &serde_json::Error, line: usize) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (line, column) = (line + error.line().saturating_sub(1), error.column());
    anyhow!("not a game in wuzi's JSON: {cause:.200} at line {line} column {column}")
}

fn read_game(text: &str, line: usize) -> Result<Draft> {
    let mut draft = Draft::default();
    draft.count_text(text.len())?;
    let fault = |error| fault(&error, line);
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).map_err(fault)?;
    for name in fields.into_keys().filter(|name| FIELDS.split(' ').all(|known| known != name)) {
        draft.warn(line, &format!("the field {} is not known", excerpt(&name)), None);
    }
    let Lists { moves, colors, comments } = serde_json::from_str(text).map_err(fault)?;
    let fits = [moves, colors, comments].iter().flatten().all(|list| list.len() <= MAX_STEPS);
    ensure!(fits, "line {line}: the game has more than {MAX_STEPS} entries");
    let stored = serde_json::from_str(text).map_err(fault)?;
    fill(draft, stored, line).with_context(|| format!("line {line}"))
}

fn fill(mut draft: Draft, stored: Stored, line: usize) -> Result<Draft> {
    let Stored { version, moves, .. } = stored;
    ensure!(version == VERSION, "the game has version {version}, but this wuzi reads {VERSION}");
    let colors = stored
        .colors
        .unwrap_or_else(|| (0..moves.len()).map(|turn| Color::ALL[turn % 2].to_string()).collect());
    ensure!(
        colors.len() == moves.len(),
        "there are {} colors for {} moves",
        colors.len(),
        moves.len()
    );
    (draft.size, draft.black, draft.white) = (stored.size, stored.black, stored.white);
    draft.rule = stored.rule.map(|name| name.parse()).transpose()?;
    draft.result = match stored.result.as_deref() {
        None => None,
        Some("draw") => Some(GameResult::Draw),
        Some(winner) => Some(GameResult::Win(color(winner).context("the result")?)),
    };
    draft.push(line, Step::Comment(stored.summary.unwrap_or_default()))?;
    let mut comments = stored.comments.into_iter();
    for (index, ((x, y), name)) in moves.into_iter().zip(colors).enumerate() {
        let step = if index < stored.setup.unwrap_or(0) { Step::Set } else { Step::Play };
        draft.push(line, step(Point::new(x, y), Some(color(&name)?)))?;
        if let Some(comment) = comments.next().flatten() {
            draft.push(line, Step::Comment(comment))?;
        }
    }
    if let Some(name) = stored.to_move {
        draft.push(line, Step::Turn(color(&name)?))?;
    }
    Ok(draft)
}

fn color(name: &str) -> Result<Color> {
    match name {
        "black" => Ok(Color::Black),
        "white" => Ok(Color::White),
        _ => bail!("{} is neither black nor white", excerpt(name)),
    }
}

/// The record on one line.
pub(super) fn write(record: &Record) -> Result<String> {
    let game = &record.game;
    let stored = Stored {
        version: VERSION,
        size: Some(game.size()),
        rule: Some(game.rule().to_string()),
        moves: game.moves().map(|point| (point.x(), point.y())).collect(),
        colors: Some(game.stones().iter().map(|(_, color)| color.to_string()).collect()),
        to_move: Some(game.to_move().to_string()),
        black: record.black.clone(),
        white: record.white.clone(),
        result: record.result.map(|result| match result {
            GameResult::Win(winner) => winner.to_string(),
            GameResult::Draw => "draw".into(),
        }),
        comments: (0..game.stones().len()).map(|i| record.comment(i).map(String::from)).collect(),
        setup: (record.setup > 0).then_some(record.setup),
        summary: record.summary.clone(),
    };
    Ok(serde_json::to_string(&stored)? + "\n")
}
