//! `#` comments, which every text format may hold.

/// What a spreadsheet leaves in place of a value that it has lost. These are not comments.
const LOST_VALUES: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub(super) fn opens(text: &str) -> bool {
    text.starts_with('#') && !LOST_VALUES.iter().any(|value| text.starts_with(value))
}

/// A line without its comment, trimmed.
pub(super) fn strip(line: &str) -> &str {
    line[..line.find('#').filter(|&at| opens(&line[at..])).unwrap_or(line.len())].trim()
}

/// The text after any white space and comments at its start.
pub(super) fn skip(mut text: &str) -> &str {
    while opens(text.trim_start()) {
        text = text.trim_start().split_once('\n').map_or("", |(_, rest)| rest);
    }
    text.trim_start()
}

/// The lines that hold more than a comment, without it, each with its number.
pub(super) fn bare_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(strip)).filter(|(_, line)| !line.is_empty())
}
