//! Reads the .db files of Yixin and Rapfi: positions, each with a verdict, a score and a text.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use lz4_flex::frame::FrameDecoder;

use crate::engine::{Claim, Notes};
use crate::game::{Color, Game, Point, Rule};
use crate::record::decode;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const PASS: [u8; 2] = [0xff, 0xff];
/// Opens the part of a text that holds the labels on the board.
const LABELS: &str = "@BTXT@";
/// Ends that part, and breaks the lines of the comment.
const BREAK: char = '\x08';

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
    for number in 1..=count {
        let mut next = || {
            let key = counted(&mut source)?;
            if key.is_empty() {
                return Ok(None);
            }
            let value = counted(&mut source)?;
            match key[..] {
                // A board of no size names the charset, which the texts themselves show.
                [_, 0, 0, ..] => Ok(None),
                [rule, width, height, ref stones @ ..] if stones.len() % 2 == 0 => {
                    ensure!(value.is_empty() || value.len() >= 5, "its value is too short");
                    Ok(Some(game(rule, width, height, stones).and_then(|it| position(it, &value))))
                }
                _ => bail!("its key is no position"),
            }
        };
        next()
            .with_context(|| format!("record {number} of {count}"))?
            .map(&mut take)
            .transpose()?;
    }
    ensure!(source.read(&mut [0])? == 0, "there is more after its {count} records");
    Ok(())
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

fn position(game: Game, value: &[u8]) -> Result<Position> {
    let mut position = Position { game, notes: Notes::default(), labels: Vec::new() };
    let Some((&[verdict, low, high, depth @ ..], text)) = value.split_first_chunk::<5>() else {
        return Ok(position);
    };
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
    notes.claimed_score =
        (depth[0] & 3 != 0).then(|| i16::from_le_bytes([low, high]).max(-i16::MAX));

    let text = decode(text.to_vec())?;
    let (labels, comment) = match text.trim_end_matches('\0').strip_prefix(LABELS) {
        Some(rest) => rest.split_once(BREAK).unwrap_or((rest, "")),
        None => ("", text.trim_end_matches('\0')),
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
