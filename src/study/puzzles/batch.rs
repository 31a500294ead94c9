//! The puzzles of many games, each taken once.

use std::collections::HashSet;

use super::Puzzle;
use crate::game::{Color, Point, canonical_stones};

/// A small board may have no puzzles, so self-play ends after this many games without a new one.
const MAX_BARREN_GAMES: usize = 200;

/// The size, the rule's code, the side to move, and the least image of the stones.
type Key = (usize, u8, Color, Vec<(Point, Color)>);

pub(crate) struct Batch {
    wanted: usize,
    seen: HashSet<Key>,
    barren_games: usize,
}

impl Batch {
    pub(crate) fn new(wanted: Option<usize>) -> Batch {
        Batch { wanted: wanted.unwrap_or(usize::MAX), seen: HashSet::new(), barren_games: 0 }
    }

    /// Those of a game's puzzles that are still wanted, and are no mirror image of an earlier one.
    pub(crate) fn admit(&mut self, mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        puzzles.retain(|Puzzle { game, .. }| {
            let stones = canonical_stones(game.stones(), game.size());
            let key = (game.size(), game.rule().code(), game.to_move(), stones);
            !self.is_full() && self.seen.insert(key)
        });
        self.barren_games = if puzzles.is_empty() { self.barren_games + 1 } else { 0 };
        puzzles
    }

    pub(crate) fn count(&self) -> usize {
        self.seen.len()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.count() >= self.wanted
    }

    /// Whether more self-play would be in vain.
    pub(crate) fn is_barren(&self) -> bool {
        self.barren_games >= MAX_BARREN_GAMES
    }
}
