//! Commands that this engine lacks. What follows one must not be taken for commands.

use super::command::{Command, is_done};
use crate::protocol::lines::Line;
use crate::protocol::quote;

const WITH_PATH: [&str; 10] = [
    "YXSETDATABASE",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXLIBTODB",
    "YXDBMERGE",
    "YXDBSPLIT",
    "YXHASHDUMP",
    "YXHASHLOAD",
];
/// How the names of searches begin. A GUI locks its board until one is answered with a move.
const SEARCHES: [&str; 3] = ["YXSEARCH", "YXBALANCE", "YXNBEST"];

/// What is still to come of such a command.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Remainder {
    #[default]
    Nothing,
    /// Perhaps some points, and DONE.
    List,
    /// A line with the name of a file.
    Path,
}

impl Remainder {
    /// Whether the line belongs to the command before it.
    pub(super) fn swallows(&mut self, line: &Line) -> bool {
        *self = match self {
            Remainder::Path => Remainder::Nothing,
            Remainder::List if is_entry(&line.text) || is_done(&line.text) => list(&line.text),
            Remainder::List | Remainder::Nothing => return false,
        };
        true
    }
}

/// Reads the first line of a database command, or of another that names a file.
pub(super) fn with_text(word: &str, rest: &[u8]) -> Option<(Command, Remainder)> {
    let name = word.to_ascii_uppercase();
    let is_database = name.starts_with("YX") && (name.contains("DATABASE") || name.contains("DB"));
    let has_path = WITH_PATH.contains(&name.as_str());
    let remainder = if has_path && rest.is_empty() { Remainder::Path } else { Remainder::List };
    let command = if is_database { Command::Database } else { Command::Unknown };
    (is_database || has_path).then(|| (command(quote(word)), remainder))
}

/// Reads a line that starts with a `word` which is no command.
pub(super) fn unknown(word: &str, text: &str) -> (Command, Remainder) {
    let name = word.to_ascii_uppercase();
    let is_search = SEARCHES.iter().any(|start| name.starts_with(start));
    let command = if is_search { Command::UnknownSearch } else { Command::Unknown };
    (command(quote(word)), if is_entry(text) { Remainder::Nothing } else { list(text) })
}

/// What is left of a list after this part of it.
fn list(text: &str) -> Remainder {
    if text.split_whitespace().any(is_done) { Remainder::Nothing } else { Remainder::List }
}

fn is_entry(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}
