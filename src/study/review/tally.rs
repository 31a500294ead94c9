//! A player's reviewed moves, summed up.

use super::{Fault, ReviewedMove};
use crate::game::Color;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) moves: usize,
    pub(crate) missed_wins: usize,
    pub(crate) blunders: usize,
    pub(crate) mistakes: usize,
    pub(crate) total_loss: f64,
}

impl Tally {
    /// Counts those of `moves` that `color` played.
    pub(crate) fn add(&mut self, moves: &[ReviewedMove], color: Color) {
        for reviewed in moves.iter().filter(|reviewed| reviewed.color == color) {
            self.moves += 1;
            self.total_loss += reviewed.loss();
            match reviewed.fault() {
                Some(Fault::MissedWin) => self.missed_wins += 1,
                Some(Fault::Blunder) => self.blunders += 1,
                Some(Fault::Mistake) => self.mistakes += 1,
                None => {}
            }
        }
    }

    pub(crate) fn mean_loss(&self) -> f64 {
        self.total_loss / self.moves.max(1) as f64
    }
}
