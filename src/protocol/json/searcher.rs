//! Runs the requests that need the engine.

use std::collections::BTreeMap;
use std::fmt::Display;

use rand::RngExt;

use super::position::Position;
use super::reply::{Answer, Body, Code, Refusal};
use super::request::{Search, Task};
use crate::engine::{Engine, Options};
use crate::game::{Color, Game, Names, Origin};
use crate::random::{Random, generator};
use crate::results::{Advised, Checked, Chosen, Posed, Ranked, Reviewed, Solved, rounded};
use crate::search::{Analysis, Limits};
use crate::solve::{Goal, Solver};
use crate::study::opening_rules::{Advice, advise};
use crate::study::puzzles::{Batch, Composer, DEFAULT_NODES};
use crate::study::review::review;
use crate::study::review::tally::Tally;

/// An engine whose table stays warm from one request to the next.
pub(super) struct Searcher {
    engine: Engine,
    /// Made at the first `solve` or `review`, since it has tables of its own.
    solver: Option<Solver>,
    /// Varies the openings that are advised.
    random: Random,
    /// Answers the requests that have a seed. It forgets before each, which thus costs only what
    /// such requests have stored, and leaves this engine's table warm.
    seeded: Option<Box<Searcher>>,
}

/// Is told how a search stands. A report is put together only if the host wants it.
type Progress<'a> = &'a dyn Fn(&dyn Fn() -> Body);

impl Searcher {
    pub(super) fn new(engine: Engine) -> Searcher {
        Searcher { random: generator(engine.options().seed), engine, solver: None, seeded: None }
    }

    /// Runs a search on this thread, and returns its final reply. If the host wants reports,
    /// `report` gets each as it comes, and is left to keep the search's `pace`.
    pub(super) fn answer(&mut self, search: Search, report: &dyn Fn(String)) -> String {
        let Search { id, task, origin, limits, pace, seed, .. } = search;
        let progress = |body: &dyn Fn() -> Body| {
            if pace.is_some() {
                report(id.report(body()));
            }
        };
        let searcher = if seed.is_some() { self.afresh(seed) } else { Ok(self) };
        id.conclude(searcher.and_then(|searcher| searcher.run(task, origin, limits, &progress)))
    }

    /// A searcher that is as good as new, and has this seed.
    fn afresh(&mut self, seed: Option<u64>) -> Answer<&mut Searcher> {
        let searcher = match &mut self.seeded {
            Some(searcher) => searcher,
            none => {
                let engine = self.engine.single_threaded().map_err(out_of_memory)?;
                none.insert(Box::new(Searcher::new(engine)))
            }
        };
        let options = Options { seed, ..searcher.engine.options().clone() };
        searcher.engine.set_options(options).map_err(Refusal::bad_request)?;
        searcher.engine.forget();
        searcher.random = generator(seed);
        Ok(searcher)
    }

    fn run(
        &mut self,
        task: Task,
        origin: Origin,
        limits: Limits,
        progress: Progress,
    ) -> Answer<Body> {
        match task {
            Task::Move { game, level } => {
                let options = self.engine.options().clone().with_level(level);
                options.and_then(|it| self.engine.set_options(it)).map_err(Refusal::bad_request)?;
                let names = origin.on(game.size());
                let analysis = self.think(&game, names, &limits, progress)?;
                Ok(Body::of(&Chosen::new(&game, &analysis, names)))
            }
            Task::Analyze(game) => {
                let names = origin.on(game.size());
                Ok(lines(&game, &self.think(&game, names, &limits, progress)?, names))
            }
            Task::Evaluate(batch) => batch.evaluate(&self.engine, origin),
            Task::Review(position) => self.review(&position, limits, progress),
            Task::Solve { game, goal, wants_proof } => {
                self.solve(&game, goal, origin, wants_proof, &limits, progress)
            }
            Task::Puzzles { position, count } => self.puzzles(&position, count, &limits, progress),
            Task::Advise(stage) => {
                let names = origin.on(stage.game().size());
                let body = |advice: &Advice| Body::of(&Advised::new(advice, names));
                let report = |so_far: &Advice| progress(&|| body(so_far));
                Ok(body(&advise(&mut self.engine, &mut self.random, &stage, &limits, report)))
            }
            Task::Verify(proof) => {
                let count = |positions| progress(&|| Body::default().with("positions", &positions));
                let (verdict, positions) = proof.verify_aloud(&limits, &count);
                let advice = "to check more, raise time_ms (ten minutes by default) or nodes";
                Ok(Body::of(&Checked::new(&proof, &verdict, positions, origin, advice)))
            }
        }
    }

    fn think(
        &mut self,
        game: &Game,
        names: Names,
        limits: &Limits,
        progress: Progress,
    ) -> Answer<Analysis> {
        self.engine.set_game(game.clone());
        Ok(self.engine.think_aloud(limits, |so_far| progress(&|| lines(game, so_far, names)))?)
    }

    fn review(&mut self, position: &Position, limits: Limits, progress: Progress) -> Answer<Body> {
        let Position { game, setup, names } = position;
        let total = game.stones().len() - setup;
        let count =
            |done| progress(&|| Body::default().with("reviewed", &done).with("total", &total));
        // Each position has the whole time.
        let limits = Limits { started: None, ..limits };
        let moves = match total {
            0 => Vec::new(),
            _ => {
                let solver = solver(&mut self.solver, &self.engine)?;
                review(&mut self.engine, solver, game, *setup, &limits, count)?
            }
        };
        let accuracy =
            |color: Color| (color.to_string(), Tally::of(&moves, color).accuracy().map(rounded));
        let accuracy = BTreeMap::from(Color::ALL.map(accuracy));
        let moves = Vec::from_iter(moves.iter().map(|reviewed| Reviewed::new(reviewed, *names)));
        Ok(Body::default().with("moves", &moves).with("accuracy", &accuracy))
    }

    /// The puzzles of a game, or new ones if it has no stones.
    fn puzzles(
        &mut self,
        Position { game, setup, names }: &Position,
        count: Option<usize>,
        limits: &Limits,
        progress: Progress,
    ) -> Answer<Body> {
        let nodes = limits.nodes.unwrap_or(DEFAULT_NODES);
        let composer = Composer::new(self.engine.options(), nodes, &limits.stop);
        let (mut composer, mut batch) = (composer.map_err(out_of_memory)?, Batch::new(count));
        let mut puzzles = Vec::new();
        if game.stones().is_empty() {
            while !(batch.is_full() || batch.is_barren() || limits.stop.is_raised()) {
                puzzles.extend(batch.admit(composer.make(game, self.random.random())));
                progress(&|| Body::default().with("found", &puzzles.len()));
            }
        } else {
            puzzles = batch.admit(composer.find(game, *setup));
        }
        let posed = Vec::from_iter(puzzles.iter().map(|puzzle| Posed::new(puzzle, names.origin)));
        Ok(Body::default().with("puzzles", &posed))
    }

    fn solve(
        &mut self,
        game: &Game,
        goal: Goal,
        origin: Origin,
        wants_proof: bool,
        limits: &Limits,
        progress: Progress,
    ) -> Answer<Body> {
        let solver = solver(&mut self.solver, &self.engine)?;
        let count = |nodes| progress(&|| Body::default().with("nodes", &nodes));
        let solution = solver.solve_aloud(game, goal, limits, &count)?;
        let body = Body::of(&Solved::new(game, goal, &solution, origin));
        Ok(match solution.proof {
            _ if !wants_proof => body,
            Some(proof) => body.with_json("proof", &proof.to_json()),
            None => body.with_json("proof", "null"),
        })
    }
}

fn solver<'a>(kept: &'a mut Option<Solver>, engine: &Engine) -> Answer<&'a mut Solver> {
    Ok(match kept {
        Some(solver) => solver,
        none => none.insert(Solver::new(engine.options().clone()).map_err(out_of_memory)?),
    })
}

fn out_of_memory(error: impl Display) -> Refusal {
    Refusal::new(Code::OutOfMemory, error)
}

fn lines(game: &Game, analysis: &Analysis, names: Names) -> Body {
    Body::default().with("lines", &Ranked::all(game, analysis, names))
}
