//! A player's reviewed moves, summed up.

use super::{Fault, ReviewedMove};
use crate::game::Color;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) moves: usize,
    pub(crate) missed_wins: usize,
    pub(crate) blunders: usize,
    pub(crate) mistakes: usize,
    total_loss: f64,
    /// The moves that have an accuracy, and its sum.
    rated: usize,
    total_accuracy: f64,
}

impl Tally {
    pub(crate) fn of(moves: &[ReviewedMove], color: Color) -> Tally {
        let mut tally = Tally::default();
        tally.add(moves, color);
        tally
    }

    /// Counts those of `moves` that `color` played.
    pub(crate) fn add(&mut self, moves: &[ReviewedMove], color: Color) {
        for reviewed in moves.iter().filter(|reviewed| reviewed.color == color) {
            self.moves += 1;
            self.total_loss += reviewed.loss();
            if let Some(accuracy) = reviewed.accuracy() {
                self.rated += 1;
                self.total_accuracy += accuracy;
            }
            match reviewed.fault {
                Some(Fault::MissedWin) => self.missed_wins += 1,
                Some(Fault::Blunder) => self.blunders += 1,
                Some(Fault::Mistake) => self.mistakes += 1,
                None => {}
            }
        }
    }

    pub(crate) fn accuracy(&self) -> Option<f64> {
        (self.rated > 0).then(|| self.total_accuracy / self.rated as f64)
    }

    pub(crate) fn mean_loss(&self) -> f64 {
        self.total_loss / self.moves.max(1) as f64
    }
}
