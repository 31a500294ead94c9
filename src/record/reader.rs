//! The way in: from text of any known format to its records.

use std::io::Read;
use std::iter::once;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::draft::{Draft, Given};
use super::{
    Record, RecordError, binary_pos, championship, json, lines, link, playok, pos, psq, renlib,
    rif, sav, sgf, text,
};
use crate::game::{Game, Origin, Rule};

/// The size of the largest file, also once it is unpacked.
pub(crate) const MAX_MIB: u64 = 64;
const FORMATS: &str = "wuzi reads pos strings, Gomocup offsets, SGF, RenLib .lib, RenjuNet .rif, \
                       Piskvork .psq, Yixin .sav, binary .pos, playok, Chinese championship text, \
                       links and its own JSON";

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
    BinaryPos(Vec<u8>),
}

type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft>> + 'a>;

impl Reader {
    /// A reader of text, with any line endings.
    pub fn from_text(text: impl Into<String>) -> Reader {
        Reader { content: Content::Text(text::normalise(text.into())), given: Given::default() }
    }

    /// A reader of a file's bytes, which may be gzipped. The charset of a text is detected. Fails
    /// if they are in no known format.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Reader, RecordError> {
        Reader::unpacking(bytes.into(), MAX_MIB << 20)
    }

    /// The same, for gzipped bytes that may unpack to no more than `most`.
    pub(crate) fn unpacking(bytes: Vec<u8>, most: u64) -> Result<Reader, RecordError> {
        let content = Content::of(bytes, most).map_err(RecordError::flatten)?;
        Ok(Reader { content, given: Given::default() })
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

    /// The same for readers of the same games, however they came.
    #[cfg(feature = "cli")]
    pub(crate) fn fingerprint(&self) -> u64 {
        use std::hash::{DefaultHasher, Hash, Hasher};

        let mut hasher = DefaultHasher::new();
        match &self.content {
            Content::Text(text) => text.trim().hash(&mut hasher),
            Content::Library(bytes) | Content::BinaryPos(bytes) => bytes.hash(&mut hasher),
        }
        hasher.finish()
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
            (_, Content::BinaryPos(bytes)) => Box::new(once(binary_pos::read(bytes))),
            (_, Content::Text(text)) => drafts(text, self.given),
        }
    }
}

impl Content {
    fn of(bytes: Vec<u8>, most: u64) -> Result<Content> {
        let bytes = if binary_pos::recognises(&bytes) { bytes } else { unpack(bytes, most)? };
        // A count of 9, 10 or 13 is also white space before a line of text.
        let is_line = |text: &str| {
            let is_game = || drafts(text, Given::default()).next().is_some_and(|it| it.is_ok());
            !text::has_controls(text) && (text.ends_with('\n') || is_game())
        };
        if binary_pos::recognises(&bytes) && !str::from_utf8(&bytes).is_ok_and(is_line) {
            Ok(Content::BinaryPos(bytes))
        } else if renlib::recognises(&bytes) {
            Ok(Content::Library(bytes))
        } else if is_database(&bytes) {
            bail!("it is a Yixin or Rapfi .db, which holds no games; wuzi book import reads it")
        } else {
            Content::text(bytes).map_err(with_formats)
        }
    }

    /// Any bytes are text in some charset, but no message should quote those of a binary file.
    fn text(bytes: Vec<u8>) -> Result<Content> {
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        let text = text::normalise(text::decode(bytes)?);
        let (has_controls, given) = (text::has_controls(&text), Given::default());
        let is_typed = !has_controls && (is_utf8 || lines::starts_like_moves(&text));
        let is_known = || marked(&text, given).is_some() || lines::has_games(&text, given.names());
        ensure!(is_typed || is_known(), "it is in no known format");
        Ok(Content::Text(text))
    }
}

/// An LZ4 frame, or a count and then a key: its length, a rule and a square board.
fn is_database(bytes: &[u8]) -> bool {
    matches!(bytes, [0x04, 0x22, 0x4d, 0x18, ..])
        || matches!(bytes, [_, _, _, _, 3..=255, 0, 0..=2, w @ (0 | 5..=32), h, ..] if w == h)
}

/// Whether a line opens a game that the reader of the text around it would drop.
pub(super) fn starts_record(line: &str) -> bool {
    [
        json::recognises,
        championship::recognises,
        rif::recognises,
        playok::recognises,
        psq::recognises,
    ]
    .iter()
    .any(|recognises| recognises(line))
        || pos::count(line) > Some(1)
}

fn drafts(text: &str, given: Given) -> Drafts<'_> {
    marked(text, given).unwrap_or_else(|| doubtful(lines::read(text, given.names())))
}

/// The games of a text that bears the marks of a format.
fn marked(text: &str, given: Given) -> Option<Drafts<'_>> {
    Some(if json::recognises(text) {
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
    } else if let Some(header) = sav::header(text) {
        doubtful(once(sav::read(text, header)))
    } else if !lines::starts_with_moves(text, given.names()) && sgf::recognises(text) {
        Box::new(sgf::read(text, given))
    } else {
        return None;
    })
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
    if error.is::<RecordError>() {
        return error;
    }
    RecordError::coded("unknown_format", "", &[]).worded(format!("{error:#}; {FORMATS}")).into()
}

/// RenjuNet serves its database gzipped.
fn unpack(bytes: Vec<u8>, most: u64) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    let mut source = MultiGzDecoder::new(&bytes[..]).take(most + 1);
    let length = source.read_to_end(&mut plain).context("it cannot be unpacked")?;
    let limit = format!("unpacked, it is larger than {} MiB", most >> 20);
    ensure!(length as u64 <= most, RecordError::too_large(limit));
    Ok(plain)
}
