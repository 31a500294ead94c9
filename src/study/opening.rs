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
/// The size of its score comes first. The engine's game is replaced.
pub(crate) fn hunt(
    engine: &mut Engine,
    random: &mut Random,
    request: OpeningRequest,
) -> Result<(i32, Game), GameError> {
    most_balanced(engine, request, || {
        let cluster = Cluster::anywhere(random, request);
        Ok(cluster.scatter(Game::new(request.size, request.rule)?, request.stones, random))
    })
}

/// As [`hunt`], among the openings that `propose` makes.
pub(crate) fn most_balanced(
    engine: &mut Engine,
    request: OpeningRequest,
    mut propose: impl FnMut() -> Result<Game, GameError>,
) -> Result<(i32, Game), GameError> {
    let mut best = (i32::MAX, Game::new(request.size, request.rule)?);
    for _ in 0..ATTEMPTS {
        let game = propose()?;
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

/// A rectangle to scatter stones in. It may reach beyond the board.
#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub(crate) middle: Point,
    /// Across and down.
    pub(crate) radii: [i32; 2],
}

impl Cluster {
    /// A loose one, anywhere on the board.
    pub(crate) fn anywhere(random: &mut Random, request: OpeningRequest) -> Cluster {
        let [x, y] = [(); 2].map(|()| random.random_range(0..request.size as u8));
        let radius = random.random_range(2..=4) + request.stones as i32 / 12;
        Cluster { middle: Point::new(x, y), radii: [radius; 2] }
    }

    /// Adds stones that do not end the game, until it has `stones` or they no longer fit.
    pub(crate) fn scatter(self, mut game: Game, stones: usize, random: &mut Random) -> Game {
        for _ in 0..stones.saturating_mul(100).min(100_000) {
            if game.stones().len() >= stones {
                break;
            }
            let offset = self.radii.map(|radius| random.random_range(-radius..=radius));
            let Some(point) = self.middle.step(offset.into(), 1, game.size()) else { continue };
            if game.play(point).is_ok() && game.outcome().is_some() {
                game.undo();
            }
        }
        game
    }
}
