//! The balancing search, for openings in which the other side may swap and take our stones.

use std::time::Duration;

use rand::seq::{IteratorRandom, SliceRandom};

use crate::engine::Engine;
use crate::game::{GameError, Point};
use crate::platform::Instant;
use crate::random::Random;
use crate::search::{Analysis, Limits, Score};

/// The nodes for a first look at a point, and the fewest for any look.
const MIN_NODES: u64 = 48;
/// The share of a game clock that an opening may take.
const CLOCK_SHARE: u32 = 20;

/// Whether the side that was searched for would rather have the other side's stones. The
/// search must have been one for analysis, which scores even a forced move.
pub(crate) fn should_swap(analysis: &Analysis) -> bool {
    analysis.score().win_rate() < 0.5
}

/// Plays three stones on the empty board that leave neither side ahead.
pub(crate) fn open_with_three(
    engine: &mut Engine,
    random: &mut Random,
    limits: &Limits,
) -> Result<[Point; 3], GameError> {
    let first = play_balancing_stone(engine, random, &share(limits, 1, 4))?;
    let near = |point: &Point| point.distance(first) <= 3;
    let neighbours = engine.game().board().empty_points().filter(near);
    let second = neighbours.choose(random).expect("a lone stone has neighbours");
    engine.play(second)?;
    // Both stones' times run from the same start, but their nodes add up.
    let rest = Limits { nodes: share(limits, 3, 4).nodes, ..limits.clone() };
    Ok([first, second, play_balancing_stone(engine, random, &rest)?])
}

/// Plays the stone that leaves the position closest to level, for use in the first few moves.
///
/// That is seldom a move which a search would rank, so every point is tried, by successive halving:
/// each round searches the points that are left, and keeps the more level half for a deeper look.
pub(crate) fn play_balancing_stone(
    engine: &mut Engine,
    random: &mut Random,
    limits: &Limits,
) -> Result<Point, GameError> {
    let mut points: Vec<Point> = engine.game().board().empty_points().collect();
    points.shuffle(random);
    if engine.game().stones().is_empty() {
        // Symmetry makes most points repeats, and a sample varies the opening.
        points.truncate(points.len() / 4);
    }
    let mut budget = Budget::new(limits);
    while points.len() > 1 && !budget.is_spent() {
        let look = budget.limits_per_point(points.len());
        let mut ranked = Vec::new();
        for &point in &points {
            engine.play(point)?;
            let analysis = engine.think(&look);
            engine.undo();
            let analysis = analysis?;
            budget.nodes_used += analysis.nodes;
            if budget.is_spent() {
                // This look was cut short, so its score is not comparable.
                break;
            }
            ranked.push((imbalance(analysis.score()), point));
        }
        if ranked.is_empty() {
            break;
        }
        ranked.sort_by_key(|&(imbalance, _)| imbalance);
        points = ranked.iter().take(points.len() / 2).map(|&(_, point)| point).collect();
    }
    engine.play(points[0]).map(|()| points[0])
}

fn imbalance(score: Score) -> u32 {
    match score {
        Score::Estimate(value) => value.unsigned_abs(),
        Score::Win(plies) | Score::Loss(plies) => u32::MAX - plies,
    }
}

/// A fraction of the limits, with any game clock turned into a time for this move.
fn share(limits: &Limits, parts: u32, of: u32) -> Limits {
    let from_clock = limits.clock.map(|clock| clock.remaining / CLOCK_SHARE);
    Limits {
        time: limits.time.into_iter().chain(from_clock).min().map(|time| time / of * parts),
        clock: None,
        nodes: limits.nodes.map(|nodes| nodes / u64::from(of) * u64::from(parts)),
        ..limits.clone()
    }
}

/// One move's limits, spread over many small searches.
struct Budget {
    limits: Limits,
    started: Instant,
    time: Option<Duration>,
    nodes_used: u64,
}

impl Budget {
    fn new(limits: &Limits) -> Budget {
        let started = limits.started.unwrap_or_else(Instant::now);
        let limits = Limits { started: Some(started), ..share(limits, 1, 1) };
        // Stopping a tenth early keeps the last looks clear of the search's own reserve.
        let time = share(&limits, 9, 10).time;
        Budget { limits: limits.for_analysis(), started, time, nodes_used: 0 }
    }

    fn is_spent(&self) -> bool {
        self.limits.stop.is_raised()
            || self.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.limits.nodes.is_some_and(|nodes| self.nodes_used >= nodes)
    }

    /// The limits that give this round and each later one an equal part of what is left.
    fn limits_per_point(&self, points: usize) -> Limits {
        let rounds = points.ilog2();
        // Slices of time this thin would vanish in the search's reserve, so they become nodes.
        let nodes_in_time = self.time.map(|time| {
            let elapsed = self.started.elapsed();
            let left = time.saturating_sub(elapsed).div_duration_f64(elapsed);
            (self.nodes_used as f64 * left) as u64
        });
        let nodes_left = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_used));
        let nodes = nodes_in_time.into_iter().chain(nodes_left).min();
        Limits {
            nodes: nodes
                .map(|nodes| (nodes / (points as u64 * u64::from(rounds + 1))).max(MIN_NODES)),
            depth: self.limits.depth.map(|depth| depth.saturating_sub(rounds).max(1)),
            excluded: Vec::new(),
            ..self.limits.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Options;
    use crate::random::generator;

    #[test]
    fn the_third_stone_levels_a_position_that_the_best_move_would_not() {
        let options = Options { hash_mb: 4, seed: Some(1), ..Options::default() };
        let mut engine = Engine::new(options).unwrap();
        let limits = Limits::nodes(20_000).for_analysis();
        let look = |engine: &mut Engine| imbalance(engine.think(&limits).unwrap().score());
        for point in ["h8", "i9"] {
            engine.play(point.parse().unwrap()).unwrap();
        }
        let best = look(&mut engine);
        play_balancing_stone(&mut engine, &mut generator(Some(1)), &Limits::nodes(200_000))
            .unwrap();
        let level = look(&mut engine);
        assert!(level < best / 2, "{level} against {best}");
    }
}
