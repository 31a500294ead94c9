//! Alpha-beta search: from a game and limits to the best moves.

mod analysis;
mod corrections;
mod deepening;
mod entry;
mod history;
mod limits;
mod moves;
mod node;
mod picker;
mod pruning;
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
pub(crate) use table::{Table, TableMemory};
pub(crate) use tunables::Tunables;
pub(crate) use vcf::wins_by_fours;

use crate::eval::Model;
use crate::game::Game;
use crate::pattern::Position;
use deepening::Finding;
use timer::Timer;
use worker::{Shared, Worker};

/// Everything that one search needs, besides an evaluation.
pub(crate) struct Search<'a> {
    /// A game that is not over.
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) table: Table<'a>,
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
            let helpers: Vec<_> = (1..self.threads)
                .take_while(|_| !shared.timer.is_past_deadline())
                .map_while(spawn)
                .collect();
            let own = worker().deepen(0, report);
            shared.finished.store(true, Relaxed);
            let results =
                helpers.into_iter().map(|helper| helper.join().expect("searches do not panic"));
            most_trusted([own].into_iter().chain(results).collect())
        });
        (best.nodes, best.elapsed) = (shared.nodes.load(Relaxed), shared.timer.elapsed());
        best
    }
}

/// A forced win, the sooner the better; else the deepest move that no thread has refuted.
fn most_trusted(mut findings: Vec<Finding>) -> Analysis {
    let trust = |&index: &usize| {
        let analysis = &findings[index].analysis;
        let stands = findings.iter().all(|other| !other.refuted.contains(&analysis.best_move()));
        match analysis.score() {
            Score::Win(plies) => (true, true, u32::MAX - plies),
            _ => (false, stands, analysis.depth),
        }
    };
    let best = (0..findings.len()).rev().max_by_key(trust).unwrap_or(0);
    findings.swap_remove(best).analysis
}

#[cfg(test)]
mod tests;
