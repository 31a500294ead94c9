//! Yixin-Board's comments and labels, as they are sent and as they are stored.

use encoding_rs::X_USER_DEFINED;

use crate::game::Point;
use crate::protocol::notation::Notation;

/// The most bytes in a comment, which is also the GUI's limit.
pub(super) const LONGEST_COMMENT: usize = 64 * 1024;

/// A database command that is served. The moves of its position follow it.
pub(super) enum Note {
    Show { labels: bool, comment: bool },
    Comment(Vec<u8>),
    Label(Point, Vec<u8>),
}

/// The command that a line begins, and what is left of the line.
pub(super) fn open<'a>(word: &str, rest: &'a [u8]) -> Option<(Result<Note, String>, &'a [u8])> {
    let show = |labels, comment| (Ok(Note::Show { labels, comment }), rest);
    Some(match (word.to_ascii_uppercase().as_str(), rest) {
        ("YXQUERYDATABASEALL", _) => show(true, false),
        ("YXQUERYDATABASEALLT", _) => show(true, true),
        ("YXQUERYDATABASETEXT", _) => show(false, true),
        ("YXEDITTEXTDATABASE", [b'"', rest @ ..]) => (Ok(Note::Comment(Vec::new())), rest),
        ("YXEDITTEXTDATABASE", _) => (Err("a comment must be in double quotes".into()), rest),
        ("YXEDITLABELDATABASE", _) => {
            let (point, label) = rest.split_at(length_before(rest, |it| it[0] == b' '));
            let point = Notation::Xy.read(String::from_utf8_lossy(point).trim());
            (point.map(|point| Note::Label(point, label.trim_ascii().to_vec())), &[])
        }
        _ => return None,
    })
}

/// Adds a line to a comment. Gives what follows the closing quote, if the line has it.
pub(super) fn unquote<'a>(mut line: &'a [u8], comment: &mut Vec<u8>) -> Option<&'a [u8]> {
    comment.truncate(LONGEST_COMMENT + 1);
    loop {
        // The GUI escapes bytes, not characters.
        match line {
            [] => break comment.push(b'\n'),
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', byte @ (b'"' | b'\\'), rest @ ..] | [byte, rest @ ..] => {
                comment.push(*byte);
                line = rest;
            }
        }
    }
    None
}

/// The reply that shows a comment.
pub(super) fn comment_reply(comment: &str) -> Vec<u8> {
    let mut reply = b"MESSAGE DATABASE TEXT \"".to_vec();
    for byte in as_typed(comment) {
        match byte {
            b'"' | b'\\' => reply.extend([b'\\', byte]),
            // The GUI drops this escape, and with it no line of a comment can pass for a reply.
            b'\n' | b'\r' => reply.extend([byte, b'\\', b' ']),
            _ => reply.push(byte),
        }
    }
    reply.push(b'"');
    reply
}

/// The reply that shows a label. The numbers say that the point has no verdict and no score.
pub(super) fn label_reply(point: Point, label: &str) -> Vec<u8> {
    let head = format!("MESSAGE DATABASE {} {} -1 0 0 0 0 ", point.x(), point.y());
    let label = as_typed(label);
    // The GUI ends a line at a paragraph separator too.
    let is_break = |it: &[u8]| it[0].is_ascii_control() || it.starts_with("\u{2029}".as_bytes());
    [head.as_bytes(), &label[..length_before(&label, is_break)]].concat()
}

/// A book holds UTF-8, so the high bytes of other text become characters for private use.
pub(super) fn as_stored(typed: &[u8]) -> String {
    match str::from_utf8(typed) {
        Ok(text) if as_typed(text) == typed => text.to_owned(),
        _ => X_USER_DEFINED.decode_without_bom_handling(typed).0.into_owned(),
    }
}

fn as_typed(stored: &str) -> Vec<u8> {
    let mut typed = Vec::new();
    for character in stored.chars() {
        match character {
            '\u{f780}'..='\u{f7ff}' => typed.push(character as u8),
            _ => typed.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    typed
}

fn length_before(bytes: &[u8], is_end: impl Fn(&[u8]) -> bool) -> usize {
    (0..bytes.len()).find(|&at| is_end(&bytes[at..])).unwrap_or(bytes.len())
}
