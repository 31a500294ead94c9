//! From the bytes of a file, in whatever encoding, to text.

use anyhow::{Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE};

use super::{charset, sgf};

pub(super) const NOT_TEXT: &str = "it is not a text file";

pub(super) fn decode(bytes: Vec<u8>) -> Result<String> {
    let unmarked = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
    let text = match bytes[..] {
        // The detector leaves UTF-16 to its caller.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => charset::convert(UTF_16LE, &bytes).0,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => charset::convert(UTF_16BE, &bytes).0,
        _ if bytes.is_ascii() => String::from_utf8(bytes)?,
        _ => match sgf::decode(unmarked) {
            Some(games) => games,
            None if str::from_utf8(&bytes).is_ok() => String::from_utf8(bytes)?,
            None => charset::convert(charset::detect(std::iter::once(unmarked)), unmarked).0,
        },
    };
    ensure!(!text.trim_end_matches(PADDING).contains('\0'), NOT_TEXT);
    Ok(text)
}

/// Whether a text has bytes that nobody types.
pub(super) fn has_controls(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

/// DOS ends a file with Ctrl-Z, and some programs fill its last block with zeros.
const PADDING: [char; 2] = ['\0', '\x1a'];

/// Ends every line with `\n`, and drops padding and byte-order marks, all in place.
pub(super) fn normalise(mut text: String) -> String {
    text.truncate(text.trim_end_matches(PADDING).len());
    // Files joined together keep their marks.
    if text.contains('\u{feff}') {
        text.retain(|c| c != '\u{feff}');
    }
    if !text.contains('\r') {
        return text;
    }
    let (mut bytes, mut previous) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let pair = [std::mem::replace(&mut previous, *byte), *byte];
        if *byte == b'\r' {
            *byte = b'\n';
        }
        pair != *b"\r\n"
    });
    String::from_utf8(bytes).expect("only ASCII was changed")
}
