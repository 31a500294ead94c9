//! Alpha-beta search: from a game and limits to the best moves.

mod analysis;
mod correction_history;
mod deepening;
mod entry;
mod forced_line;
mod history;
mod limits;
mod line;
mod move_picker;
mod moves;
mod node;
mod pruning;
mod root;
mod time_manager;
mod transposition_table;
mod tunables;
mod value;
mod vcf;
mod worker;
#[cfg(test)]
mod write_log;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

pub use analysis::{Analysis, Line, Score};
pub(crate) use history::History;
pub use limits::{Clock, Limits, Mode, Stop};
pub(crate) use transposition_table::{Table, TableMemory};
pub(crate) use tunables::Tunables;
#[cfg(feature = "cli")]
pub(crate) use vcf::wins_by_fours;

use crate::eval::Model;
use crate::game::Game;
use crate::pattern::Position;
use crate::platform;
use deepening::ThreadResult;
use time_manager::TimeManager;
use worker::{Shared, Worker};

/// Everything that one search needs, besides an evaluation.
pub(crate) struct Search<'a> {
    /// A game that is not over.
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) table: Table<'a>,
    pub(crate) tunables: &'a Tunables,
    /// There is a thread for each.
    pub(crate) histories: &'a [Mutex<History>],
    /// A seed for small random preferences among the first moves.
    pub(crate) variety: Option<u64>,
}

impl Search<'_> {
    /// Lazy SMP: every thread searches the whole tree, and they meet only in the table.
    pub(crate) fn run(&self, model: &impl Model, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let shared = Shared::new(self, TimeManager::start(self.limits, self.game));
        let deepen = |thread: usize, report: &mut dyn FnMut(&Analysis)| {
            let mut history = self.histories[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let position = Position::new(self.game);
            let evaluator = model.evaluator(&position);
            Worker::new(&shared, position, evaluator, &mut history).deepen(thread, report)
        };
        let threads = self.histories.len().min(self.limits.threads.unwrap_or(usize::MAX));
        let helpers = (1..threads).take_while(|_| !shared.time.is_past_deadline());
        let results = platform::with_helpers(
            helpers,
            |thread| deepen(thread, &mut |_| {}),
            || {
                let result = deepen(0, report);
                shared.finished.store(true, Relaxed);
                result
            },
        );
        let mut best = vote(results);
        (best.nodes, best.elapsed) = (shared.nodes.load(Relaxed), shared.time.elapsed());
        best
    }
}

/// The threads' vote: the soonest forced win, or else the deepest move that no thread has refuted.
fn vote(mut results: Vec<ThreadResult>) -> Analysis {
    let trust = |&index: &usize| {
        let analysis = &results[index].analysis;
        let stands = results.iter().all(|other| !other.refuted.contains(&analysis.best_move()));
        match analysis.score() {
            Score::Win(plies) => (true, true, u32::MAX - plies),
            _ => (false, stands, analysis.depth),
        }
    };
    let best = (0..results.len()).rev().max_by_key(trust).unwrap_or(0);
    results.swap_remove(best).analysis
}

#[cfg(test)]
mod tests;
