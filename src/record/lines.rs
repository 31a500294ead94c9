//! Plain text: a game a line, as pos or offsets, or one game written down the page.

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Step};
use super::{excerpt, offsets, pos};

pub(super) fn read(text: &str, size: usize) -> Box<dyn Iterator<Item = Result<Draft>> + '_> {
    if is_one_game(text) {
        Box::new(std::iter::once(game(filled_lines(text), size)))
    } else {
        Box::new(filled_lines(text).map(move |line| game([line], size)))
    }
}

pub(super) fn starts_with_moves(text: &str) -> bool {
    let first = filled_lines(text).next().and_then(|(_, line)| pos::parse(line).ok());
    first.is_some_and(|points| !points.is_empty())
}

/// The numbered lines that are not blank, without their comments, which start with a lone `#`.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| line.split("# ").next().unwrap_or_default().trim());
    let filled = |line: &str| line.contains(|c: char| !c.is_whitespace() && !",;#".contains(c));
    (1..).zip(bare).filter(move |(_, line)| filled(line))
}

/// Move numbers run on from line to line, or there is one move on each.
fn is_one_game(text: &str) -> bool {
    let numbered = |line: &str| {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        digits > 0 && &line[..digits] != "1" && !offsets::recognises(line)
    };
    let lines = || filled_lines(text).map(|(_, line)| line);
    let Some(second) = lines().nth(1) else { return false };
    numbered(second) && lines().next().is_some_and(|first| first.starts_with('1'))
        || lines().all(|line| pos::parse(line).is_ok_and(|points| points.len() == 1))
}

fn game<'a>(lines: impl IntoIterator<Item = (usize, &'a str)>, size: usize) -> Result<Draft> {
    let mut draft = Draft::default();
    let mut moves = 0;
    for (number, line) in lines {
        let points = if moves == 0 && offsets::recognises(line) {
            offsets::parse(line, size)
        } else {
            pos::parse_after(first_column(line), moves)
        };
        let points = points.with_context(|| format!("line {number}"))?;
        ensure!(!points.is_empty(), "line {number}: there is no move in {}", excerpt(line));
        for point in points {
            draft.push(number, Step::Play(point, None))?;
            moves += 1;
        }
    }
    Ok(draft)
}

/// In a table of puzzles, a word follows the position after a tab.
fn first_column(line: &str) -> &str {
    let is_word = |field: &str| field.len() > 1 && field.chars().all(char::is_alphabetic);
    match line.split_once('\t') {
        Some((first, rest)) if rest.split('\t').next().is_some_and(is_word) => first,
        _ => line,
    }
}
