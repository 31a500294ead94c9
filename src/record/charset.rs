//! The charset of a file that names none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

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

/// The charset for a file whose readers expect a code page: the one that it was `read_in`, or else
/// that of its language. If neither would read back the same, it is UTF-8.
pub(super) fn choose(texts: &[String], read_in: Option<&'static Encoding>) -> &'static Encoding {
    // The Chinese and Japanese pages hold each other's letters, and those of the small pages.
    let has_kana = texts.iter().any(|text| text.contains(|c| matches!(c, 'ぁ'..='ヺ')));
    let eastern = if has_kana { SHIFT_JIS } else { GBK };
    let pages = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, eastern, EUC_KR];
    let holds_all = |page: &&'static Encoding| texts.iter().all(|text| !page.encode(text).2);
    let reads_back = |page: &&'static Encoding| {
        let written = Vec::from_iter(texts.iter().map(|text| encode(text, page)));
        let detected = detect(written.iter().map(Vec::as_slice));
        written.iter().zip(texts).all(|(bytes, text)| decode(bytes, detected) == *text)
    };
    let usual = || pages.into_iter().find(holds_all).filter(reads_back);
    read_in.filter(reads_back).or_else(usual).unwrap_or(UTF_8)
}

/// One text of a file. If the file's charset lacks a letter of it, it gets its own.
pub(super) fn encode(text: &str, charset: &'static Encoding) -> Vec<u8> {
    let attempts = [charset, WINDOWS_1252].into_iter().map(|page| page.encode(text).0);
    let mut exact = attempts.filter(|bytes| decode(bytes, charset) == text);
    exact.next().unwrap_or(text.as_bytes().into()).into_owned()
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
