//! Commands that this engine lacks. What follows one must not be taken for commands.

use super::command::{Command, is_done};
use crate::protocol::lines::Line;
use crate::protocol::quote;

/// Yixin-Board sends these by itself, whenever the position changes.
const DATABASE_QUERY: &str = "YXQUERYDATABASE";
const WITH_COMMENT: &str = "YXEDITTEXTDATABASE";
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
    /// The rest of a quoted comment, and then a list.
    Comment,
}

impl Remainder {
    /// Whether the line belongs to the command before it.
    pub(super) fn swallows(&mut self, line: &Line) -> bool {
        *self = match self {
            Remainder::Path => Remainder::Nothing,
            // Its closing quote may be in the part that was lost.
            Remainder::Comment if line.is_too_long() => {
                *self = Remainder::List;
                return false;
            }
            Remainder::Comment => after_comment(&line.bytes),
            Remainder::List if is_entry(&line.text) || is_done(&line.text) => list(&line.text),
            Remainder::List | Remainder::Nothing => return false,
        };
        true
    }
}

/// Reads the first line of a command that carries a user's text, which may be in any encoding, or
/// of another database command. A query needs nothing done, and gives no command.
pub(super) fn with_text(line: &Line) -> Option<(Option<Command>, Remainder)> {
    let bytes = line.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line.bytes).trim_ascii();
    let length = bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (word, rest) = (str::from_utf8(&bytes[..length]).ok()?, bytes[length..].trim_ascii_start());
    let name = word.to_ascii_uppercase();
    let is_database = name.starts_with("YX") && (name.contains("DATABASE") || name.contains("DB"));
    let has_path = WITH_PATH.contains(&name.as_str());
    if !(is_database || has_path) || line.is_too_long() {
        return None;
    }
    let remainder = match rest {
        [] if has_path => Remainder::Path,
        [b'"', comment @ ..] if name == WITH_COMMENT => after_comment(comment),
        _ => Remainder::List,
    };
    let command = if is_database { Command::Database } else { Command::Unknown(quote(word)) };
    Some(((!name.starts_with(DATABASE_QUERY)).then_some(command), remainder))
}

/// Reads a line that starts with a `word` which is no command.
pub(super) fn unknown(word: &str, text: &str) -> (Command, Remainder) {
    let name = word.to_ascii_uppercase();
    let is_search = SEARCHES.iter().any(|start| name.starts_with(start));
    let command = if is_search { Command::UnknownSearch } else { Command::Unknown };
    (command(quote(word)), if is_entry(text) { Remainder::Nothing } else { list(text) })
}

/// Looks for the closing quote. Yixin-Board escapes bytes, not characters, and puts the list's
/// first entry straight after the quote.
fn after_comment(mut bytes: &[u8]) -> Remainder {
    loop {
        bytes = match bytes {
            [] => return Remainder::Comment,
            [b'"', rest @ ..] => return list(&String::from_utf8_lossy(rest)),
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
}

/// What is left of a list after this part of it.
fn list(text: &str) -> Remainder {
    if text.split_whitespace().any(is_done) { Remainder::Nothing } else { Remainder::List }
}

fn is_entry(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}
