//! Alpha-beta search: from a game and limits to the best moves.

mod analysis;
mod deepening;
mod history;
mod limits;
mod node;
mod picker;
mod root;
mod table;
mod timer;
mod tunables;
mod value;
mod vcf;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

pub use analysis::{Analysis, Line, Score};
pub use limits::{Clock, Limits, Stop};
pub(crate) use table::Table;
pub(crate) use tunables::Tunables;

use crate::eval::Model;
use crate::game::Game;
use crate::pattern::Position;
use timer::Timer;
use worker::{Shared, Worker};

/// Everything that one search needs, besides an evaluation.
pub(crate) struct Search<'a> {
    /// A game that is not over.
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) table: &'a Table,
    pub(crate) tunables: &'a Tunables,
    pub(crate) threads: usize,
    /// A seed for small random preferences among the first moves.
    pub(crate) variety: Option<u64>,
}

impl Search<'_> {
    /// Lazy SMP: every thread searches the whole tree, and they meet only in the table.
    pub(crate) fn run(&self, model: &impl Model, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let shared = Shared::new(self, Timer::start(self.limits, self.game));
        let worker = || {
            let position = Position::new(self.game);
            let evaluator = model.evaluator(&position);
            Worker::new(&shared, position, evaluator)
        };
        let worker = &worker;
        let mut best = thread::scope(|scope| {
            // A thread that the system refuses only costs strength.
            let spawn = |id| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || worker().deepen(id, &mut |_| {}))
                    .ok()
            };
            let helpers: Vec<_> = (1..self.threads).map_while(spawn).collect();
            let own = worker().deepen(0, report);
            shared.finished.store(true, Relaxed);
            let results =
                helpers.into_iter().map(|helper| helper.join().expect("searches do not panic"));
            results.fold(own, more_trusted)
        });
        (best.nodes, best.elapsed) = (shared.nodes.load(Relaxed), shared.timer.elapsed());
        best
    }
}

/// A forced win, the sooner the better, outranks depth.
fn more_trusted(first: Analysis, second: Analysis) -> Analysis {
    let trust = |analysis: &Analysis| match analysis.score() {
        Score::Win(plies) => (true, u32::MAX - plies),
        _ => (false, analysis.depth),
    };
    if trust(&second) > trust(&first) { second } else { first }
}

#[cfg(test)]
mod tests;
