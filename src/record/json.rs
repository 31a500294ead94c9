//! Our own JSON form of a record, which holds everything in it.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::draft::{Draft, Step};
use super::{GameResult, Record, excerpt};
use crate::game::{Color, Point};

const VERSION: u32 = 1;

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

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Stored>();
    let (mut line, mut counted) = (1, 0);
    std::iter::from_fn(move || {
        let start = text.len() - text.get(stream.byte_offset()..)?.trim_start().len();
        line += text.get(counted..start)?.matches('\n').count();
        counted = start;
        let stored = stream.next()?.context("not a game in wuzi's JSON");
        Some(stored.and_then(|stored| draft(stored, line)))
    })
}

fn draft(stored: Stored, line: usize) -> Result<Draft> {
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
    let mut draft = Draft::default();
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
