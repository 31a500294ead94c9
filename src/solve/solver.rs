//! The solver, its memory, and what it answers.

use std::time::Duration;

use super::budget::{Budget, Role, Shared};
use super::composing::{find_all_wins, shorten};
use super::guided::Guide;
use super::prover::{Attacks, Common, Prover};
use super::rounds::{FIRST_EFFORT, Round, rounds};
use super::store::ProofStore;
use super::table::Table;
use crate::engine::{Engine, Options};
use crate::game::{Game, GameError};
use crate::platform::{Instant, has_room_for};
use crate::proof::{Error, Proof};
use crate::search::Limits;

/// The room left free beside the tables, for threads and for the finished proof.
const SPARE_MB: usize = 16;

/// Searches for proofs: by df-pn, by simulation, and by trying the engine's suggestions.
pub struct Solver {
    engine: Engine,
    table: Table,
    proofs: ProofStore,
}

/// What a search for a proof came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// None if the game is drawn, or if the search ended first.
    pub proof: Option<Proof>,
    /// Whether the search ended for want of room, so that a larger `hash_mb` might help.
    pub out_of_memory: bool,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Proofs for the other first moves, if all were asked for.
    pub(crate) others: Vec<Proof>,
    /// Whether the search had nothing left to try, so that no limit cut its answer short.
    pub(crate) is_complete: bool,
}

impl Solution {
    /// The proof, and then those for the other first moves.
    pub(crate) fn proofs(&self) -> impl Iterator<Item = &Proof> {
        self.proof.iter().chain(&self.others)
    }
}

/// What to look for, where it is more than some win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Goal {
    pub(crate) only: Attacks,
    /// The forcing win with the fewest moves.
    pub(crate) shortest: bool,
    /// Every first move that wins.
    pub(crate) all: bool,
    /// Gives up looking for them all once there is a second solution.
    pub(crate) ends_at_second: bool,
    /// The most moves of a win, the five included. For the side to move, and not with `shortest`.
    pub(crate) within: Option<u32>,
}

impl Solver {
    /// A solver whose tables share `options.hash_mb`, or less if the system has less. It runs
    /// on `options.threads`, and the evaluation steers it.
    pub fn new(options: Options) -> Result<Solver, Error> {
        let total_mb = Solver::affordable_mb(options.hash_mb)?;
        let engine = Engine::new(Options { hash_mb: Solver::engine_mb(total_mb), ..options });
        Solver::with_engine(engine.map_err(|error| Error(error.to_string()))?, total_mb)
    }

    /// `wanted_mb`, halved until the system can give that much with room to spare.
    pub(crate) fn affordable_mb(wanted_mb: usize) -> Result<usize, Error> {
        let most = Options::MAX_HASH_MB;
        if !(1..=most).contains(&wanted_mb) {
            return Err(Error(format!("hash_mb is {wanted_mb}, but must be from 1 to {most}")));
        }
        let fits = |&mb: &usize| has_room_for(mb + mb / 4 + SPARE_MB);
        let mut sizes = std::iter::successors(Some(wanted_mb), |&mb| (mb > 1).then_some(mb / 2));
        sizes.find(fits).ok_or_else(no_memory)
    }

    /// The engine's share of the memory.
    pub(crate) fn engine_mb(total_mb: usize) -> usize {
        total_mb.div_ceil(4)
    }

    /// A solver that takes what `engine` leaves of `total_mb`.
    pub(crate) fn with_engine(engine: Engine, total_mb: usize) -> Result<Solver, Error> {
        Solver::with_bytes(engine, ((total_mb - Solver::engine_mb(total_mb)) << 20).max(1 << 19))
    }

    pub(super) fn with_bytes(engine: Engine, bytes: usize) -> Result<Solver, Error> {
        let table = Table::new(bytes / 2).ok_or_else(no_memory)?;
        let proofs = ProofStore::new(bytes / 2).ok_or_else(no_memory)?;
        Ok(Solver { engine, table, proofs })
    }

    /// Looks for a proof that either side wins. Fails only if the game is over.
    ///
    /// The `time`, `nodes` and `stop` of `limits` apply. With none of them, the search may not end.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Solution, GameError> {
        self.solve_aloud(game, Goal::default(), limits, &|_| {})
    }

    /// As [`solve`](Solver::solve), and tells `progress` the count of nodes now and then.
    pub(crate) fn solve_aloud(
        &mut self,
        game: &Game,
        goal: Goal,
        limits: &Limits,
        progress: &dyn Fn(u64),
    ) -> Result<Solution, GameError> {
        if let Some(outcome) = game.outcome() {
            return Err(GameError::Over(outcome.clone()));
        }
        let started = limits.started.unwrap_or_else(Instant::now);
        let shared = Shared::new(self.engine.options().threads - 1);
        let (model, table, proofs) = (&self.engine.model(), &self.table, &self.proofs);
        let common = Common { root: game, broadest: goal.only, model, table, proofs };
        let mut prover =
            Prover::new(&common, Budget::new(limits, started, &shared, Role::Main(progress)));
        prover.start_afresh();
        prover.limit_to(goal.within);
        self.engine.forget();
        let mut guide = Guide { engine: &mut self.engine, root: game, effort: FIRST_EFFORT };
        let (mut proofs, mut is_complete) = match rounds(&mut prover, &mut guide) {
            Round::Proved(win) => (vec![prover.proof(game, win)], true),
            Round::NoWin => (Vec::new(), true),
            Round::Undecided => (Vec::new(), false),
        };
        if let [proof] = &mut proofs[..] {
            if goal.all && proof.winner == game.to_move() {
                is_complete = find_all_wins(&mut prover, &mut guide, goal, &mut proofs);
            } else if goal.shortest {
                is_complete = shorten(&mut prover, proof, None, u64::MAX);
            }
        }
        let mut proofs = proofs.into_iter();
        let (proof, others) = (proofs.next(), proofs.collect());
        let (nodes, store_full, elapsed) =
            (prover.budget.total(), prover.budget.store_full, started.elapsed());
        Ok(Solution { proof, out_of_memory: store_full, nodes, elapsed, others, is_complete })
    }
}

fn no_memory() -> Error {
    Error("there is not enough memory for the solver".into())
}
