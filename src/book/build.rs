//! Grows a book. Each search or proof is saved in a transaction of its own, as soon as it ends.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::entry::Entry;
use super::file::WritableBook;
use super::key::Key;
use super::minimax::back_up;
use super::positions::{Positions, legal_moves, update};
use super::selection::{Job, Selection, wants_solver};
use crate::engine::Engine;
use crate::game::{Game, Outcome};
use crate::platform::Instant;
use crate::search::{Limits, Score, Stop};
use crate::shard::Shard;
use crate::solve::{Proof, Solver, Verdict};

/// The solver's first try at a position gets this many times the nodes of a search.
const SOLVER_FACTOR: u64 = 4;
/// How long a thread with nothing to do waits for the others to add work.
const PAUSE: Duration = Duration::from_millis(5);
const UNPOISONED: &str = "no thread panics with the lock";

/// A position, and what to change in its entry.
type Change<'a> = (Key, &'a dyn Fn(&mut Entry));

/// What to grow, and when to stop. With no limit, it goes on until the root is settled.
pub(crate) struct Plan {
    pub(crate) root: Game,
    /// The nodes for each search.
    pub(crate) nodes: u64,
    /// The most searches, the tries of the solver among them.
    pub(crate) searches: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) shard: Option<Shard>,
    pub(crate) stop: Stop,
}

/// What one thread works with.
pub(crate) struct Worker {
    pub(crate) engine: Engine,
    pub(crate) solver: Solver,
}

struct Build<'a> {
    book: &'a WritableBook,
    plan: &'a Plan,
    started: Instant,
    selection: Mutex<Selection>,
    begun: AtomicU64,
    has_failed: AtomicBool,
    /// Why a save failed. The errors that other threads then get do not say.
    unsaved: Mutex<Option<anyhow::Error>>,
}

impl WritableBook {
    /// Works with a thread for each of `workers`, and tells `progress` how many jobs have begun.
    pub(crate) fn build(
        &self,
        plan: &Plan,
        workers: Vec<Worker>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let build = &Build {
            book: self,
            plan,
            started: Instant::now(),
            selection: Mutex::new(Selection::new(plan.nodes, plan.shard)),
            begun: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            unsaved: Mutex::new(None),
        };
        let fail = |_: &anyhow::Error| build.has_failed.store(true, Ordering::Relaxed);
        let ending = thread::scope(|scope| {
            let start = |mut worker| {
                let work = move || build.work(&mut worker, progress).inspect_err(fail);
                Ok(thread::Builder::new().spawn_scoped(scope, work)?)
            };
            let threads = workers.into_iter().map(start).collect::<Result<Vec<_>>>();
            let join = |thread: thread::ScopedJoinHandle<_>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            threads.inspect_err(fail)?.into_iter().try_for_each(join)
        });
        build.unsaved.lock().expect(UNPOISONED).take().map_or(ending, Err)
    }
}

impl Build<'_> {
    fn work(&self, worker: &mut Worker, progress: &dyn Fn(u64)) -> Result<()> {
        let selection = || self.selection.lock().expect(UNPOISONED);
        while !self.is_over() {
            let (job, is_idle) = {
                let mut selection = selection();
                (selection.take(&self.book.read()?, &self.plan.root)?, selection.is_idle())
            };
            match job {
                None if is_idle => break,
                None => thread::sleep(PAUSE),
                Some(job) => {
                    let number = 1 + self.begun.fetch_add(1, Ordering::Relaxed);
                    let key = Key::of(&job.game);
                    if self.plan.searches.is_some_and(|most| number > most) {
                        selection().finish(&key, None);
                        break;
                    }
                    let added = self.run(worker, job)?;
                    selection().finish(&key, added);
                    progress(number);
                }
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.plan.stop.is_raised()
            || self.has_failed.load(Ordering::Relaxed)
            || self.plan.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// Returns the position that the job added.
    fn run(&self, worker: &mut Worker, mut job: Job) -> Result<Option<Key>> {
        let child = if job.is_solving { None } else { self.widen(&mut worker.engine, &job)? };
        let is_proved = self.solve(&mut worker.solver, &job)?;
        let Some(game) = child else { return Ok(None) };
        job.path.push(Key::of(&game));
        job.game = game;
        // The descent would not come back to a move that seems to lose.
        if !is_proved {
            self.solve(&mut worker.solver, &job)?;
        }
        Ok(job.path.pop())
    }

    /// Adds the best move that has no score yet, and returns the position after it.
    fn widen(&self, engine: &mut Engine, job: &Job) -> Result<Option<Game>> {
        let children = self.book.read()?.scored_children(&job.game)?;
        let excluded = Vec::from_iter(children.iter().map(|child| child.point));
        if legal_moves(&job.game).all(|point| excluded.contains(&point)) {
            return self.save(job, 0, |entry| entry.estimate_rest(None), None).map(|()| None);
        }
        let stop = self.plan.stop.clone();
        engine.set_game(job.game.clone());
        let limits = Limits { excluded, stop, ..Limits::nodes(self.plan.nodes).for_analysis() };
        let analysis = engine.think(&limits)?;
        if limits.stop.is_raised() {
            return Ok(None);
        }
        let (score, mut game) = (analysis.score(), job.game.clone());
        game.play(analysis.best_move())?;
        let leaf = |entry: &mut Entry| {
            if !entry.has_score() {
                entry.estimate_rest(game.outcome().is_none().then(|| score.a_move_later()));
            }
        };
        let child = stored(&game).map(|key| (key, &leaf as &dyn Fn(&mut Entry)));
        self.save(job, analysis.nodes, |entry| entry.estimate_rest(Some(score)), child)?;
        Ok(game.outcome().is_none().then_some(game))
    }

    /// Gives the solver a try, if one is due. Returns whether the position is proved.
    fn solve(&self, solver: &mut Solver, job: &Job) -> Result<bool> {
        let entry = self.book.read()?.entry_of(&Key::of(&job.game))?.unwrap_or_default();
        if !wants_solver(&entry) || self.is_over() {
            return Ok(entry.known.is_proved);
        }
        let nodes = self.plan.nodes.saturating_mul(SOLVER_FACTOR).max(entry.known.nodes / 4);
        let (stop, time, started) = (self.plan.stop.clone(), self.plan.time, Some(self.started));
        let limits = Limits { stop, time, started, ..Limits::default() };
        let solution = solver.solve(&job.game, &Limits { nodes: Some(nodes), ..limits.clone() })?;
        let Some(proof) = solution.proof else {
            if !self.is_over() {
                self.save(job, solution.nodes, |entry| entry.solver_nodes = nodes, None)?;
            }
            return Ok(false);
        };
        match proof.verify_aloud(&limits, &|_| {}).0 {
            Verdict::Valid => self.save_proof(job, &proof, solution.nodes).map(|()| true),
            Verdict::Invalid(hole) => bail!("the solver's proof has a hole: {hole}"),
            _ => Ok(false),
        }
    }

    /// A win is saved with its first move.
    fn save_proof(&self, job: &Job, proof: &Proof, nodes: u64) -> Result<()> {
        let (line, mut game) = (proof.main_line(), job.game.clone());
        let plies = line.len() as u32;
        if proof.winner() != game.to_move() {
            return self.save(job, nodes, |entry| entry.prove(Score::Loss(plies)), None);
        }
        game.play(line[0])?;
        let lost = |entry: &mut Entry| entry.prove(Score::Loss(plies - 1));
        let child = stored(&game).map(|key| (key, &lost as &dyn Fn(&mut Entry)));
        self.save(job, nodes, |entry| entry.prove(Score::Win(plies)), child)
    }

    /// Changes the job's entry and a child's, counts the effort along the path, and backs up.
    fn save(
        &self,
        job: &Job,
        nodes: u64,
        change: impl FnOnce(&mut Entry),
        child: Option<Change>,
    ) -> Result<()> {
        let mut unsaved = self.unsaved.lock().expect(UNPOISONED);
        let saved = self.book.write(|table| {
            for key in &job.path {
                update(table, key, |it| it.known.nodes = it.known.nodes.saturating_add(nodes))?;
            }
            let mut changed = BTreeSet::from([Key::of(&job.game)]);
            update(table, &Key::of(&job.game), change)?;
            if let Some((key, change)) = child {
                update(table, &key, change)?;
                changed.insert(key);
            }
            back_up(table, changed)
        });
        saved.map_err(|error| anyhow!("{:#}", unsaved.get_or_insert(error)))
    }
}

/// The key for a position, unless it has been won: nothing more is to be known of that.
fn stored(game: &Game) -> Option<Key> {
    matches!(game.outcome(), None | Some(Outcome::Draw)).then(|| Key::of(game))
}
