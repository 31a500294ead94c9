//! From the bytes of a file, in whatever encoding, to text.

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) fn decode(bytes: Vec<u8>) -> Result<String> {
    // A mark of UTF-8 is only a label, and labels are often wrong.
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
    let (text, ..) = encoding(bytes).decode(bytes);
    ensure!(!text.trim_end_matches(PADDING).contains('\0'), "it is not a text file");
    Ok(text.into_owned())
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

fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let guess = looks_double_byte(bytes).then_some(GB18030);
            let mut candidates = sgf_label(bytes).into_iter().chain(guess);
            candidates.find(|encoding| fits(encoding, bytes)).unwrap_or(WINDOWS_1252)
        }
    }
}

/// The charset that an SGF file claims, unless it is the default, which writers leave in unchanged.
fn sgf_label(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&named| named.is_ascii_compatible() && named != WINDOWS_1252)
}

/// Accented Latin letters mostly stand alone; the bytes of Chinese come in pairs.
fn looks_double_byte(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    2 * runs().filter(|run| run.len() > 1).count() > runs().count()
}

/// A wrong double-byte charset can swallow a `]`, and with it the move that follows.
fn fits(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some_and(|text| {
        let closed = text.matches(']').count();
        closed >= text.matches('[').count()
            || closed == bytes.iter().filter(|&&b| b == b']').count()
    })
}
