//! Shares the time between the ways of finding a proof, in rounds of growing effort.

use std::time::Duration;

use super::Error;
use super::budget::Budget;
use super::guided::Guide;
use super::proof::Proof;
use super::prover::{Attacks, Prover};
use super::store::{ProofStore, Win};
use super::table::{Status, Table};
use crate::engine::{Engine, Options};
use crate::game::{Game, GameError};
use crate::platform::Instant;
use crate::search::Limits;

const FIRST_EFFORT: u64 = 20_000;
/// Only rounds that have run out of things to try ever get this far.
const LAST_EFFORT: u64 = 1 << 50;
/// With no more empty points than this, it is worth trying every move.
const ENDGAME: usize = 36;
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
}

/// How a round ended.
enum Round {
    Proved(Win),
    /// Neither side can force a win.
    Drawn,
    Undecided,
}

impl Solver {
    /// A solver whose tables share `options.hash_mb`, or less if the system has less. The other
    /// options are for the engine that suggests moves to it.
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
        let fits = |&mb: &usize| {
            let mut block = Vec::<u8>::new();
            let bytes = (mb + mb / 4 + SPARE_MB).saturating_mul(1 << 20);
            // The compiler may drop an allocation that nothing uses.
            std::hint::black_box(&mut block).try_reserve_exact(bytes).is_ok()
        };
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
        let table = Table::new(bytes / 2).map_err(|_| no_memory())?;
        let proofs = ProofStore::new(bytes / 2).map_err(|_| no_memory())?;
        Ok(Solver { engine, table, proofs })
    }

    /// Looks for a proof that either side wins. Fails only if the game is over.
    ///
    /// The `time`, `nodes` and `stop` of `limits` apply. With none of them, the search may not end.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Solution, GameError> {
        self.solve_aloud(game, limits, &|_| {})
    }

    /// As [`solve`](Solver::solve), and tells `progress` the count of nodes now and then.
    pub(crate) fn solve_aloud(
        &mut self,
        game: &Game,
        limits: &Limits,
        progress: &dyn Fn(u64),
    ) -> Result<Solution, GameError> {
        if let Some(outcome) = game.outcome() {
            return Err(GameError::Over(outcome.clone()));
        }
        let started = limits.started.unwrap_or_else(Instant::now);
        let budget = Budget {
            limits,
            started,
            progress,
            nodes: 0,
            allowance: u64::MAX,
            ended: false,
            store_full: false,
        };
        let mut prover = Prover::new(game, &mut self.table, &mut self.proofs, budget);
        prover.start_afresh();
        self.engine.forget();
        let mut guide = Guide { engine: &mut self.engine, root: game, effort: FIRST_EFFORT };
        let proof = loop {
            match round(&mut prover, &mut guide) {
                Round::Proved(Win { attack, cover }) => {
                    let winner = prover.attacker;
                    let attack = (winner == game.to_move()).then_some(attack);
                    let nodes =
                        prover.proofs.nodes(attack, cover, |cell| prover.position.point(cell));
                    break Some(Proof { game: game.clone(), winner, nodes });
                }
                Round::Undecided if !prover.budget.spent() && guide.effort < LAST_EFFORT => {
                    guide.effort *= 3
                }
                _ => break None,
            }
        };
        let Budget { nodes, store_full, .. } = prover.budget;
        Ok(Solution { proof, out_of_memory: store_full, nodes, elapsed: started.elapsed() })
    }
}

fn no_memory() -> Error {
    Error("there is not enough memory for the solver".into())
}

fn round(prover: &mut Prover, guide: &mut Guide) -> Round {
    let (mover, effort) = (guide.root.to_move(), guide.effort);
    let endgame = prover.empty.into_iter().count() <= ENDGAME;
    let broadest = if endgame { Attacks::All } else { Attacks::Vct };
    let mut disproven = 0;
    for (attacker, allowed) in [(mover, Attacks::Vcf), (mover, broadest), (!mover, broadest)] {
        prover.attacker = attacker;
        match prover.search(allowed, effort) {
            Status::Proven(win) => return Round::Proved(win),
            Status::DISPROVEN if allowed == Attacks::All => disproven += 1,
            Status::Open(_) => {}
        }
    }
    if disproven == 2 {
        return Round::Drawn;
    }
    let Some(line) = guide.advice(prover, effort, &[]) else { return Round::Undecided };
    let win = if line.score.win_rate() >= 0.5 {
        prover.attacker = mover;
        guide.attack(prover, true)
    } else {
        prover.attacker = !mover;
        let expected = prover.position.cell(line.moves[0]);
        guide.defend(prover, Some(expected), true).map(Win::from)
    };
    win.map_or(Round::Undecided, Round::Proved)
}
