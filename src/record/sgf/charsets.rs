//! Games that have been joined into one file keep their own charsets.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::record::charset;

/// The text of a file in which some game has a `CA`; none for any other.
pub(in crate::record) fn decode(bytes: &[u8]) -> Option<String> {
    label(bytes)?;
    let foreign = || games(bytes).filter(|game| !game.is_ascii());
    let charsets = Vec::from_iter(foreign().map(named));
    let unnamed = foreign().zip(&charsets).filter(|(_, named)| named.is_none());
    let detected = charset::detect(unnamed.map(|(game, _)| game));
    let (mut text, mut charsets) = (String::new(), charsets.into_iter());
    for game in games(bytes) {
        let named = if game.is_ascii() { None } else { charsets.next().flatten() };
        text += &charset::decode(game, named.unwrap_or(detected));
    }
    Some(text)
}

/// The bytes, cut after each game's closing bracket.
fn games(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (mut depth, mut in_value, mut is_escaped) = (0, false, false);
        let end = rest.iter().position(|&byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'[' | b']' => in_value = byte == b'[',
                b'(' if !in_value => depth += 1,
                b')' if !in_value && depth > 1 => depth -= 1,
                _ => return byte == b')' && !in_value,
            }
            false
        });
        rest.split_off(..end.map_or(rest.len(), |end| end + 1)).filter(|game| !game.is_empty())
    })
}

fn label(bytes: &[u8]) -> Option<&[u8]> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    bytes[start..].split(|&byte| byte == b']').next()
}

/// The charset that a game names, unless its bytes belie that. Editors leave a `CA` unchanged.
fn named(game: &[u8]) -> Option<&'static Encoding> {
    let named = Encoding::for_label(label(game)?).filter(|named| named.is_ascii_compatible())?;
    if charset::is_surely_utf8(game) || named.is_single_byte() && str::from_utf8(game).is_ok() {
        return Some(UTF_8);
    }
    // Any bytes fit SGF's default, but no Western word has four accents in a row.
    let is_stale = named == WINDOWS_1252 && charset::has_run(game, 4);
    let (text, malformed) = charset::convert(named, game);
    (!is_stale && !malformed && keeps_brackets(&text, game)).then_some(named)
}

/// A wrong double-byte charset can swallow a `]`, and with it the move that follows.
fn keeps_brackets(text: &str, bytes: &[u8]) -> bool {
    let closed = text.matches(']').count();
    closed >= text.matches('[').count() || closed == bytes.iter().filter(|&&b| b == b']').count()
}
