//! Who plays each numbered game.
//!
//! Games come in pairs, and a round has one pair for each pairing. So a tournament that is cut
//! short is still fair, and more games can be added at its end. A match has a single pairing.

use serde::{Deserialize, Serialize};

use super::played::pair_of;

/// Which engines of a tournament meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum System {
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

/// The places of A and B in the list of engines.
pub(super) type Pairing = [usize; 2];

pub(crate) struct Schedule {
    pub(super) pairings: Vec<Pairing>,
}

impl Schedule {
    pub(super) fn new(engines: usize, system: System) -> Schedule {
        let firsts = if system == System::Gauntlet { 0..1 } else { 0..engines };
        Schedule { pairings: firsts.flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect() }
    }

    /// The numbers of all the games, if each pairing plays `games`.
    pub(crate) fn numbers(&self, games: u32) -> impl Iterator<Item = u32> {
        let pairs = games.div_ceil(2) * self.pairings.len() as u32;
        (1..=2 * pairs)
            .filter(move |&number| 2 * self.round(number) as u32 + (number - 1) % 2 < games)
    }

    pub(crate) fn total(&self, games: u32) -> u64 {
        u64::from(games) * self.pairings.len() as u64
    }

    /// The round of the game with this number, from 0. Each round has its own opening.
    pub(super) fn round(&self, number: u32) -> usize {
        pair_of(number) as usize / self.pairings.len()
    }

    /// The game's place in the list of pairings.
    pub(super) fn index(&self, number: u32) -> usize {
        pair_of(number) as usize % self.pairings.len()
    }

    pub(super) fn pairing(&self, number: u32) -> Pairing {
        self.pairings[self.index(number)]
    }
}
