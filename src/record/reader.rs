//! The way in: from text of any known format to its records.

use std::iter::once;

use anyhow::Result;

use super::draft::{Draft, Given};
use super::{Record, RecordError, json, lines, playok, psq, sgf, text};
use crate::game::{Game, Rule};

/// Reads the games in a text or a file's bytes. The format is recognised from the content.
///
/// ```
/// use wuzi::Rule;
/// use wuzi::record::Reader;
///
/// let reader = Reader::from_bytes(b"h8i9\r\nh8h8\r\nt20\r\n")?.rule(Rule::Renju).size(20);
/// let records: Vec<_> = reader.records().collect();
/// assert_eq!(records[0].as_ref().unwrap().game().rule(), Rule::Renju);
/// assert_eq!(records[1].as_ref().unwrap_err().to_string(), "line 2: move 2 (h8): h8 is occupied");
/// assert!(records[2].is_ok());
/// # Ok::<(), wuzi::record::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    text: String,
    given: Given,
}

impl Reader {
    /// A reader of text, with any line endings.
    pub fn from_text(text: impl Into<String>) -> Reader {
        Reader { text: text::normalise(text.into()), given: Given::default() }
    }

    /// A reader of a file's bytes, whose charset is detected. Fails if they are not text.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Reader, RecordError> {
        text::decode(bytes.into()).map(Reader::from_text).map_err(RecordError::flatten)
    }

    /// Reads every game under `rule`, whatever its record says. Where neither names a rule, it is
    /// freestyle.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Reader {
        self.given.rule = Some(rule);
        self
    }

    /// Reads every game on a board of `size`; a record that names another is an error. Where
    /// neither names a size, it is 15.
    #[must_use]
    pub fn size(mut self, size: usize) -> Reader {
        self.given.size = Some(size);
        self
    }

    /// The games in order, each read when it is asked for. A broken game is an error in its place.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        let finish = |draft: Result<Draft>| draft?.finish(self.given);
        self.drafts().map(move |draft| finish(draft).map_err(RecordError::flatten))
    }

    pub(super) fn only_record(&self) -> Result<Record, RecordError> {
        let refusal = |cause: &str| RecordError::new(cause.into(), None);
        let mut records = self.records();
        let first = records.next().ok_or_else(|| refusal("it holds no game"))??;
        match records.next() {
            None => Ok(first),
            Some(Ok(_)) => Err(refusal("it holds several games, which a Reader can read")),
            Some(Err(error)) => Err(error),
        }
    }

    fn drafts(&self) -> Box<dyn Iterator<Item = Result<Draft>> + '_> {
        let (text, size) = (self.text.as_str(), self.given.size());
        if let Err(error) = Game::new(size, Rule::default()) {
            Box::new(once(Err(error.into())))
        } else if json::recognises(text) {
            Box::new(json::read(text))
        } else if playok::recognises(text) {
            Box::new(playok::read(text))
        } else if psq::recognises(text) {
            Box::new(once(psq::read(text)))
        } else if !lines::starts_with_moves(text, size) && sgf::recognises(text) {
            Box::new(sgf::read(text, size))
        } else {
            lines::read(text, size)
        }
    }
}
