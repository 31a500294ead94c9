//! Keeping test openings out of training.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::games::PlayedGame;
use crate::game::{Color, Game, MAX_SIZE, MIN_SIZE, Origin, Point, Rule, canonical};
use crate::record::list;

/// A list of openings, each up to rotation and reflection, on every board that it fits.
pub(crate) struct HoldOut {
    lengths: BTreeSet<usize>,
    positions: HashSet<(usize, Vec<(Point, Color)>)>,
}

impl HoldOut {
    /// Reads a pos string a line. Reflections count too, so either origin gives the same.
    pub(super) fn read(file: &Path) -> anyhow::Result<HoldOut> {
        let warn = |warning| eprintln!("wuzi: warning: {warning}");
        Ok(HoldOut::new(&list::read(file, Origin::Top.on(MAX_SIZE), false, warn, Ok)?))
    }

    pub(crate) fn new(openings: &[Vec<Point>]) -> HoldOut {
        let on_every_board =
            |moves| (MIN_SIZE..=MAX_SIZE).filter_map(move |size| position(size, moves));
        HoldOut {
            lengths: openings.iter().map(Vec::len).collect(),
            positions: openings.iter().map(Vec::as_slice).flat_map(on_every_board).collect(),
        }
    }

    /// Whether the game passes through one of the openings, whatever its rule.
    pub(crate) fn meets(&self, game: &PlayedGame) -> bool {
        let played = game.turns.iter().map(|turn| turn.played);
        let moves: Vec<Point> = game.opening.iter().copied().chain(played).collect();
        let mut met =
            self.lengths.iter().filter_map(|&length| position(game.size, moves.get(..length)?));
        met.any(|position| self.positions.contains(&position))
    }
}

fn position(size: usize, moves: &[Point]) -> Option<(usize, Vec<(Point, Color)>)> {
    Game::from_moves(size, Rule::Freestyle, moves).ok().map(|game| (size, canonical(&game)))
}
