//! The words of a pos string.

use std::borrow::Cow;

use crate::game::Point;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Point(Point),
    Pass,
    Number,
    /// The rest of the text, which is none of those.
    Unknown,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    /// The separators before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    pub(super) word: Word,
}

impl Token<'_> {
    pub(super) fn is_move(self) -> bool {
        matches!(self.word, Word::Point(_) | Word::Pass)
    }
}

/// The tokens of a text, the last of which is `End` or `Unknown`.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut unread = Some(text);
    std::iter::from_fn(move || {
        let text = unread?;
        let starts_word =
            |&(at, c): &(usize, char)| !is_separator(c) || text[at..].starts_with("--");
        let start = text.char_indices().find(starts_word).map_or(text.len(), |(at, _)| at);
        let (gap, rest) = text.split_at(start);
        let (word, length) = first_word(rest);
        unread = (!matches!(word, Word::End | Word::Unknown)).then(|| &rest[length..]);
        Some(Token { gap, text: &rest[..length], word })
    })
}

/// The word that `text` starts with, and its length.
fn first_word(text: &str) -> (Word, usize) {
    let letter = text.chars().next().filter(|&c| narrow(c).is_ascii_alphabetic());
    let letters = letter.map_or(0, char::len_utf8);
    let length =
        text.len() - text[letters..].trim_start_matches(|c| narrow(c).is_ascii_digit()).len();
    if text.is_empty() {
        (Word::End, 0)
    } else if text.starts_with("--") && !text.starts_with("---") {
        (Word::Pass, 2)
    } else if text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass")) {
        (Word::Pass, 4)
    } else if letters == 0 && length > 0 {
        (Word::Number, length)
    } else {
        // Only right after a point is `?` a judgement, and not a move that is unknown.
        let marked =
            text.len() - text[length..].trim_start_matches(|c| "!?".contains(narrow(c))).len();
        narrowed(&text[..length])
            .parse()
            .map_or((Word::Unknown, text.len()), |at| (Word::Point(at), marked))
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:-()[]\"'、。“”‘’".contains(narrow(c))
}

/// A Chinese or Japanese keyboard types full-width forms of ASCII.
pub(crate) fn narrow(c: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    if ('！'..='～').contains(&c) { char::from((c as u32 - OFFSET) as u8) } else { c }
}

pub(super) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}
