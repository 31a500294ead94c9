//! The many small searches behind a piece of advice. Every rate here is Black's win rate.

use std::time::Duration;

use crate::engine::Engine;
use crate::game::{Color, Game, Point, Twins};
use crate::platform::Instant;
use crate::random::Random;
use crate::search::{Limits, Line, Stop};

/// A search of fewer nodes than this tells no more than one of depth 1.
const MIN_NODES: u64 = 200;

/// The time ran out, or the host said stop.
pub(super) struct Cut;

pub(super) type Probed<T> = Result<T, Cut>;

/// A move, and the rate after it.
pub(super) type Rated = (Point, f64);

/// Whatever ranks the moves of an opening: the engine, or a test's script.
pub(crate) trait Scorer {
    /// The best lines, and the nodes that they took.
    fn rank(&mut self, game: &Game, limits: &Limits) -> (Vec<Line>, u64);
}

impl Scorer for Engine {
    fn rank(&mut self, game: &Game, limits: &Limits) -> (Vec<Line>, u64) {
        self.set_game(game.clone());
        let analysis = self.think(limits).expect("six stones cannot end a game");
        (analysis.lines, analysis.nodes)
    }
}

pub(super) struct Probe<'a> {
    pub(super) scorer: &'a mut dyn Scorer,
    pub(super) random: Random,
    pub(super) stop: Stop,
    pub(super) started: Instant,
    pub(super) time: Option<Duration>,
    /// The nodes searched so far.
    pub(super) nodes: u64,
}

impl Probe<'_> {
    pub(super) fn limits(&self, nodes: u64) -> Limits {
        let (stop, time) = (self.stop.clone(), self.time);
        Limits { stop, time, started: Some(self.started), ..Limits::nodes(nodes.max(1)) }
    }

    pub(super) fn check(&self) -> Probed<()> {
        // A search ends a little before its time is up.
        let is_late = self.time.is_some_and(|time| self.started.elapsed() >= time / 10 * 9);
        if is_late || self.stop.is_raised() { Err(Cut) } else { Ok(()) }
    }

    pub(super) fn best(&mut self, game: &Game, nodes: u64) -> Probed<Rated> {
        Ok(rated(game, &self.search(game, &self.limits(nodes).for_analysis())?[0]))
    }

    /// The mover's `count` best moves, best first, with no two of them twins.
    pub(super) fn ranked(&mut self, game: &Game, count: usize, nodes: u64) -> Probed<Vec<Rated>> {
        let (_, mut excluded) = Twins::among_stones(game).part(game.board().empty_points());
        let (mut found, mut limits) = (Vec::new(), self.limits(nodes));
        while found.len() < count {
            (limits.lines, limits.excluded) = (Some(count - found.len()), excluded.clone());
            for line in self.search(game, &limits)? {
                excluded.push(line.moves[0]);
                found.push(rated(game, &line));
            }
            // The nodes may not have sufficed for one iteration, or the root's moves for the count.
            (limits.nodes, limits.depth) = (None, Some(1));
        }
        let sign = if game.to_move() == Color::Black { -1.0 } else { 1.0 };
        found.sort_by(|(_, one), (_, other)| (sign * one).total_cmp(&(sign * other)));
        Ok(found)
    }

    /// Successive halving: `look` gives each candidate a cost and a result, and the cheaper half
    /// get a deeper look. Returns the cheapest one's result.
    pub(super) fn cheapest<C, T>(
        &mut self,
        mut candidates: Vec<C>,
        nodes: u64,
        look: impl Fn(&mut Self, &C, u64) -> Probed<(f64, T)>,
    ) -> Probed<T> {
        let for_a_round = nodes / u64::from(candidates.len().next_power_of_two().ilog2().max(1));
        loop {
            let each = for_a_round / candidates.len() as u64;
            let seen = candidates.into_iter().map(|it| Ok((look(self, &it, each)?, it)));
            let mut seen = seen.collect::<Probed<Vec<_>>>()?;
            seen.sort_by(|((one, _), _), ((other, _), _)| one.total_cmp(other));
            if seen.len() <= 2 || for_a_round < 2 * MIN_NODES {
                return Ok(seen.swap_remove(0).0.1);
            }
            seen.truncate(seen.len().div_ceil(2));
            candidates = seen.into_iter().map(|(_, candidate)| candidate).collect();
        }
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Probed<Vec<Line>> {
        let (lines, nodes) = self.scorer.rank(game, limits);
        self.nodes += nodes;
        self.check().map(|()| lines)
    }
}

/// How far a rate is from level.
pub(super) fn imbalance(rate: f64) -> f64 {
    (rate - 0.5).abs()
}

/// The game with one more stone, on an empty point.
pub(super) fn after(game: &Game, point: Point) -> Game {
    let mut game = game.clone();
    game.play(point).expect("the point is empty");
    game
}

fn rated(game: &Game, line: &Line) -> Rated {
    let rate = line.score.win_rate();
    (line.moves[0], if game.to_move() == Color::Black { rate } else { 1.0 - rate })
}
