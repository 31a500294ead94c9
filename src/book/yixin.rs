//! Reads the .db files of Yixin and Rapfi: positions, each with a verdict, a score and a text.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use lz4_flex::frame::FrameDecoder;

use crate::engine::{Claim, Notes};
use crate::game::{Color, Game, Point, Rule};
use crate::record::charset;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff, 0xff];
/// Opens the part of a text that holds the labels on the board.
const LABELS: &str = "@BTXT@";
/// Ends that part, and breaks the lines of the comment.
const BREAK: char = '\x08';
/// The verdict, the score and the depth, which come before a value's text.
const FIGURES: usize = 5;

pub(super) struct Position {
    pub(super) game: Game,
    pub(super) notes: Notes,
    pub(super) labels: Vec<(Point, String)>,
}

/// Gives `take` each position, or the reason why the book cannot hold it.
pub(super) fn read(
    mut file: impl BufRead,
    mut take: impl FnMut(Result<Position>) -> Result<()>,
) -> Result<()> {
    let is_packed = file.fill_buf()?.starts_with(&LZ4_MAGIC);
    let mut source: Box<dyn Read> =
        if is_packed { Box::new(FrameDecoder::new(file)) } else { Box::new(file) };
    let count = u32::from_le_bytes(array(&mut source).context("it has no count of records")?);
    // A text that is not ASCII waits until the whole file has shown its charset.
    let (mut waiting, mut named) = (Vec::new(), None);
    for number in 1..=count {
        let record = record(&mut source).with_context(|| format!("record {number} of {count}"))?;
        match record {
            None => {}
            Some((key, value)) if key[1..3] == [0, 0] => named = named_charset(text(&value)),
            Some((key, value)) if !text(&value).is_ascii() => waiting.push((key, value)),
            Some((key, value)) => take(position(&key, &value, encoding_rs::UTF_8))?,
        }
    }
    ensure!(source.read(&mut [0])? == 0, "there is more after its {count} records");
    let charset = named.unwrap_or_else(|| charset::detect(waiting.iter().map(|it| text(&it.1))));
    waiting.iter().try_for_each(|(key, value)| take(position(key, value, charset)))
}

/// A key and its value. An empty key has none.
fn record(source: &mut impl Read) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
    let key = counted(source)?;
    if key.is_empty() {
        return Ok(None);
    }
    let value = counted(source)?;
    let is_position = key.len() >= 3 && key.len() % 2 == 1;
    ensure!(is_position || matches!(key[..], [_, 0, 0, ..]), "its key is no position");
    Ok(Some((key, value)))
}

fn text(value: &[u8]) -> &[u8] {
    value.get(FIGURES..).unwrap_or_default()
}

/// A board of no size has a text such as `charset="UTF-8"`.
fn named_charset(text: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(text.split(|&byte| byte == b'"').nth(1)?)
}

fn fill(source: &mut impl Read, bytes: &mut [u8]) -> Result<()> {
    match source.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            bail!("the file is cut short")
        }
        result => Ok(result?),
    }
}

fn array<const N: usize>(source: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    fill(source, &mut bytes).map(|()| bytes)
}

/// Bytes with their length before them.
fn counted(source: &mut impl Read) -> Result<Vec<u8>> {
    let mut bytes = vec![0; u16::from_le_bytes(array(source)?).into()];
    fill(source, &mut bytes).map(|()| bytes)
}

fn game(rule: u8, width: u8, height: u8, stones: &[u8]) -> Result<Game> {
    let rule = RULES.get(usize::from(rule)).with_context(|| format!("rule {rule} is unknown"))?;
    ensure!(width == height, "a {width}x{height} board is not square");
    let (pairs, _) = stones.as_chunks::<2>();
    let (black, white) = pairs.split_at(pairs.len().div_ceil(2));
    // White's come first, so that the last of Black's is not judged as a move.
    let stones =
        [(white, Color::White), (black, Color::Black)].into_iter().flat_map(|(all, color)| {
            all.iter().filter(|&&pair| pair != PASS).map(move |&[x, y]| (Point::new(x, y), color))
        });
    Ok(Game::from_stones(
        width.into(),
        *rule,
        &Vec::from_iter(stones),
        Color::ALL[pairs.len() % 2],
    )?)
}

fn position(key: &[u8], value: &[u8], charset: &'static Encoding) -> Result<Position> {
    let game = game(key[0], key[1], key[2], &key[3..])?;
    let mut position = Position { game, notes: Notes::default(), labels: Vec::new() };
    // A value may end after any of its figures.
    let [verdict, low, high, depth] = [0, 1, 2, 3].map(|at| value.get(at).copied().unwrap_or(0));
    let notes = &mut position.notes;
    // The verdict is for the player who has just moved, and the score for the other.
    match verdict.to_ascii_lowercase() {
        b'w' => notes.claim = Some(Claim::Loss),
        b'l' => notes.claim = Some(Claim::Win),
        b'd' => notes.claim = Some(Claim::Draw),
        _ if verdict.is_ascii_graphic() => notes.label = char::from(verdict).into(),
        _ => {}
    }
    // The low two bits say which bound the score is, and are 0 if there is no score.
    notes.claimed_score = (depth & 3 != 0).then(|| i16::from_le_bytes([low, high]).max(-i16::MAX));

    let text = charset::decode(text(value), charset).replace('\0', "");
    let (labels, comment) = match text.strip_prefix(LABELS) {
        Some(rest) => rest.split_once(BREAK).unwrap_or((rest, "")),
        None => ("", &*text),
    };
    notes.comment = comment.replace(BREAK, "\n");
    for line in labels.lines().filter(|line| !line.is_empty()) {
        let mut chars = line.chars();
        let mut digit =
            || chars.next().and_then(|c| c.to_digit(36)).context("a label has no point");
        let point = Point::new(digit()? as u8, digit()? as u8);
        position.labels.push((point, chars.collect()));
    }
    Ok(position)
}
