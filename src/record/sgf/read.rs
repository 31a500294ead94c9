//! What SGF's properties mean.

use anyhow::{Context, Result, bail, ensure};

use super::syntax::{Scanner, Token};
use crate::game::{Color, Point, Rule};
use crate::record::draft::{Draft, MAX_STEPS, Step};
use crate::record::{GameResult, excerpt};

/// Gomoku is game 4, but its programs also write Go's 1, and 5.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];

pub(in crate::record) fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    let mut scanner = Scanner::new(text);
    std::iter::from_fn(move || {
        let mut draft = Draft::default();
        let mut node = Vec::new();
        let mut meaning = Ok(());
        let syntax = scanner.game(|token| match token {
            _ if meaning.is_err() => {}
            Token::Value { line, .. } if node.len() == MAX_STEPS => {
                meaning = Err(anyhow::anyhow!("line {line}: a node has too many values"));
            }
            Token::Value { name, value, line } => node.push((name.to_owned(), value, line)),
            Token::NodeEnd => meaning = read_node(&mut draft, &mut node),
        })?;
        Some(syntax.and(meaning).map(|()| draft))
    })
}

/// A node's properties may be written in any order, but take effect in this one.
fn read_node(draft: &mut Draft, node: &mut Vec<(String, String, usize)>) -> Result<()> {
    node.sort_by_key(|(name, ..)| match name.as_str() {
        "SZ" => 0,
        "AE" => 1,
        "AB" | "AW" => 2,
        "PL" => 3,
        "B" | "W" => 4,
        _ => 5,
    });
    node.drain(..).try_for_each(|(name, value, line)| {
        read_property(draft, &name, value, line).with_context(|| format!("line {line}: {name}"))
    })
}

fn read_property(draft: &mut Draft, name: &str, text: String, line: usize) -> Result<()> {
    let value = text.trim();
    let color = if name.ends_with('B') { Color::Black } else { Color::White };
    match name {
        "GM" => ensure!(GAME_TYPES.contains(&value), "game type {} is not gomoku", excerpt(value)),
        "SZ" => draft.size = Some(size(value)?),
        "RU" => draft.rule = rule(value),
        "RE" => draft.result = result(value),
        "PB" => draft.black = Some(text),
        "PW" => draft.white = Some(text),
        "C" | "GC" => draft.push(line, Step::Comment(text))?,
        "PL" => draft.push(line, Step::Turn(player(value)?))?,
        // On a board of 20 or more, `tt` is a point.
        "B" | "W"
            if value.is_empty() || value == "tt" && draft.size.is_none_or(|size| size < 20) =>
        {
            draft.push(line, Step::Turn(!color))?;
        }
        "B" | "W" => draft.push(line, Step::Play(point(value)?, Some(color)))?,
        "AB" | "AW" | "AE" if !value.is_empty() => {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (point(from)?, point(to)?);
            let span = |a: u8, b: u8| a.min(b)..=a.max(b);
            for y in span(from.y(), to.y()) {
                for x in span(from.x(), to.x()) {
                    draft
                        .push(line, Step::Set(Point::new(x, y), (name != "AE").then_some(color)))?;
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn point(value: &str) -> Result<Point> {
    match value.to_ascii_lowercase().as_bytes() {
        &[x @ b'a'..=b'z', y @ b'a'..=b'z'] => Ok(Point::new(x - b'a', y - b'a')),
        _ => bail!("{} is not a point: expected two letters, as in hh", excerpt(value)),
    }
}

fn size(value: &str) -> Result<usize> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    ensure!(width == height, "the board {} is not a square", excerpt(value));
    width.parse().ok().with_context(|| format!("{} is not a board size", excerpt(value)))
}

fn player(value: &str) -> Result<Color> {
    match value {
        "B" | "b" | "1" => Ok(Color::Black),
        "W" | "w" | "2" => Ok(Color::White),
        _ => bail!("{} is neither B nor W", excerpt(value)),
    }
}

/// A name or a Gomocup number. Go editors write their own rules here, which mean nothing to us.
fn rule(value: &str) -> Option<Rule> {
    let renju = ["renju", "rif"].iter().any(|name| value.to_lowercase().contains(name));
    let numbered = || Rule::from_code(value.parse().ok()?);
    value.parse().ok().or_else(numbered).or(renju.then_some(Rule::Renju))
}

fn result(value: &str) -> Option<GameResult> {
    match value.to_ascii_lowercase().as_str() {
        "0" | "draw" | "jigo" => Some(GameResult::Draw),
        text => Some(GameResult::Win(player(text.split('+').next()?).ok()?)),
    }
}
