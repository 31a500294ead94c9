//! The file of self-play games.
//!
//! All little-endian: the magic and a `u16` version, then for each game a `u16` length, the game,
//! and a `u32` checksum. The header may recur between games, so files can be concatenated.

use std::fs::{File, OpenOptions};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::game::{Color, Game, Point, Rule};
use crate::random::checksum;
use crate::search::Score;

const MAGIC: &[u8; 8] = b"WUZISELF";
const VERSION: u16 = 1;
/// A forced result on ply n is stored as this less n, with its sign.
const FORCED: i32 = 32_000;
const MAX_EVAL: i32 = 30_000;
/// A game that fills the largest board is shorter than this.
const MAX_GAME_BYTES: usize = 3000;

/// One searched position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// Differs from `best` where the game explored.
    pub(crate) played: Point,
    pub(crate) best: Point,
    pub(crate) score: Score,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    /// None for a draw, or a game that was given up as one.
    pub(crate) winner: Option<Color>,
    pub(crate) opening: Vec<Point>,
    pub(crate) turns: Vec<Turn>,
}

impl PlayedGame {
    fn encode(&self) -> Vec<u8> {
        let winner = self.winner.map_or(2, |color| color.index() as u8);
        let mut bytes = vec![self.rule.code(), self.size as u8, winner, self.opening.len() as u8];
        bytes.extend(self.opening.iter().flat_map(|point| [point.x(), point.y()]));
        for Turn { played, best, score } in &self.turns {
            let score = match *score {
                Score::Estimate(value) => value.clamp(-MAX_EVAL, MAX_EVAL),
                Score::Win(plies) => FORCED - plies as i32,
                Score::Loss(plies) => plies as i32 - FORCED,
            };
            bytes.extend([played.x(), played.y(), best.x(), best.y()]);
            bytes.extend((score as i16).to_le_bytes());
        }
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<PlayedGame> {
        let (&[rule, size, winner, opening], rest) = bytes.split_first_chunk()?;
        let (opening, turns) = rest.split_at_checked(2 * usize::from(opening))?;
        let turn = |&[x, y, best_x, best_y, low, high]: &[u8; 6]| {
            let score = match i32::from(i16::from_le_bytes([low, high])) {
                value if value > MAX_EVAL => Score::Win(FORCED.abs_diff(value)),
                value if value < -MAX_EVAL => Score::Loss(FORCED.abs_diff(-value)),
                value => Score::Estimate(value),
            };
            Turn { played: Point::new(x, y), best: Point::new(best_x, best_y), score }
        };
        let game = PlayedGame {
            rule: Rule::from_code(rule.into())?,
            size: size.into(),
            winner: Color::ALL.get(usize::from(winner)).copied(),
            opening: opening.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            turns: turns.as_chunks().0.iter().map(turn).collect(),
        };
        game.is_playable().then_some(game)
    }

    fn is_playable(&self) -> bool {
        Game::from_moves(self.size, self.rule, &self.opening).is_ok_and(|mut game| {
            self.turns
                .iter()
                .all(|turn| game.board().contains(turn.best) && game.play(turn.played).is_ok())
        })
    }
}

/// Every whole game in a file. One that is cut off at the end is left out.
pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<PlayedGame>> {
    let mut games = Vec::new();
    let file = File::open(path).map_err(anyhow::Error::from);
    file.and_then(|file| scan(&file, |game| games.push(game)))
        .with_context(|| format!("cannot read self-play games from {}", path.display()))?;
    Ok(games)
}

/// Calls `found` with each game, and returns the length of the file's whole part.
fn scan(file: &File, mut found: impl FnMut(PlayedGame)) -> anyhow::Result<u64> {
    let mut reader = BufReader::new(file);
    let mut whole = 0;
    loop {
        let lead = take(&mut reader, 2)?;
        let length = if whole == 0 || lead == MAGIC[..2] {
            let header = [lead, take(&mut reader, MAGIC.len())?].concat();
            ensure!(
                MAGIC.iter().zip(&header).all(|(a, b)| a == b),
                "it is not a wuzi self-play file"
            );
            let Some(&[low, high]) = header.get(MAGIC.len()..) else { return Ok(whole) };
            let version = u16::from_le_bytes([low, high]);
            ensure!(
                version == VERSION,
                "it has format version {version}, and this wuzi reads version {VERSION}"
            );
            header.len()
        } else {
            let [low, high] = lead[..] else { return Ok(whole) };
            let length = usize::from(u16::from_le_bytes([low, high]));
            let (body, sum) = (take(&mut reader, length)?, take(&mut reader, 4)?);
            if sum.len() < 4 && length <= MAX_GAME_BYTES {
                return Ok(whole);
            }
            match PlayedGame::decode(&body).filter(|_| sum == seal(&body)) {
                Some(game) => found(game),
                None => bail!("the game at byte {whole} is damaged"),
            }
            lead.len() + length + sum.len()
        };
        whole += length as u64;
    }
}

/// Up to `count` bytes: fewer only at the end of the input.
fn take(reader: &mut impl Read, count: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    reader.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn seal(body: &[u8]) -> [u8; 4] {
    (checksum(body) as u32).to_le_bytes()
}

/// Adds games to the end of a file, each in a single write.
pub(crate) struct Appender(File);

impl Appender {
    /// Creates the file, or drops the cut-off game that a kill left at its end.
    pub(crate) fn open(path: &Path) -> anyhow::Result<Appender> {
        let open = || -> anyhow::Result<Appender> {
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            file.try_lock().context("another process is writing to it")?;
            let whole = scan(&file, drop)?;
            file.set_len(whole)?;
            file.seek(SeekFrom::End(0))?;
            if whole == 0 {
                file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
            }
            Ok(Appender(file))
        };
        open().with_context(|| format!("cannot append self-play games to {}", path.display()))
    }

    pub(crate) fn append(&mut self, game: &PlayedGame) -> std::io::Result<()> {
        let body = game.encode();
        self.0.write_all(&[&(body.len() as u16).to_le_bytes()[..], &body, &seal(&body)].concat())
    }
}
