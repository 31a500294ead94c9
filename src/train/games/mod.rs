//! Self-play games, and the files that keep them.
//!
//! A file is a header and then a frame for each game: a `u16` length, the game, and a `u32`
//! checksum. The header may recur between frames, so files can be concatenated.

mod appender;
mod codec;
mod scan;
mod set;

pub(crate) use appender::Appender;
pub(crate) use scan::{Damage, scan};
pub(crate) use set::{GameSet, Listing};

use crate::container::Format;
use crate::game::{Color, Point, Rule};
use crate::search::Score;

const FORMAT: Format =
    Format { name: "self-play file", magic: b"WUZISELF", version: 2, version_size: 2 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    /// Version 1 games have none.
    pub(crate) origin: Option<Origin>,
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    /// None for a draw, or a game that was given up as one.
    pub(crate) winner: Option<Color>,
    pub(crate) opening: Vec<Point>,
    pub(crate) turns: Vec<Turn>,
}

/// Which game of which run this is, so that a run that is started again can skip it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) generation: u16,
    /// A hash of the run's settings, apart from its seed.
    pub(crate) settings: u32,
    pub(crate) seed: u64,
    pub(crate) number: u64,
}

/// One searched position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// Differs from `best` where the game explored, or missed a win that was proved later.
    pub(crate) played: Point,
    pub(crate) best: Point,
    pub(crate) score: Score,
    /// The nodes behind the label. Version 1 games have 0.
    pub(crate) nodes: u32,
    /// The solver proved the score.
    pub(crate) is_proved: bool,
    /// The root moves that took the most nodes, the most first.
    pub(crate) candidates: Vec<Candidate>,
}

/// What a search knew of one root move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(crate) point: Point,
    /// Its part of the search's nodes, in 255ths.
    pub(crate) share: u8,
    /// An upper bound, unless this is the best move.
    pub(crate) score: Score,
}

impl Turn {
    pub(crate) const MAX_CANDIDATES: usize = 7;

    /// A turn that holds no more than version 1 did.
    pub(crate) fn plain(played: Point, best: Point, score: Score) -> Turn {
        Turn { played, best, score, nodes: 0, is_proved: false, candidates: Vec::new() }
    }
}

#[cfg(test)]
mod tests;
