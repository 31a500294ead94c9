//! Where self-play games start: in all the kinds of position that people and tournaments start in.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::engine::Engine;
use crate::game::{Game, GameError, Point, Rule};
use crate::random::Random;
use crate::study::opening::{Cluster, OpeningRequest, most_balanced};

/// The largest score of a level start. It is loose, since a short search is the judge.
const LEVEL: i32 = 150;
/// The same for a lopsided one: a win rate of 97%.
const LOPSIDED: i32 = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    Empty,
    /// One of renju's 26 openings, however lopsided.
    Named,
    /// One of those, played on to a level position, as under renju's opening rules.
    Central,
    /// Three or five stones that lie far apart.
    Swap2,
    /// Stones along the outer three lines, as Gomocup likes them.
    Edge,
    Scattered,
    Crowded,
    Lopsided,
}

/// Each start's percentage of the games under renju, and under the other rules.
const SHARES: [(Start, [u32; 2]); 8] = [
    (Start::Empty, [3, 2]),
    (Start::Named, [17, 3]),
    (Start::Central, [30, 15]),
    (Start::Swap2, [5, 15]),
    (Start::Edge, [5, 15]),
    (Start::Scattered, [22, 30]),
    (Start::Crowded, [8, 10]),
    (Start::Lopsided, [10, 10]),
];

impl Start {
    pub(super) fn draw(rule: Rule, random: &mut Random) -> Start {
        let share = |(_, shares): &(Start, [u32; 2])| shares[usize::from(rule != Rule::Renju)];
        SHARES.choose_weighted(random, share).expect("the shares are positive").0
    }

    /// An opening of this kind, judged by `engine` with half of the `nodes` for a move.
    pub(super) fn opening(
        self,
        engine: &mut Engine,
        random: &mut Random,
        (size, rule): (usize, Rule),
        nodes: u64,
    ) -> Result<Game, GameError> {
        let (stones, tolerance) = self.stones_and_tolerance();
        let stones = match random.random_range(stones) {
            stones if self == Start::Swap2 => stones | 1,
            stones => stones.min(size * size / 3),
        };
        let request = OpeningRequest { size, rule, stones, nodes: nodes / 2, tolerance };
        Ok(most_balanced(engine, request, || self.propose(random, request))?.1)
    }

    fn stones_and_tolerance(self) -> (RangeInclusive<usize>, i32) {
        match self {
            Start::Empty => (0..=0, i32::MAX),
            Start::Named => (3..=3, i32::MAX),
            Start::Central => (4..=6, LEVEL),
            Start::Swap2 => (2..=5, LEVEL),
            Start::Edge => (3..=13, LEVEL),
            Start::Scattered => (2..=9, LEVEL),
            Start::Crowded => (10..=25, LEVEL),
            Start::Lopsided => (2..=12, LOPSIDED),
        }
    }

    fn propose(self, random: &mut Random, request: OpeningRequest) -> Result<Game, GameError> {
        let mut game = Game::new(request.size, request.rule)?;
        let (centre, anywhere) = (game.centre(), Cluster::anywhere(random, request));
        let around_centre = |radius| Cluster { middle: centre, radii: [radius; 2] };
        let cluster = match self {
            Start::Named | Start::Central => {
                // Each of the first three stones lies in a larger square.
                for radius in 0..3 {
                    game = around_centre(radius).scatter(game, radius as usize + 1, random);
                }
                around_centre(random.random_range(2..=4))
            }
            Start::Swap2 => Cluster { radii: [random.random_range(3..=7); 2], ..anywhere },
            // The network is symmetric, so one edge stands for all.
            Start::Edge => Cluster {
                middle: Point::new(anywhere.middle.x(), 0),
                radii: [random.random_range(3..=7), random.random_range(1..=2)],
            },
            Start::Empty | Start::Scattered | Start::Crowded | Start::Lopsided => anywhere,
        };
        Ok(cluster.scatter(game, request.stones, random))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::{Evaluation, Options};
    use crate::game::MIN_SIZE;
    use crate::random::generator;
    use crate::study::opening_name::OpeningName;

    fn openings(start: Start, size: usize, count: usize) -> Vec<Game> {
        let options = Options { evaluation: Some(Evaluation::Patterns), ..Options::default() };
        let (mut engine, mut random) = (Engine::new(options).unwrap(), generator(Some(1)));
        let mut open = || start.opening(&mut engine, &mut random, (size, Rule::Renju), 20).unwrap();
        (0..count).map(|_| open()).collect()
    }

    #[test]
    fn every_named_opening_is_played() {
        let name = |game: &Game| OpeningName::of(game, 0).unwrap().name;
        assert_eq!(
            HashSet::<_>::from_iter(openings(Start::Named, 15, 300).iter().map(name)).len(),
            26
        );
    }

    #[test]
    fn each_start_has_its_stones_and_leaves_a_game_to_play() {
        for (start, _) in SHARES {
            for game in openings(start, 15, 5) {
                assert!(start.stones_and_tolerance().0.contains(&game.stones().len()), "{start:?}");
                assert!(start != Start::Edge || game.moves().all(|point| point.y() < 3));
                assert!(start != Start::Swap2 || [3, 5].contains(&game.stones().len()));
            }
            assert!(openings(start, MIN_SIZE, 3).iter().all(|game| game.outcome().is_none()));
        }
    }
}
