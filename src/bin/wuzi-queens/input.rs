//! Reads board sizes and sequences of rows.

use std::io::Read;

use anyhow::{Context, Result, ensure};

pub(crate) const LARGEST_BOARD: usize = 10_000_000;
/// In bytes: room for the largest board with generous separators.
const LONGEST_INPUT: usize = 16 * LARGEST_BOARD;

/// Reads a whole number from 1 to `largest`.
pub(crate) fn parse_number(text: &str, largest: usize) -> Result<usize> {
    let number = text.trim().parse().ok().filter(|number| (1..=largest).contains(number));
    number.with_context(|| {
        let excerpt: String = text.chars().take(40).collect();
        format!("expected a whole number from 1 to {largest}, not {excerpt:?}")
    })
}

/// Reads rows counted from 1, bare or as a JSON array, between spaces, commas or semicolons.
pub(crate) fn parse_rows(text: &str) -> Result<Vec<u32>> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;[]".contains(letter);
    let mut rows = Vec::new();
    for (word, column) in text.split(is_separator).filter(|word| !word.is_empty()).zip(1..) {
        ensure!(column <= LARGEST_BOARD, "the sequence has more than {LARGEST_BOARD} queens");
        let row = parse_number(word, LARGEST_BOARD);
        rows.push(row.with_context(|| format!("bad row for column {column}"))? as u32 - 1);
    }
    ensure!(!rows.is_empty(), "the sequence is empty");
    Ok(rows)
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub(crate) fn read_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(LONGEST_INPUT as u64 + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
    ensure!(bytes.len() <= LONGEST_INPUT, "the input is longer than {LONGEST_INPUT} bytes");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
