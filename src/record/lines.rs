//! Plain text: a game a line, or one game written down the page.

use anyhow::{Context, Result, ensure};

use super::draft::Draft;
use super::pos::{self, Scanner};
use super::row::Layout;
use super::{comment, offsets};
use crate::game::Names;

/// How many lines show whether a text is a list of games.
const SAMPLE: usize = 1000;

pub(super) fn read(text: &str, names: Names) -> Box<dyn Iterator<Item = Result<Draft>> + '_> {
    let layout = Layout::of(text, names);
    if is_one_game(text) {
        return Box::new(std::iter::once(game(filled_lines(text), layout)));
    }
    let games = move || filled_lines(text).map(move |line| game([line], layout));
    let sample = Vec::from_iter(games().take(SAMPLE).map(|game| game.is_ok()));
    // Some other format gets one refusal, though a few of its lines may pass for games.
    if 4 * sample.iter().filter(|&&is_game| is_game).count() < sample.len() {
        Box::new(games().filter(Result::is_err).take(1))
    } else {
        Box::new(games())
    }
}

pub(super) fn has_games(text: &str, names: Names) -> bool {
    read(text, names).any(|game| game.is_ok())
}

/// Whether the text is blank, or starts as moves do, be they right or wrong.
pub(super) fn starts_like_moves(text: &str) -> bool {
    let is_like = |line: &str| pos::starts_with_a_move(line) || line.is_ascii();
    filled_lines(text).next().is_none_or(|(_, line)| is_like(line))
}

pub(super) fn starts_with_moves(text: &str, names: Names) -> bool {
    filled_lines(text).next().is_some_and(|line| game([line], Layout::of(line.1, names)).is_ok())
}

/// A spreadsheet's empty row still has its separators.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let filled = |line: &str| line.contains(|c: char| !c.is_whitespace() && !",;".contains(c));
    comment::bare_lines(text).filter(move |(_, line)| filled(line))
}

/// Move numbers run on from line to line, or there is one move on each.
fn is_one_game(text: &str) -> bool {
    let numbered = |line: &str| {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        digits > 0 && &line[..digits] != "1" && !offsets::recognises(line)
    };
    let lines = || filled_lines(text).map(|(_, line)| line);
    let Some(second) = lines().nth(1) else { return false };
    let starts_count = |first: &str| first.starts_with('1') && pos::starts_with_a_move(first);
    numbered(second) && lines().next().is_some_and(starts_count)
        || lines().all(|line| Scanner::default().read(line).is_ok_and(|moves| moves.len() == 1))
}

fn game<'a>(lines: impl IntoIterator<Item = (usize, &'a str)>, layout: Layout) -> Result<Draft> {
    let (mut draft, mut scanner) = (Draft::default(), Scanner::default());
    let (mut has_stones, mut last) = (false, 0);
    for (number, line) in lines {
        let moves = layout.read(line, &mut scanner, |doubt| draft.warn(number, doubt));
        for played in moves.with_context(|| format!("line {number}"))? {
            draft.play(number, played)?;
            has_stones |= played.is_some();
        }
        last = number;
    }
    ensure!(has_stones, "line {last}: there is no move in it but a pass");
    Ok(draft)
}
