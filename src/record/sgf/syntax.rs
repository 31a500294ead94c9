//! SGF's brackets and properties, scanned without recursion or copying.

use anyhow::{Result, anyhow};

use crate::record::tree::Property;
use crate::record::{RecordError, comment, excerpt, reader};

/// A piece of a game.
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name as written. Its values follow.
    Name(&'a str),
    /// A value, in its brackets.
    Value(&'a str),
    /// Text outside the game's brackets that looks like a part of it.
    Outside(&'a str),
    /// A line between games that starts a record in another format.
    Foreign(&'a str),
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// Whether a game has lacked its `)`, so that a header must be taken for the next game's.
    is_wary: bool,
}

/// A game may follow other text, such as the header of a mail.
pub(in crate::record) fn recognises(text: &str) -> bool {
    uncommented(text, b'(').any(|at| opens_game(&text[at..]))
}

/// Where `byte` stands in the text, apart from lines that are comments.
fn uncommented(text: &str, byte: u8) -> impl Iterator<Item = usize> {
    let (mut at_line_start, mut in_comment) = (true, false);
    text.bytes().enumerate().filter_map(move |(at, next)| {
        in_comment = next != b'\n' && (in_comment || at_line_start && next == b'#');
        at_line_start = next == b'\n' || at_line_start && next.is_ascii_whitespace();
        (next == byte && !in_comment).then_some(at)
    })
}

fn opens_game(text: &str) -> bool {
    let after = text[1..].trim_start();
    let name = after.bytes().take_while(u8::is_ascii_uppercase).count();
    after.starts_with(';') || name > 0 && after[name..].starts_with('[')
}

/// Whether the `[` between these texts opens a value that bears on the position or the rule.
fn opens_vital_value(before: &str, after: &str) -> bool {
    let is_point = matches!(after.as_bytes(), [b']', ..] | [b'a'..=b'z', b'a'..=b'z', b']', ..]);
    let is_move = before.strip_suffix(['B', 'W']).is_some_and(|rest| !rest.ends_with('P'));
    is_point && is_move
        || ["AB", "AW", "AE", "PL", "RU", "SZ"].iter().any(|name| before.ends_with(name))
}

/// A value that has lost its `]` runs on to the end of the next, and would swallow it.
fn swallows_a_property(closed_value: &str) -> bool {
    closed_value
        .rsplit_once('[')
        .is_some_and(|(before, after)| !after.contains('\\') && opens_vital_value(before, after))
}

/// Whether a `(` is followed by a header, which no variation has.
fn opens_header(text: &str) -> bool {
    let node = text[1..].trim_start().strip_prefix(';').unwrap_or_default().trim_start();
    ["FF[", "GM[", "CA[", "SZ[", "AP["].iter().any(|start| node.starts_with(start))
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1, is_wary: false }
    }

    /// Scans the next game, if there is one, passing on each token with its line. After an error,
    /// the next game is the next that has a header.
    pub(super) fn game(&mut self, mut visit: impl FnMut(usize, Token<'a>)) -> Option<Result<()>> {
        self.skip_to_game(&mut visit);
        if self.rest.is_empty() {
            return None;
        }
        let (start, line) = (self.rest, self.line);
        let scanned = self.tree(&mut visit);
        if scanned.is_err() {
            // A game that was never closed has taken the later ones for its variations.
            if self.rest.is_empty() && !std::mem::replace(&mut self.is_wary, true) {
                (self.rest, self.line) = (&start[1..], line);
            }
            let next = uncommented(self.rest, b'(').find(|&at| opens_header(&self.rest[at..]));
            self.take(next.unwrap_or(self.rest.len()));
        }
        self.skip_to_game(&mut visit);
        Some(scanned)
    }

    fn skip_to_game(&mut self, visit: &mut impl FnMut(usize, Token<'a>)) {
        let (text, line) = (self.rest, self.line);
        let start = uncommented(text, b'(').find(|&at| opens_game(&text[at..]));
        let skipped = self.take(start.unwrap_or(text.len()));
        if let Some((number, text)) =
            comment::bare_lines(skipped).find(|it| reader::starts_record(it.1))
        {
            visit(line + number - 1, Token::Foreign(text));
        }
        let is_vital = |&at: &usize| opens_vital_value(&skipped[..at], &skipped[at + 1..]);
        if let Some(at) = uncommented(skipped, b'[').find(is_vital) {
            let before = skipped[..at].trim_end_matches(|c: char| c.is_ascii_uppercase());
            visit(line + before.matches('\n').count(), Token::Outside(&skipped[before.len()..]));
        }
    }

    fn tree(&mut self, visit: &mut impl FnMut(usize, Token<'a>)) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            self.skip_spaces();
            let Some(next) = self.rest.chars().next() else {
                let fault = "the file ends before the game's closing )";
                return Err(RecordError::coded("cut_short", fault, &[]).on_line(self.line).into());
            };
            // Renju servers list the fifth moves that were not chosen as `5A`.
            if next.is_ascii_alphabetic() || self.rest.starts_with("5A[") {
                self.property(visit)?;
                continue;
            }
            if !"(;)".contains(next) {
                return Err(
                    self.fault(&format!("expected a property, but found {}", excerpt(self.rest)))
                );
            }
            if next == '(' && depth > 0 && self.is_wary && opens_header(self.rest) {
                return Err(self.fault("a game starts before the last one's closing )"));
            }
            self.take(1);
            let token;
            (token, depth) = match next {
                '(' => (Token::Open, depth + 1),
                ')' => (Token::Close, depth - 1),
                _ => (Token::Node, depth),
            };
            visit(self.line, token);
            if depth == 0 {
                break;
            }
        }
        self.skip_spaces();
        if self.rest.starts_with(';') {
            return Err(self.fault("moves follow the game's closing )"));
        }
        Ok(())
    }

    fn property(&mut self, visit: &mut impl FnMut(usize, Token<'a>)) -> Result<()> {
        let name =
            self.take(1 + self.rest.bytes().skip(1).take_while(u8::is_ascii_alphabetic).count());
        visit(self.line, Token::Name(name));
        self.skip_spaces();
        if !self.rest.starts_with('[') {
            return Err(self.fault(&format!("the property {} has no value", excerpt(name))));
        }
        while self.rest.starts_with('[') {
            let line = self.line;
            visit(line, Token::Value(self.value()?));
            self.skip_spaces();
        }
        Ok(())
    }

    fn value(&mut self) -> Result<&'a str> {
        let fault = |line| anyhow!("line {line}: a value has no closing ]");
        let (line, split) = (self.line, Property::split_value(self.rest));
        let value = self.take(self.rest.len() - split.map_or(0, |(_, after)| after.len()));
        if split.is_some() && !swallows_a_property(&value[1..]) {
            Ok(value)
        } else {
            Err(fault(line))
        }
    }

    fn skip_spaces(&mut self) {
        self.take(self.rest.len() - comment::skip(self.rest).len());
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn fault(&self, cause: &str) -> anyhow::Error {
        anyhow!("line {}: {cause}", self.line)
    }
}
