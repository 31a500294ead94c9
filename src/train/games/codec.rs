//! One game as bytes, laid out as docs/formats.md describes.

use super::{Candidate, Origin, PlayedGame, Turn};
use crate::game::{Color, Game, MAX_SIZE, MIN_SIZE, Point, Rule};
use crate::search::Score;

/// Set in a version 2 game's first byte, so that a game can be read even if its header is lost.
const VERSION_2: u8 = 0x80;
/// Set in a turn's count of candidates.
const PROVED: u8 = 0x80;
/// A forced result on ply n is stored as this less n, with its sign.
const FORCED: i32 = 32_000;
const MAX_ESTIMATE: i32 = 30_000;

impl PlayedGame {
    pub(super) fn encode(&self) -> Vec<u8> {
        let rule = self.rule.code() | if self.origin.is_some() { VERSION_2 } else { 0 };
        let winner = self.winner.map_or(2, |color| color.index() as u8);
        let mut bytes = vec![rule, self.size as u8, winner, self.opening.len() as u8];
        if let Some(Origin { generation, settings, seed, number }) = self.origin {
            bytes.extend(generation.to_le_bytes());
            bytes.extend(settings.to_le_bytes());
            bytes.extend(seed.to_le_bytes());
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.opening.iter().flat_map(|point| [point.x(), point.y()]));
        for Turn { played, best, score, nodes, is_proved, candidates } in &self.turns {
            bytes.extend([played.x(), played.y(), best.x(), best.y()]);
            bytes.extend(encode_score(*score));
            if self.origin.is_some() {
                bytes.extend(nodes.to_le_bytes());
                bytes.push(candidates.len() as u8 | if *is_proved { PROVED } else { 0 });
                for &Candidate { point, share, score } in candidates {
                    bytes.extend([point.x(), point.y(), share]);
                    bytes.extend(encode_score(score));
                }
            }
        }
        bytes
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<PlayedGame> {
        let mut fields = Fields(bytes);
        let [rule, size, winner, stones] = fields.take()?;
        let origin = if rule & VERSION_2 == 0 { None } else { Some(fields.origin()?) };
        let opening = (0..stones).map(|_| fields.point()).collect::<Option<_>>()?;
        let mut turns = Vec::new();
        while !fields.0.is_empty() {
            turns.push(fields.turn(origin.is_some())?);
        }
        let (rule, winner) = (rule_of(rule)?, Color::ALL.get(usize::from(winner)).copied());
        Some(PlayedGame { origin, rule, size: size.into(), winner, opening, turns })
    }

    /// A cheap test that rules out nearly all bytes that do not start a game.
    pub(super) fn may_start(bytes: &[u8]) -> bool {
        matches!(*bytes, [rule, size, 0..=2, ..]
            if rule_of(rule).is_some() && (MIN_SIZE..=MAX_SIZE).contains(&size.into()))
    }

    /// Whether every move is legal, and every point named is on the board.
    pub(super) fn is_playable(&self) -> bool {
        Game::from_moves(self.size, self.rule, &self.opening).is_ok_and(|mut game| {
            self.turns.iter().all(|turn| {
                let mut named = turn.candidates.iter().map(|other| other.point).chain([turn.best]);
                named.all(|point| game.board().contains(point)) && game.play(turn.played).is_ok()
            })
        })
    }
}

fn rule_of(first_byte: u8) -> Option<Rule> {
    Rule::from_code((first_byte & !VERSION_2).into())
}

fn encode_score(score: Score) -> [u8; 2] {
    let value = match score {
        Score::Estimate(value) => value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        Score::Win(plies) => FORCED - plies as i32,
        Score::Loss(plies) => plies as i32 - FORCED,
    };
    (value as i16).to_le_bytes()
}

/// The bytes that are still to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(field)
    }

    fn point(&mut self) -> Option<Point> {
        self.take().map(|[x, y]| Point::new(x, y))
    }

    fn score(&mut self) -> Option<Score> {
        Some(match i32::from(i16::from_le_bytes(self.take()?)) {
            value if value > MAX_ESTIMATE => Score::Win(FORCED.abs_diff(value)),
            value if value < -MAX_ESTIMATE => Score::Loss(FORCED.abs_diff(-value)),
            value => Score::Estimate(value),
        })
    }

    fn origin(&mut self) -> Option<Origin> {
        Some(Origin {
            generation: u16::from_le_bytes(self.take()?),
            settings: u32::from_le_bytes(self.take()?),
            seed: u64::from_le_bytes(self.take()?),
            number: u64::from_le_bytes(self.take()?),
        })
    }

    fn turn(&mut self, is_version_2: bool) -> Option<Turn> {
        let mut turn = Turn::plain(self.point()?, self.point()?, self.score()?);
        if is_version_2 {
            turn.nodes = u32::from_le_bytes(self.take()?);
            let [count] = self.take()?;
            turn.is_proved = count & PROVED != 0;
            for _ in 0..count & !PROVED {
                let (point, [share], score) = (self.point()?, self.take()?, self.score()?);
                turn.candidates.push(Candidate { point, share, score });
            }
        }
        Some(turn)
    }
}
