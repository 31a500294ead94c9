//! The way in: from text of any known format to its records.

use std::io::{self, Read};
use std::iter::once;

use anyhow::{Context, Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;

use super::draft::{Draft, Given};
use super::memory::{Buffer, SHORTAGE};
use super::{
    Record, RecordError, championship, json, lines, link, playok, psq, renlib, rif, sgf, text,
};
use crate::game::{Game, Origin, Rule};

/// The size of the largest file, also once it is unpacked.
pub(crate) const MAX_MIB: u64 = 64;
const FORMATS: &str = "wuzi reads pos strings, Gomocup offsets, SGF, RenLib .lib, RenjuNet .rif, \
                       Piskvork .psq, playok, Chinese championship text, links and its own JSON";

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
    content: Content,
    given: Given,
}

#[derive(Clone, Debug)]
enum Content {
    Text(String),
    Library(Vec<u8>),
}

type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft>> + 'a>;

impl Reader {
    /// A reader of text, with any line endings.
    pub fn from_text(text: impl Into<String>) -> Reader {
        Reader { content: Content::Text(text::normalise(text.into())), given: Given::default() }
    }

    /// A reader of a file's bytes, which may be gzipped. The charset of a text is detected. Fails
    /// if they are neither text nor a RenLib library.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Reader, RecordError> {
        Reader::unpacking(bytes.into(), MAX_MIB << 20)
    }

    /// The same, for gzipped bytes that may unpack to no more than `most`.
    pub(crate) fn unpacking(bytes: Vec<u8>, most: u64) -> Result<Reader, RecordError> {
        let bytes = unpack(bytes, most).map_err(RecordError::flatten)?;
        if renlib::recognises(&bytes) {
            return Ok(Reader { content: Content::Library(bytes), given: Given::default() });
        }
        let refusal = |error| RecordError::flatten(with_formats(error));
        text::decode(bytes).map(Reader::from_text).map_err(refusal)
    }

    /// Counts rows from `origin` in pos strings, in playok's text and in messages. The other
    /// formats say themselves where their stones lie. The default is the top.
    #[must_use]
    pub fn origin(mut self, origin: Origin) -> Reader {
        self.given.origin = origin;
        self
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

    /// Changes the size and the rule of a game that names none.
    pub(crate) fn defaults(mut self, size: Option<usize>, rule: Option<Rule>) -> Reader {
        (self.given.default_size, self.given.default_rule) = (size, rule.unwrap_or_default());
        self
    }

    /// Gives up early on a tree that has more nodes than the caller could use.
    pub(crate) fn most_nodes(mut self, most: Option<usize>) -> Reader {
        self.given.most_nodes = most;
        self
    }

    /// The games in order, each read when it is asked for. A broken game is an error in its place.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, RecordError>> {
        self.drafts().map(|draft| self.finish(draft))
    }

    /// The game with this number, from 1, and those after it. Earlier ones are not replayed.
    pub(crate) fn records_from(
        &self,
        number: usize,
    ) -> Result<(Result<Record, RecordError>, impl Iterator<Item = Result<Record, RecordError>>)>
    {
        let mut drafts = self.drafts();
        let skipped = drafts.by_ref().take(number - 1).count();
        let first = drafts.next().with_context(|| match skipped {
            0 => "it holds no game".to_owned(),
            last => format!("the last game is number {last}"),
        })?;
        Ok((self.finish(first), drafts.map(|draft| self.finish(draft))))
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

    fn finish(&self, draft: Result<Draft>) -> Result<Record, RecordError> {
        draft.and_then(|draft| draft.finish(self.given)).map_err(RecordError::flatten)
    }

    fn drafts(&self) -> Drafts<'_> {
        match (Game::new(self.given.size(), Rule::default()), &self.content) {
            (Err(error), _) => Box::new(once(Err(error.into()))),
            (_, Content::Library(bytes)) => Box::new(once(renlib::read(bytes, self.given))),
            (_, Content::Text(text)) => drafts(text, self.given),
        }
    }
}

fn drafts(text: &str, given: Given) -> Drafts<'_> {
    if json::recognises(text) {
        doubtful(json::read(text, given))
    } else if championship::recognises(text) {
        Box::new(championship::read(text))
    } else if rif::recognises(text) {
        rif::read(text).map_or_else(|error| Box::new(once(Err(error))) as _, |it| Box::new(it) as _)
    } else if link::recognises(text) {
        Box::new(link::read(text, given))
    } else if playok::recognises(text) {
        Box::new(playok::read(text, given))
    } else if psq::recognises(text) {
        Box::new(once(psq::read(text)))
    } else if !lines::starts_with_moves(text, given.names()) && sgf::recognises(text) {
        Box::new(sgf::read(text, given))
    } else {
        doubtful(lines::read(text, given.names()))
    }
}

/// For the formats that any text may be mistaken for: a bad first game may mean another format.
fn doubtful<'a>(drafts: impl Iterator<Item = Result<Draft>> + 'a) -> Drafts<'a> {
    let explain = |(index, draft): (usize, Result<Draft>)| match index {
        0 => draft.map_err(with_formats),
        _ => draft,
    };
    Box::new(drafts.enumerate().map(explain))
}

fn with_formats(error: anyhow::Error) -> anyhow::Error {
    let is_explained = error.is::<RecordError>() || error.root_cause().to_string() == SHORTAGE;
    if is_explained { error } else { anyhow!("{error:#}; {FORMATS}") }
}

/// RenjuNet serves its database gzipped.
fn unpack(bytes: Vec<u8>, most: u64) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut plain = Buffer::default();
    let mut source = MultiGzDecoder::new(&bytes[..]).take(most + 1);
    let length = io::copy(&mut source, &mut plain).context("it cannot be unpacked")?;
    let limit = format!("unpacked, it is larger than {} MiB", most >> 20);
    ensure!(length <= most, RecordError::too_large(limit));
    Ok(plain.0)
}
