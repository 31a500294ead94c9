//! Punctuation that is read as a mere separator, but may have meant more.

use anyhow::{Result, bail};

use super::tokens::{Token, Word, tokens};
use crate::record::excerpt;

/// A warning for each way in which a line of moves may have been misread. A variation is refused.
pub(in crate::record) fn doubts(line: &str) -> Result<impl Iterator<Item = String>> {
    if let Some(first) = variation(line) {
        bail!("only some moves are in brackets, from {first}; write a variation as SGF");
    }
    Ok([hidden_pass(line), label(line)].into_iter().flatten())
}

/// `h8 - i9`, `1... h8` and `h8,,i9` leave a place empty.
fn hidden_pass(line: &str) -> Option<String> {
    let is_blank = |&(index, Token { gap, word, .. }): &(usize, Token)| {
        // A dash before the first word is a bullet, and spreadsheets pad rows with commas.
        let (first, last) = (index == 0, word == Word::End);
        let lone_dash = gap.split(char::is_whitespace).skip(1).any(|piece| piece == "-");
        let empty_field =
            gap.matches([',', ';', '，', '、', '；']).count() > 1 || gap.matches('\t').count() > 1;
        !first && lone_dash
            || !last && ["..", "()", "[]", "\"\""].iter().any(|blank| gap.contains(blank))
            || !first && !last && empty_field
    };
    let (_, token) = tokens(line).enumerate().find(is_blank)?;
    Some(format!(
        "{} was taken as a separator; a pass is written --",
        excerpt(token.gap.trim_matches(' '))
    ))
}

/// In `h8 i9 (g7) j10` some moves stand in brackets and others do not. This is the first of them.
fn variation(line: &str) -> Option<String> {
    let (mut depth, mut inside, mut outside) = (0_usize, None, false);
    for token in tokens(line) {
        for c in token.gap.chars() {
            depth = (depth + usize::from("([".contains(c))).saturating_sub(")]".contains(c).into());
        }
        if token.is_move() && depth > 0 {
            inside.get_or_insert(token.text);
        }
        outside |= token.is_move() && depth == 0;
    }
    inside.filter(|_| outside).map(excerpt)
}

/// A run of moves, as in `h8i9g7,M5`, or one move and a tab, is followed by what may be a label.
fn label(line: &str) -> Option<String> {
    let mut words = tokens(line);
    let (first, second) = (words.next()?, words.next()?);
    let is_upper = |token: Token| token.text.starts_with(char::is_uppercase);
    let suspect = if second.gap.is_empty() {
        let next = words.find(|token| !token.gap.is_empty())?;
        (next.gap != " " || is_upper(next) != is_upper(second)).then_some(next)?
    } else {
        (second.gap == "\t" && words.next()?.word == Word::End).then_some(second)?
    };
    [first, second, suspect]
        .iter()
        .all(|token| token.is_move())
        .then(|| format!("{} was taken as a move, not a label", excerpt(suspect.text)))
}
