//! A library names no charset, and one that has had several authors may mix them.

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8};

use crate::record::memory;
use crate::record::text::{SAMPLE_BYTES, convert, detect};

/// A text with fewer bytes beyond ASCII is too short for the detector.
const TELLING_BYTES: usize = 16;

/// The charset of most of the text. One stray text would rule it out if all were detected together,
/// so each long text has its own vote, and the short ones share one.
pub(super) fn usual<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> &'static Encoding {
    if texts.clone().all(|text| str::from_utf8(text).is_ok()) {
        return UTF_8;
    }
    let weight = |text: &[u8]| text.iter().filter(|byte| !byte.is_ascii()).count();
    let (mut votes, mut short, mut sampled) = (Vec::new(), Vec::new(), 0);
    for text in texts.filter(|text| !text.is_ascii() && as_plain_utf8(text).is_none()) {
        if weight(text) < TELLING_BYTES {
            short.extend(text.iter().take(SAMPLE_BYTES).chain(b"\n"));
        } else {
            votes.push((detect(text), weight(text)));
        }
        sampled += text.len();
        if sampled > SAMPLE_BYTES {
            break;
        }
    }
    votes.push((detect(&short), weight(&short)));
    let total = |charset| votes.iter().filter(|vote| vote.0 == charset).map(|vote| vote.1).sum();
    let mut charsets = Vec::from_iter(votes.iter().map(|vote| vote.0));
    charsets.sort_by_key(|charset| charset.name());
    charsets.dedup();
    charsets.into_iter().max_by_key::<usize, _>(|&charset| total(charset)).unwrap_or(UTF_8)
}

pub(super) fn decode(text: &[u8], usual: &'static Encoding) -> Result<String> {
    memory::ensure_room_for_text(text.len())?;
    if let Some(text) = as_plain_utf8(text) {
        return Ok(text.to_owned());
    }
    match convert(usual, text)? {
        (text, false) => Ok(text),
        (_, true) => Ok(convert(detect(text), text)?.0),
    }
}

/// UTF-8 that is beyond doubt. Many Chinese characters in GBK are also two-byte characters of UTF-8.
fn as_plain_utf8(text: &[u8]) -> Option<&str> {
    str::from_utf8(text).ok().filter(|it| it.is_ascii() || it.chars().any(|c| c.len_utf8() > 2))
}
