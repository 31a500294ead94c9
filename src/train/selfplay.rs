//! Games that the engine plays against itself, to learn from.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use rand::RngExt;

use super::data::{PlayedGame, Turn};
use crate::engine::{Engine, Options};
use crate::game::{Game, GameError, Outcome, Point, Rule};
use crate::pattern::{Position, Threats};
use crate::random::{Random, generator, scatter};
use crate::search::{Limits, Score};
use crate::shard::Shard;
use crate::study::opening::{OpeningRequest, balanced_opening};

/// Loose, so that the games also teach what an advantage looks like.
const OPENING_TOLERANCE: i32 = 200;
/// The chance of a second-rate move. A search meets far more of those than good play does.
const EXPLORATION: f64 = 0.07;
/// Games this long are nearly all dead draws, and would swamp the rest.
const MAX_STONES: usize = 130;

/// A numbered series of games, each of which depends only on these settings and its number.
pub(crate) struct SelfPlay {
    pub(crate) options: Options,
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

impl SelfPlay {
    /// Plays the shard's part of `games` games, and hands each to `finished` as it ends.
    pub(crate) fn run(
        &self,
        games: u64,
        shard: Shard,
        threads: usize,
        mut finished: impl FnMut(PlayedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let next = &AtomicU64::new(0);
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..threads {
                let (sender, mut engine) = (sender.clone(), Engine::new(self.options.clone())?);
                scope.spawn(move || {
                    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut own = numbers
                        .take_while(|&number| number < games)
                        .filter(|&number| shard.owns(number));
                    own.try_for_each(|number| sender.send(self.play(&mut engine, number)).ok())
                });
            }
            drop(sender);
            receiver.into_iter().try_for_each(|game| finished(game?))
        })
    }

    fn play(&self, engine: &mut Engine, number: u64) -> Result<PlayedGame, GameError> {
        let SelfPlay { rule, size, nodes, .. } = *self;
        let mut random = generator(Some(scatter(self.seed) ^ number));
        engine.forget();
        let stones = random.random_range(2..=9);
        let request =
            OpeningRequest { size, rule, stones, nodes: nodes / 2, tolerance: OPENING_TOLERANCE };
        let opening = balanced_opening(engine, &mut random, request)?;
        let mut record = PlayedGame {
            rule,
            size,
            winner: None,
            opening: opening.moves().collect(),
            turns: Vec::new(),
        };
        engine.set_game(opening);
        while engine.game().outcome().is_none() && engine.game().stones().len() < MAX_STONES {
            let is_forced = faces_four(engine.game());
            let analysis = engine.think(&scoring(if is_forced { 1 } else { nodes }))?;
            let (best, score) = (analysis.best_move(), analysis.score());
            let explores = !is_forced
                && matches!(score, Score::Estimate(_))
                && random.random_bool(EXPLORATION);
            let played = if explores { second_rate_move(engine, &mut random, best)? } else { best };
            engine.play(played)?;
            record.turns.push(Turn { played, best, score });
        }
        record.winner = engine.game().outcome().and_then(Outcome::winner);
        Ok(record)
    }
}

fn scoring(nodes: u64) -> Limits {
    Limits::nodes(nodes).for_analysis()
}

fn faces_four(game: &Game) -> bool {
    Position::new(game).threats(!game.to_move()).has(Threats::FIVE)
}

/// The choice of a glance at a random part of the board's points.
fn second_rate_move(
    engine: &mut Engine,
    random: &mut Random,
    best: Point,
) -> Result<Point, GameError> {
    let hidden = engine.game().board().empty_points().filter(|_| random.random_bool(0.5));
    let limits = Limits { excluded: hidden.chain([best]).collect(), ..scoring(1) };
    let glance = engine.think(&limits)?;
    Ok(if matches!(glance.score(), Score::Loss(_)) { best } else { glance.best_move() })
}
