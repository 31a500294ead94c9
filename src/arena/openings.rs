//! Lists of openings: reading them, telling them apart, and making new ones.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{bail, ensure};

use super::{PlayedGame, Terms};
use crate::engine::{Engine, Options};
use crate::game::{Color, Game, Names, Point, Rule, canonical, pos_string};
use crate::random::{Random, generator, scatter};
use crate::record::{list, pos};
use crate::study::opening::{OpeningRequest, hunt};

/// After this many known openings in a row, there are taken to be no others.
const MAX_REPEATS: usize = 200;
/// After this many hunts in vain for one opening, there is taken to be no balanced one.
const MAX_MISSES: usize = 4;
/// In an opening that is made on the spot.
const STONES: usize = 4;

/// What a results file has in place of a digest, if its openings are made on the spot.
pub(crate) const MADE: &str = "balanced";

/// Reads one opening a line, as a pos string or as offsets. `#` starts a comment.
pub(crate) fn read(path: &Path, names: Names, rule: Rule) -> anyhow::Result<Vec<Vec<Point>>> {
    let warn = |warning| eprintln!("wuzi: warning: {warning}");
    list::read(path, names, true, warn, |moves| open_game(&moves, names, rule).map(|_| moves))
}

fn open_game(moves: &[Point], names: Names, rule: Rule) -> anyhow::Result<Game> {
    let game = Game::from_moves(names.size, rule, moves).map_err(|error| names.error(error))?;
    match game.outcome() {
        Some(outcome) => bail!("the opening ends the game: {outcome}"),
        None => Ok(game),
    }
}

/// Tells one list from another, however each was written. Results files store it.
pub(crate) fn digest(openings: &[Vec<Point>]) -> String {
    let bytes =
        openings.iter().flat_map(|moves| (pos_string(moves.iter().copied()) + "\n").into_bytes());
    format!("{:016x}", bytes.fold(0, |digest, byte| scatter(digest ^ u64::from(byte))))
}

/// Balanced openings that are made as their rounds come up. Each has its round for a seed, so
/// shards agree on them, and make only those that they play.
pub(super) struct Made(Mutex<HashMap<usize, Vec<Point>>>);

impl Made {
    /// A round that has begun keeps its opening, since another release may judge balance otherwise.
    pub(super) fn after(earlier: &[PlayedGame], terms: &Terms) -> Made {
        let schedule = terms.schedule();
        let opening = |game: &PlayedGame| {
            let moves = pos::parse(&game.moves).ok()?;
            Some((schedule.round(game.number), moves.get(..STONES)?.to_vec()))
        };
        Made(Mutex::new(earlier.iter().filter_map(opening).collect()))
    }

    pub(super) fn of_round(&self, round: usize, terms: &Terms) -> anyhow::Result<Vec<Point>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(moves) = known().get(&round) {
            return Ok(moves.clone());
        }
        let Terms { size, rule, .. } = *terms;
        let request = OpeningRequest { size, rule, stones: STONES, nodes: 50_000, tolerance: 60 };
        let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() })?;
        let (_, game) = hunt(&mut engine, &mut generator(Some(round as u64)), request)?;
        Ok(known().entry(round).or_insert(game.moves().collect()).clone())
    }
}

/// Finds balanced openings, no two of which are a rotation or reflection of each other.
pub(crate) struct Generator {
    engine: Engine,
    random: Random,
    request: OpeningRequest,
    seen: HashSet<Vec<(Point, Color)>>,
}

impl Generator {
    pub(crate) fn new(engine: Engine, random: Random, request: OpeningRequest) -> Generator {
        Generator { engine, random, request, seen: HashSet::new() }
    }

    pub(crate) fn find(&mut self) -> anyhow::Result<Game> {
        let mut misses = 0;
        for _ in 0..MAX_REPEATS {
            let (imbalance, game) = hunt(&mut self.engine, &mut self.random, self.request)?;
            if imbalance > self.request.tolerance {
                misses += 1;
                ensure!(
                    misses < MAX_MISSES,
                    "found only {} balanced openings; try other --stones or a larger --tolerance",
                    self.seen.len()
                );
            } else if game.stones().len() == self.request.stones
                && self.seen.insert(canonical(&game))
            {
                return Ok(game);
            }
        }
        bail!("found only {} distinct openings; try other --stones", self.seen.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::played;

    fn shape(line: &str) -> Vec<(Point, Color)> {
        canonical(&played(Rule::Freestyle, line))
    }

    #[test]
    fn symmetry_and_move_order_make_no_new_opening() {
        for same in ["o2m2o4", "a14c14a12", "b1b3d1", "n15n13l15", "a4c2a2"] {
            assert_eq!(shape(same), shape("a2c2a4"), "{same}");
        }
        assert_ne!(shape("c2a2a4"), shape("a2c2a4"));
        assert_ne!(shape("b2d2b4"), shape("a2c2a4"));
    }
}
