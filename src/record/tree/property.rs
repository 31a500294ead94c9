//! A property, and the ways in which SGF spells its values.

use anyhow::{Result, bail};

use crate::game::Point;
use crate::record::excerpt;

#[derive(Clone, Copy)]
pub(in crate::record) struct Property<'a> {
    pub(in crate::record) name: &'a str,
    /// Its values in their brackets. They keep their escapes, since only the program that wrote an
    /// unknown property can tell `\:` from `:`.
    pub(in crate::record) written: &'a str,
}

impl<'a> Property<'a> {
    /// Each value, with its escapes.
    pub(in crate::record) fn values(self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.written;
        std::iter::from_fn(move || {
            let value;
            (value, rest) = Property::split_value(rest)?;
            Some(value)
        })
    }

    /// The value that a text starts with, and what follows its `]`.
    pub(in crate::record) fn split_value(text: &str) -> Option<(&str, &str)> {
        let (text, mut escaped) = (text.strip_prefix('[')?, false);
        let end = text.bytes().position(|byte| {
            let closes = !escaped && byte == b']';
            escaped = !escaped && byte == b'\\';
            closes
        })?;
        Some((&text[..end], &text[end + 1..]))
    }
}

fn escape(text: &str) -> impl Iterator<Item = char> {
    let spelt = |c| matches!(c, '\\' | '[' | ']').then_some('\\').into_iter().chain([c]);
    text.chars().filter(|&c| c != '\0').flat_map(spelt)
}

/// A text as one value.
pub(in crate::record) fn bracketed(text: &str) -> String {
    let mut value = String::with_capacity(text.len() + 2);
    value.extend(['['].into_iter().chain(escape(text)).chain([']']));
    value
}

/// A value's text. A backslash keeps the next character, or joins two lines.
pub(in crate::record) fn unescape(value: &str) -> String {
    let (mut text, mut escaped) = (value.to_owned(), false);
    text.retain(|c| {
        let dropped = if escaped { c == '\n' } else { c == '\\' };
        escaped = !escaped && c == '\\';
        !dropped
    });
    text
}

/// The two letters of a point, which must be on the largest board that letters can name.
pub(in crate::record) fn letters(point: Point) -> String {
    [point.x(), point.y()].iter().map(|index| char::from(b'a' + index)).collect()
}

pub(in crate::record) fn point(value: &str) -> Result<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase() - b'a';
    match *value.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Ok(Point::new(index(x), index(y)))
        }
        _ => bail!("{} is not a point: expected two letters, as in hh", excerpt(value)),
    }
}

/// A point, or all those between two corners, as in `aa:cc`.
pub(in crate::record) fn rectangle(value: &str) -> Result<impl Iterator<Item = Point> + use<>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (point(from)?, point(to)?);
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row = move |y| span(from.x(), to.x()).map(move |x| Point::new(x, y));
    Ok(span(from.y(), to.y()).flat_map(row))
}
