//! Varied openings that a search finds balanced.

use rand::RngExt;

use crate::engine::Engine;
use crate::game::{Game, GameError, Point, Rule};
use crate::random::Random;
use crate::search::{Limits, Score};

/// What kind of opening to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpeningRequest {
    pub(crate) size: usize,
    pub(crate) rule: Rule,
    pub(crate) stones: usize,
    /// The search that has the last word on balance.
    pub(crate) nodes: u64,
    /// The largest score, either way, that counts as balanced.
    pub(crate) tolerance: i32,
}

/// Some boards have no balanced opening of a given length, so the hunt must end.
const ATTEMPTS: usize = 500;

/// Scatters stones until a search finds them balanced; failing that, returns the closest to it.
/// The engine's game is replaced.
pub(crate) fn balanced_opening(
    engine: &mut Engine,
    random: &mut Random,
    request: OpeningRequest,
) -> Result<Game, GameError> {
    hunt(engine, random, request).map(|(_, game)| game)
}

/// As [`balanced_opening`], with the size of the opening's score first.
pub(crate) fn hunt(
    engine: &mut Engine,
    random: &mut Random,
    request: OpeningRequest,
) -> Result<(i32, Game), GameError> {
    let mut best = (i32::MAX, Game::new(request.size, request.rule)?);
    for _ in 0..ATTEMPTS {
        let game = scatter_stones(random, request)?;
        engine.set_game(game.clone());
        // A glance rejects most candidates for a fraction of the full search.
        let glance = imbalance(engine, request.nodes / 16)?;
        let promising = glance <= request.tolerance.saturating_add(100);
        let found = if promising { imbalance(engine, request.nodes)? } else { glance };
        if found <= request.tolerance {
            return Ok((found, game));
        }
        if found <= best.0 {
            best = (found, game);
        }
    }
    Ok(best)
}

fn imbalance(engine: &mut Engine, nodes: u64) -> Result<i32, GameError> {
    let limits = Limits::nodes(nodes).for_analysis();
    Ok(match engine.think(&limits)?.score() {
        Score::Estimate(value) => value.abs(),
        Score::Win(_) | Score::Loss(_) => i32::MAX,
    })
}

/// An unfinished game with its stones in a loose cluster, anywhere on the board.
fn scatter_stones(random: &mut Random, request: OpeningRequest) -> Result<Game, GameError> {
    let OpeningRequest { size, rule, stones, .. } = request;
    let mut game = Game::new(size, rule)?;
    let middle = Point::new(random.random_range(0..size as u8), random.random_range(0..size as u8));
    let radius = random.random_range(2..=4) + stones as i32 / 12;
    for _ in 0..stones.saturating_mul(100).min(100_000) {
        if game.stones().len() == stones {
            break;
        }
        let offset = (random.random_range(-radius..=radius), random.random_range(-radius..=radius));
        let Some(point) = middle.step(offset, 1, size) else { continue };
        if game.play(point).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    Ok(game)
}
