//! The charset of a file that names none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and this much text is plenty for it.
const SAMPLE_BYTES: usize = 1 << 18;

/// One verdict on all the texts of a file, most of which are too short to be judged alone.
pub(crate) fn detect<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> &'static Encoding {
    if texts.clone().all(|text| str::from_utf8(text).is_ok()) {
        return UTF_8;
    }
    let texts = texts.filter(|text| !is_surely_utf8(text));
    // One accented letter from another author would rule out a Chinese library's charset.
    let is_western = |text: &&[u8]| !has_run(text, 2);
    let keeps_western = 2 * texts.clone().filter(is_western).count() > texts.clone().count();
    let lines = texts.filter(|text| keeps_western || !is_western(text));
    let lines = lines.flat_map(|text| text.split(u8::is_ascii_control));
    let (mut detector, mut room) = (EncodingDetector::new(Iso2022JpDetection::Deny), SAMPLE_BYTES);
    for line in lines.filter(|line| !line.is_ascii()) {
        let end = line.len().min(Encoding::ascii_valid_up_to(line) + room);
        detector.feed(&line[..end], false);
        room = room.saturating_sub(end);
        if room == 0 {
            break;
        }
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Allow)
}

/// One text of a file. If it cannot be in the file's charset, it is from another author.
pub(crate) fn decode(text: &[u8], charset: &'static Encoding) -> String {
    match convert(if is_surely_utf8(text) { UTF_8 } else { charset }, text) {
        (text, false) => text,
        (_, true) => convert(detect(std::iter::once(text)), text).0,
    }
}

/// The text, and whether any bytes were malformed.
pub(super) fn convert(encoding: &'static Encoding, bytes: &[u8]) -> (String, bool) {
    let (text, malformed) = encoding.decode_without_bom_handling(bytes);
    (text.into_owned(), malformed)
}

/// Many Chinese characters in GBK are also two-byte characters of UTF-8, so those prove nothing.
pub(super) fn is_surely_utf8(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|it| it.is_ascii() || it.chars().any(|c| c.len_utf8() > 2))
}

/// Whether `length` bytes in a row are beyond ASCII.
pub(super) fn has_run(text: &[u8], length: usize) -> bool {
    text.split(u8::is_ascii).any(|run| run.len() >= length)
}
