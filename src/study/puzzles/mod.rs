//! Puzzles: positions with one proved solution, found in games or in self-play.

mod batch;
mod defence;
mod difficulty;
mod win;

use serde::Serialize;

use super::opening::Cluster;
use crate::engine::{Engine, Options};
use crate::game::{Game, Point};
use crate::pattern::{Position, Threats};
use crate::proof::{Error, Proof, Verdict};
use crate::random::generator;
use crate::search::{Limits, Line, Score, Stop};
use crate::solve::{Attacks, Goal, Solution, Solver};
pub(crate) use batch::Batch;

/// The most nodes for one question to the solver, unless others are asked for.
pub(crate) const DEFAULT_NODES: u64 = 100_000;
/// The search that picks the positions worth proving.
const GLANCE_NODES: u64 = 2_000;
/// Players who err now and then leave sharp positions.
const SELF_PLAY_LEVEL: u8 = 7;
/// Self-play starts from this many random stones, so that no two games are alike.
const OPENING_STONES: usize = 4;
/// No puzzle needs more.
const MAX_HASH_MB: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Vcf,
    Vct,
    /// A VCF whose last block is forbidden to Black.
    Trap,
    /// The only move that does not lose by force.
    Defence,
}

pub(crate) struct Puzzle {
    pub(crate) game: Game,
    pub(crate) kind: Kind,
    /// The lowest level that solves it.
    pub(crate) difficulty: u8,
    /// The first moves of the solution, in any of its orders.
    pub(crate) answers: Vec<Point>,
    /// The solution's main line, and then its other branches. For a defence, the others are the
    /// likely tries, each with its refutation.
    pub(crate) lines: Vec<Vec<Point>>,
    /// The win; for a defence, the win that is threatened.
    pub(crate) proof: Proof,
}

/// Finds and makes puzzles. What it finds in a game depends on nothing that it did before.
pub(crate) struct Composer {
    engine: Engine,
    solver: Solver,
    limits: Limits,
}

impl Composer {
    /// Of the `options`, only the evaluation and the memory matter.
    pub(crate) fn new(options: &Options, nodes: u64, stop: &Stop) -> Result<Composer, Error> {
        let options =
            Options { threads: 1, hash_mb: options.hash_mb.min(MAX_HASH_MB), ..options.clone() };
        Ok(Composer {
            engine: Engine::new(options.clone()).map_err(|error| Error(error.to_string()))?,
            solver: Solver::new(options)?,
            limits: Limits { stop: stop.clone(), ..Limits::nodes(nodes) },
        })
    }

    /// The puzzles of a new game, on the `empty` board.
    pub(crate) fn make(&mut self, empty: &Game, seed: u64) -> Vec<Puzzle> {
        let cluster = Cluster { middle: empty.centre(), radii: [2, 2] };
        let mut game = cluster.scatter(empty.clone(), OPENING_STONES, &mut generator(Some(seed)));
        self.become_player(SELF_PLAY_LEVEL, seed);
        while !game.is_dead() && self.choose(&game).is_some_and(|it| game.play(it).is_ok()) {}
        self.find(&game, OPENING_STONES)
    }

    /// The puzzles in the positions that follow the first `setup` stones. After a stop, those that
    /// were finished.
    pub(crate) fn find(&mut self, game: &Game, setup: usize) -> Vec<Puzzle> {
        let mut positions = vec![game.clone()];
        let mut earlier = game.clone();
        while earlier.stones().len() > setup && earlier.undo().is_some() {
            positions.push(earlier.clone());
        }
        let mut puzzles = Vec::<Puzzle>::new();
        for position in positions.iter().rev() {
            let found = self.examine(position).filter(|new| !puzzles.iter().any(|it| it.has(new)));
            let graded =
                found.and_then(|it| Some(Puzzle { difficulty: self.difficulty(&it)?, ..it }));
            if self.limits.stop.is_raised() {
                break;
            }
            puzzles.extend(graded);
        }
        puzzles
    }

    /// The position's puzzle, not yet graded.
    fn examine(&mut self, game: &Game) -> Option<Puzzle> {
        // Anyone blocks a four.
        if Position::new(game).threats(!game.to_move()).has(Threats::FIVE) {
            return None;
        }
        let by_fours = self.solve(game, Goal { only: Attacks::Vcf, ..Goal::default() })?;
        if by_fours.proof.is_some_and(|proof| proof.winner() == game.to_move()) {
            return self.win(game, Attacks::Vcf);
        }
        self.engine.forget();
        self.engine.set_game(game.clone());
        let nodes = self.limits.nodes.min(Some(GLANCE_NODES));
        let glance = Limits { nodes, lines: Some(2), ..self.limits.clone() };
        match &self.engine.think(&glance).ok()?.lines[..] {
            [Line { score: Score::Win(_), .. }, ..] => self.win(game, Attacks::Vct),
            [best] | [best, Line { score: Score::Loss(_), .. }] => self.defence(game, best),
            _ => None,
        }
    }

    /// None if the game is over.
    fn solve(&mut self, game: &Game, goal: Goal) -> Option<Solution> {
        self.solver.solve_aloud(game, goal, &self.limits, &|_| {}).ok()
    }

    fn verifies(&self, proof: &Proof) -> bool {
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(10));
        proof.verify(&Limits { nodes, ..self.limits.clone() }) == Verdict::Valid
    }

    fn become_player(&mut self, level: u8, seed: u64) {
        let options = Options {
            level,
            level_hundredths: 0,
            seed: Some(seed),
            ..self.engine.options().clone()
        };
        self.engine.set_options(options).expect("only the level and the seed change");
        self.engine.forget();
    }

    /// The player's move. None if the game is over, or after a stop.
    fn choose(&mut self, game: &Game) -> Option<Point> {
        self.engine.set_game(game.clone());
        // A weak level's move needs no score.
        let chosen = match self.engine.level_choice(&self.limits) {
            Some(choice) => choice.point,
            None => self.engine.think(&self.limits).ok()?.best_move(),
        };
        (!self.limits.stop.is_raised()).then_some(chosen)
    }
}

impl Puzzle {
    /// Whether a `later` puzzle of the same game is this one again, or the rest of its solution.
    fn has(&self, later: &Puzzle) -> bool {
        let is_alike = self.game.to_move() == later.game.to_move()
            && (self.kind == Kind::Defence) == (later.kind == Kind::Defence);
        is_alike && self.lines[0].iter().step_by(2).any(|point| later.answers.contains(point))
    }
}

#[cfg(test)]
mod tests;
