//! The balancing search: stones that leave neither side ahead, as an opening with a swap needs.

mod budget;
mod halving;
mod towards;

use rand::seq::SliceRandom;

use crate::engine::Engine;
use crate::game::{GameError, Point};
use crate::random::Random;
use crate::search::{Analysis, Limits};
use budget::Budget;
pub(crate) use budget::share;
use halving::{Candidate, halve};
pub(crate) use towards::{Stones, play_towards};

/// Whether the side that was searched for would rather have the other side's stones. The
/// search must have been one for analysis, which scores even a forced move.
pub(crate) fn should_swap(analysis: &Analysis) -> bool {
    analysis.score().win_rate() < 0.5
}

/// Plays the stone that leaves the position closest to level, for use in the first few moves.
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
    let candidates = points.into_iter().map(|point| Candidate::new(vec![point])).collect();
    let point = halve(engine, candidates, 1, 0, &mut Budget::new(limits))?[0].stones[0];
    engine.play(point).map(|()| point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Options;
    use crate::random::generator;

    #[test]
    fn the_third_stone_levels_a_position_that_the_best_move_would_not() {
        let options = Options { hash_mb: 4, seed: Some(1), ..Options::quick() };
        let mut engine = Engine::new(options).unwrap();
        let limits = Limits::nodes(20_000).for_analysis();
        let look =
            |engine: &mut Engine| halving::distance(engine.think(&limits).unwrap().score(), 0);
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
