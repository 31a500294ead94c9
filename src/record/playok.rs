//! playok's text: tags in brackets, numbered moves, and a result.

use anyhow::{Context, Result, ensure};

use super::draft::{Draft, Step};
use super::{GameResult, excerpt, pos};
use crate::game::{Color, Rule};

const GOMOKU: &str = "61";
/// These record the opening's swap. Each takes up a turn, but places no stone.
const SWAP_WORDS: [&str; 3] = ["white", "black", "--"];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// Tags come first, unless only the moves were copied.
pub(super) fn recognises(text: &str) -> bool {
    let own_word = |word: &str| SWAP_WORDS.contains(&word) || RESULTS.contains(&word);
    let text = text.trim_start();
    text.lines().next().and_then(tag).is_some()
        || text.starts_with("1.") && text.split_whitespace().any(own_word)
}

pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Draft>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let mut sheet = Sheet::default();
        let mut fault = None;
        let mut in_moves = false;
        while let Some((number, line)) =
            lines.next_if(|(_, line)| !in_moves || tag(line).is_none() && !starts_game(line))
        {
            in_moves = tag(line).is_none();
            if fault.is_none() {
                fault = sheet.line(number, line).with_context(|| format!("line {number}")).err();
            }
        }
        Some(fault.map_or_else(|| Ok(sheet.finish()), Err))
    })
}

fn starts_game(line: &str) -> bool {
    line.trim_start().starts_with("1.")
}

fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.chars().all(char::is_alphanumeric).then_some((name, value))
}

/// A game being read. Its names and result belong to seats, which a swap gives other colours.
#[derive(Default)]
struct Sheet {
    draft: Draft,
    turns: usize,
    stones: usize,
    swapped: bool,
}

impl Sheet {
    fn line(&mut self, number: usize, line: &str) -> Result<()> {
        match tag(line) {
            Some(("Black", name)) => self.draft.black = Some(name.into()),
            Some(("White", name)) => self.draft.white = Some(name.into()),
            Some(("Result", result)) => self.result(result),
            Some(("GameType", value)) => {
                let mut fields = value.split(',').map(str::trim);
                ensure!(
                    fields.next() == Some(GOMOKU),
                    "game type {} is not gomoku",
                    excerpt(value)
                );
                let size = fields.next_back().map(str::parse).transpose();
                self.draft.size = size.ok().context("the game type does not end with a size")?;
            }
            Some(_) => {}
            None => line.split_whitespace().try_for_each(|word| self.word(number, word))?,
        }
        Ok(())
    }

    fn word(&mut self, line: usize, word: &str) -> Result<()> {
        if RESULTS.contains(&word) {
            self.result(word);
            return Ok(());
        }
        let word = match word.split_once('.') {
            Some((number, rest)) if number.parse() == Ok(self.turns / 2 + 1) => rest,
            _ => word,
        };
        if SWAP_WORDS.iter().any(|swap| swap.eq_ignore_ascii_case(word)) {
            self.turns += 1;
            return Ok(());
        }
        for point in pos::parse_after(word, self.stones)? {
            self.draft.push(line, Step::Play(point, None))?;
            self.swapped = self.turns % 2 != self.stones % 2;
            self.turns += 1;
            self.stones += 1;
        }
        Ok(())
    }

    fn result(&mut self, word: &str) {
        self.draft.result = match word {
            "1-0" => Some(GameResult::Win(Color::Black)),
            "0-1" => Some(GameResult::Win(Color::White)),
            "1/2-1/2" => Some(GameResult::Draw),
            _ => None,
        };
    }

    fn finish(self) -> Draft {
        let mut draft = self.draft;
        draft.rule = Some(Rule::Standard);
        if self.swapped {
            std::mem::swap(&mut draft.black, &mut draft.white);
            if let Some(GameResult::Win(winner)) = &mut draft.result {
                *winner = !*winner;
            }
        }
        draft
    }
}
