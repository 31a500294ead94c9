//! Notes that a GUI sent in its system's code page. They are stored byte for byte, as characters
//! for private use, since one note is too little to tell its charset by.

use std::borrow::Cow;

use anyhow::Result;
use encoding_rs::{UTF_8, X_USER_DEFINED};

use super::positions::Positions;
use crate::record::charset;

/// The notes of this many positions help to tell the charset, so that a large book stays quick.
const SAMPLE: usize = 20_000;

/// Decodes what is typed in `texts`, which are from this book.
pub(super) fn make_readable<'a>(
    table: &impl Positions,
    texts: impl Iterator<Item = &'a mut String>,
) -> Result<()> {
    let may_be_typed = |c| matches!(c, '\u{80}'..='\u{7ff}' | '\u{f780}'..='\u{f7ff}');
    let texts = Vec::from_iter(texts.filter(|text| text.contains(may_be_typed)));
    if texts.is_empty() {
        return Ok(());
    }
    let mut sample = Vec::new();
    let mut add = |text: &str| sample.extend(text.lines().filter_map(typed).map(Cow::into_owned));
    texts.iter().for_each(|text| add(text));
    for pair in table.entries()?.take(SAMPLE) {
        let notes = pair?.1.known.notes;
        [notes.label, notes.comment].iter().for_each(|text| add(text));
    }
    let charset = charset::detect(sample.iter().map(Vec::as_slice));
    // The usual labels for a win and a draw in GBK pass for UTF-8, and so are stored as that.
    let is_doubtful = |word: &str| {
        charset != UTF_8
            && !charset.is_single_byte()
            && !word.contains(|c: char| c.is_ascii_alphabetic())
    };
    let decode = |word: &str| match typed(word) {
        Some(bytes) => charset::decode(&bytes, charset),
        None if is_doubtful(word) => charset::decode(word.as_bytes(), charset),
        None => word.to_owned(),
    };
    for text in texts {
        // Typed text may have been joined to other text, though never within a word.
        *text = text.split_inclusive([' ', '\n', ':']).map(decode).collect();
    }
    Ok(())
}

/// The bytes, if the text stands for some.
fn typed(text: &str) -> Option<Cow<'_, [u8]>> {
    let (bytes, _, is_other) = X_USER_DEFINED.encode(text);
    (!is_other && !text.is_ascii()).then_some(bytes)
}
