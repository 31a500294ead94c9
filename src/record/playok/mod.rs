//! playok's text: tags in brackets, numbered moves, and a result.

mod turns;

use anyhow::{Context, Result, bail, ensure};

use turns::{Kind, Turn};

use super::draft::{Draft, Given};
use super::pos::{self, Scanner};
use super::{GameResult, RecordError, comment, excerpt};
use crate::game::Color;

const RESULTS: [(&str, Option<GameResult>); 4] = [
    ("1-0", Some(GameResult::Win(Color::Black))),
    ("0-1", Some(GameResult::Win(Color::White))),
    ("1/2-1/2", Some(GameResult::Draw)),
    ("*", None),
];
/// The tags that describe a game, and their properties.
const DETAILS: [(&str, &str); 6] = [
    ("event", "EV"),
    ("site", "PC"),
    ("date", "DT"),
    ("round", "RO"),
    ("time", "CLOCK"),
    ("timecontrol", "TM"),
];

/// Tags come first, unless only the moves were copied.
pub(super) fn recognises(text: &str) -> bool {
    let own_word = |word: &str| result(word).is_some() || choice(word).is_some();
    let text = comment::skip(text);
    let mut words = comment::bare_lines(text).flat_map(|(_, line)| line.split_whitespace());
    text.lines().next().and_then(tag).is_some() || text.starts_with("1.") && words.any(own_word)
}

pub(super) fn read(text: &str, given: Given) -> impl Iterator<Item = Result<Draft>> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, line)| !comment::strip(line).is_empty()).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
        let mut sheet = Sheet::default();
        let mut fault = None;
        let mut in_moves = false;
        while let Some((number, line)) =
            lines.next_if(|(_, line)| !in_moves || tag(line).is_none() && !line.starts_with("1."))
        {
            in_moves = !moves_in(line).is_empty();
            if fault.is_none() {
                fault = sheet.line(number, line).with_context(|| format!("line {number}")).err();
            }
        }
        Some(fault.map_or_else(|| sheet.finish(given), Err))
    })
}

struct Tag<'a> {
    name: &'a str,
    value: &'a str,
    /// The rest of the line.
    rest: &'a str,
}

/// The tag that a line starts with.
fn tag(line: &str) -> Option<Tag<'_>> {
    let (name, quoted) = line.trim_start().strip_prefix('[')?.split_once(" \"")?;
    let (value, rest) = quoted.split_once("\"]")?;
    name.chars().all(char::is_alphanumeric).then_some(Tag { name, value, rest })
}

fn tags(line: &str) -> impl Iterator<Item = Tag<'_>> {
    std::iter::successors(tag(line), |last| tag(last.rest))
}

fn moves_in(line: &str) -> &str {
    comment::strip(tags(line).last().map_or(line, |last| last.rest))
}

fn result(word: &str) -> Option<Option<GameResult>> {
    RESULTS.into_iter().find(|&(text, _)| text == word).map(|(_, result)| result)
}

/// The colour that a word chooses, and any move number joined to it.
fn choice(word: &str) -> Option<(&str, Color)> {
    let (number, name) = word.rsplit_once('.').unwrap_or(("", word));
    let colors = [("black", Color::Black), ("white", Color::White)];
    colors.into_iter().find(|(text, _)| text.eq_ignore_ascii_case(name)).map(|(_, c)| (number, c))
}

/// A game being read. Its names and result belong to seats, which a swap gives other colours.
#[derive(Default)]
struct Sheet {
    draft: Draft,
    kind: Kind,
    scanner: Scanner,
    /// Each turn with its line.
    turns: Vec<(usize, Turn)>,
    has_ended: bool,
    ratings: [String; 2],
}

impl Sheet {
    fn line(&mut self, number: usize, line: &str) -> Result<()> {
        tags(line).try_for_each(|tag| self.tag(number, &tag))?;
        let moves = moves_in(line);
        moves.split_whitespace().try_for_each(|word| self.word(number, word))?;
        self.scanner.ensure_numbered_plainly()?;
        pos::doubts(moves)?.for_each(|doubt| self.draft.warn(number, doubt));
        Ok(())
    }

    fn tag(&mut self, line: usize, &Tag { name, value, .. }: &Tag) -> Result<()> {
        if self.kind == Kind::Untagged {
            self.kind = Kind::Untyped;
        }
        match name.to_lowercase().as_str() {
            "black" => self.draft.black = Some(value.into()),
            "white" => self.draft.white = Some(value.into()),
            "result" => self.draft.result = result(value).flatten(),
            "gametype" => self.game_type(value)?,
            "blackelo" | "blackrank" => self.ratings[0] = value.into(),
            "whiteelo" | "whiterank" => self.ratings[1] = value.into(),
            lower => match DETAILS.iter().find(|&&(tag, _)| tag == lower) {
                None => {
                    let doubt = RecordError::coded(
                        "unknown_field",
                        "the tag {} is not known",
                        &[&excerpt(name)],
                    );
                    match lower {
                        "rule" | "rules" | "variant" => {
                            self.draft.rule_fault = Some(doubt.on_line(line))
                        }
                        "size" | "boardsize" | "setup" | "fen" => bail!(doubt),
                        _ => self.draft.warn(line, doubt),
                    }
                }
                Some(_) if matches!(value, "?" | "-") => {}
                Some((_, "DT")) => self.draft.describe("DT", &value.replace('.', "-"))?,
                Some((_, property)) => self.draft.describe(property, value)?,
            },
        }
        Ok(())
    }

    fn game_type(&mut self, value: &str) -> Result<()> {
        let mut fields = value.split(',').map(str::trim);
        self.kind = match fields.next() {
            Some("60") => Kind::Gomoku,
            Some("61") => Kind::Swap2,
            _ => bail!("game type {} is not gomoku", excerpt(value)),
        };
        let size = fields.next_back().map(str::parse).transpose();
        self.draft.size = size.ok().context("the game type does not end with a size")?;
        Ok(())
    }

    fn word(&mut self, line: usize, word: &str) -> Result<()> {
        ensure!(!self.has_ended, "{} follows the game's result", excerpt(word));
        if let Some(result) = result(word) {
            let tagged = self.draft.result;
            if tagged.is_some() && result.is_some() && tagged != result {
                self.draft.warn(
                    line,
                    RecordError::coded("two_results", "{} overrules the Result tag", &[&word]),
                );
            }
            (self.draft.result, self.has_ended) = (result.or(tagged), true);
            return Ok(());
        }
        let chosen = choice(word);
        // Punctuation alone may stand for a turn, and would put every later one in the wrong seat.
        ensure!(
            word.contains(char::is_alphanumeric) || word.contains("--"),
            "expected a point or --, but found {}",
            excerpt(word)
        );
        for played in self.scanner.read(chosen.map_or(word, |(number, _)| number))? {
            self.turns.push((line, played.map_or(Turn::Skip, Turn::Stone)));
        }
        if let Some((_, color)) = chosen {
            self.scanner.skip_turn()?;
            self.turns.push((line, Turn::Choice(color)));
        }
        Ok(())
    }

    fn finish(mut self, given: Given) -> Result<Draft> {
        let mut draft = self.draft;
        // Points keep their names under either origin, so only the bottom gives playok's view.
        let names = given.origin.on(draft.size.unwrap_or(given.size()));
        if turns::replay(&self.turns, self.kind, names, &mut draft)? == Color::White {
            self.ratings.reverse();
            std::mem::swap(&mut draft.black, &mut draft.white);
            if let Some(GameResult::Win(winner)) = &mut draft.result {
                *winner = !*winner;
            }
        }
        draft.describe("BR", &self.ratings[0])?;
        draft.describe("WR", &self.ratings[1])?;
        Ok(draft)
    }
}
