//! Punctuation that may mean more than a separator.

use anyhow::{Result, bail};

use super::tokens::{Token, Word, tokens};
use crate::record::{RecordError, excerpt};

/// Refuses a line of moves that has two likely meanings, and warns of a second that is unlikely.
pub(in crate::record) fn doubts(line: &str) -> Result<impl Iterator<Item = RecordError>> {
    if let Some(first) = variation(line) {
        let text = "only some moves are in brackets, from {}; write a variation as SGF";
        bail!(RecordError::coded("variation_in_text", text, &[&first]));
    }
    if let Some(gap) = hidden_pass(line) {
        let text = "{} may be a pass; write a pass as --, or leave it out";
        bail!(RecordError::coded("gap_or_pass", text, &[&gap]));
    }
    Ok(label(line)?.into_iter())
}

/// `h8 - i9`, `1... h8` and `h8,,i9` leave a place empty. This is the first such gap.
fn hidden_pass(line: &str) -> Option<String> {
    let is_dash = |gap: &str| gap.split(char::is_whitespace).skip(1).any(|piece| piece == "-");
    let between = || tokens(line).skip(1).filter(|token| token.word != Word::End);
    let dashes_separate = between().count() > 1 && between().all(|token| is_dash(token.gap));
    let is_blank = |&(index, Token { gap, word, .. }): &(usize, Token)| {
        // A dash before the first word is a bullet, and spreadsheets pad rows with commas.
        let (first, last) = (index == 0, word == Word::End);
        let lone_dash = is_dash(gap) && (last || !dashes_separate);
        let empty_field =
            gap.matches([',', ';', '，', '、', '；']).count() > 1 || gap.matches('\t').count() > 1;
        !first && lone_dash
            || !last && ["..", "()", "[]", "\"\""].iter().any(|blank| gap.contains(blank))
            || !first && !last && empty_field
    };
    let (_, token) = tokens(line).enumerate().find(is_blank)?;
    Some(excerpt(token.gap.trim_matches(' ')))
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
fn label(line: &str) -> Result<Option<RecordError>> {
    let mut words = tokens(line);
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return Ok(None) };
    let is_upper = |token: Token| token.text.starts_with(char::is_uppercase);
    let run = 2 + tokens(line).skip(2).take_while(|token| token.gap.is_empty()).count();
    let suspect = if second.gap.is_empty() {
        let next = words.find(|token| !token.gap.is_empty());
        next.filter(|&next| next.gap != " " || is_upper(next) != is_upper(second))
    } else {
        (second.gap == "\t" && words.next().is_some_and(|it| it.word == Word::End))
            .then_some(second)
    };
    let are_moves = |&suspect: &Token| [first, second, suspect].iter().all(|it| it.is_move());
    let Some(suspect) = suspect.filter(are_moves) else { return Ok(None) };
    let name = excerpt(suspect.text);
    // Moves may well come in pairs, as in `h8i9,g7`.
    if second.gap.is_empty() && (run > 2 || is_upper(suspect) != is_upper(second)) {
        let text =
            "{} may be a move or a label; join a move to the others, or put a tab before a label";
        bail!(RecordError::coded("move_or_label", text, &[&name]));
    }
    Ok(Some(RecordError::coded("taken_as_move", "{} was taken as a move, not a label", &[&name])))
}
