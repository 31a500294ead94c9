//! From the bytes of a file, in whatever encoding, to text.

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::memory::SHORTAGE;

/// The detector is slow, and this much text is plenty for it.
pub(super) const SAMPLE_BYTES: usize = 1 << 18;

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    let text = match bytes[..] {
        // The detector leaves UTF-16 to its caller.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => convert(UTF_16LE, &bytes)?.0,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => convert(UTF_16BE, &bytes)?.0,
        _ => String::from_utf8(bytes).or_else(|error| decode_legacy(error.as_bytes()))?,
    };
    ensure!(!text.trim_end_matches(PADDING).contains('\0'), "it is not a text file");
    Ok(text)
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

/// Bytes that are not UTF-8, in the charset that an SGF names if they fit it, or else as detected.
fn decode_legacy(bytes: &[u8]) -> Result<String> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    if let Some(named) = sgf_charset(bytes) {
        let (text, malformed) = convert(named, bytes)?;
        if !malformed && keeps_brackets(&text, bytes) {
            return Ok(text);
        }
    }
    Ok(convert(detect(bytes), bytes)?.0)
}

pub(super) fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// The text, and whether any bytes were malformed. `Encoding::decode` aborts if memory is short.
pub(super) fn convert(encoding: &'static Encoding, bytes: &[u8]) -> Result<(String, bool)> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::new();
    let room = decoder.max_utf8_buffer_length(bytes.len());
    room.and_then(|room| text.try_reserve_exact(room).ok()).context(SHORTAGE)?;
    let (_, _, malformed) = decoder.decode_to_string(bytes, &mut text, true);
    text.shrink_to_fit();
    Ok((text, malformed))
}

/// The charset that an SGF file claims, unless it is the default, which writers leave in unchanged.
fn sgf_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&named| named.is_ascii_compatible() && named != WINDOWS_1252)
}

/// A wrong double-byte charset can swallow a `]`, and with it the move that follows.
fn keeps_brackets(text: &str, bytes: &[u8]) -> bool {
    let closed = text.matches(']').count();
    closed >= text.matches('[').count() || closed == bytes.iter().filter(|&&b| b == b']').count()
}
