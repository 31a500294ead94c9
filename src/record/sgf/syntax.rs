//! SGF's brackets and properties, scanned without recursion.

use anyhow::{Result, anyhow};

use crate::record::excerpt;

/// A value of a property on the main line, or the end of a node.
pub(super) enum Token<'a> {
    Value { name: &'a str, value: String, line: usize },
    NodeEnd,
}

pub(super) struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

/// A game may follow other text, such as the header of a mail.
pub(in crate::record) fn recognises(text: &str) -> bool {
    game_start(text).is_some()
}

fn game_start(text: &str) -> Option<usize> {
    let opens_game = |&at: &usize| {
        let after = text[at + 1..].trim_start();
        let name = after.bytes().take_while(u8::is_ascii_uppercase).count();
        after.starts_with(';') || name > 0 && after[name..].starts_with('[')
    };
    text.match_indices('(').map(|(at, _)| at).find(opens_game)
}

/// A value that has lost its `]` runs on to the end of the next move, and would swallow it.
fn ends_with_a_move(text: &str) -> bool {
    matches!(text.as_bytes(), [.., b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1 }
    }

    /// Scans the next game, if there is one, passing on its main line. Nothing can be read after
    /// an error.
    pub(super) fn game(&mut self, visit: impl FnMut(Token)) -> Option<Result<()>> {
        self.take(game_start(self.rest)?);
        Some(self.tree(visit).inspect_err(|_| self.rest = ""))
    }

    /// The main line takes the first branch at each fork, so it ends at the first `)`.
    fn tree(&mut self, mut visit: impl FnMut(Token)) -> Result<()> {
        let mut depth = 0_usize;
        let mut on_main_line = true;
        loop {
            self.skip_spaces();
            let Some(next) = self.rest.chars().next() else {
                return Err(self.fault("the file ends before the game's closing )"));
            };
            if next.is_ascii_alphabetic() {
                self.property(|token| {
                    if on_main_line {
                        visit(token);
                    }
                })?;
                continue;
            }
            if !"(;)".contains(next) {
                return Err(
                    self.fault(&format!("expected a property, but found {}", excerpt(self.rest)))
                );
            }
            self.take(1);
            if on_main_line {
                visit(Token::NodeEnd);
            }
            match next {
                '(' => depth += 1,
                ')' if depth == 1 => break,
                ')' => (depth, on_main_line) = (depth - 1, false),
                _ => {}
            }
        }
        self.skip_spaces();
        if self.rest.starts_with(';') {
            return Err(self.fault("moves follow the game's closing )"));
        }
        Ok(())
    }

    fn property(&mut self, mut visit: impl FnMut(Token)) -> Result<()> {
        let word = self.take(self.rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        // Old files spell names out, as in `AddBlack`: the capitals are the name.
        let capitals = word.replace(char::is_lowercase, "");
        let name = &if capitals.is_empty() { word.to_uppercase() } else { capitals };
        self.skip_spaces();
        if !self.rest.starts_with('[') {
            return Err(self.fault(&format!("the property {} has no value", excerpt(word))));
        }
        while self.rest.starts_with('[') {
            let line = self.line;
            visit(Token::Value { name, value: self.value()?, line });
            self.skip_spaces();
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        let mut escaped = false;
        for (at, c) in self.rest.char_indices().skip(1) {
            match (escaped, c) {
                (false, ']') if ends_with_a_move(&self.rest[..at]) => break,
                (false, ']') => {
                    self.take(at + 1);
                    return Ok(value);
                }
                (false, '\\') | (true, '\n') => {}
                _ => value.push(c),
            }
            escaped = !escaped && c == '\\';
        }
        Err(self.fault("a value has no closing ]"))
    }

    fn skip_spaces(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count();
        taken
    }

    fn fault(&self, cause: &str) -> anyhow::Error {
        anyhow!("line {}: {cause}", self.line)
    }
}
