//! Shares the time between the ways of finding a proof, in rounds of growing effort.

use std::collections::TryReserveError;
use std::time::Duration;

use super::guided::Guide;
use super::proof::Proof;
use super::prover::{Budget, Prover, Repertoire};
use super::store::{Store, Win};
use super::table::{Status, Table};
use crate::engine::Engine;
use crate::game::Game;
use crate::platform::Instant;
use crate::search::Limits;

const FIRST_EFFORT: u64 = 20_000;
/// Only rounds that have run out of things to try ever get this far.
const LAST_EFFORT: u64 = 1 << 50;
/// With no more empty points than this, it is worth trying every move.
const ENDGAME: usize = 36;

pub(crate) struct Solver {
    adviser: Engine,
    table: Table,
    store: Store,
}

/// What a search for a proof came to.
pub(crate) struct Solution {
    pub(crate) proof: Option<Proof>,
    /// Whether it gave up for want of room.
    pub(crate) out_of_memory: bool,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

/// How a round ended.
enum Round {
    Proved(Win),
    /// Neither side can force a win.
    Drawn,
    Undecided,
}

impl Solver {
    /// A solver with `bytes` of memory besides that of the engine which suggests moves to it.
    pub(crate) fn new(adviser: Engine, bytes: usize) -> Result<Solver, TryReserveError> {
        Ok(Solver { adviser, table: Table::new(bytes / 2)?, store: Store::new(bytes / 2)? })
    }

    /// Looks for a proof that either side wins the unfinished `game`, within the limits on time and
    /// nodes. `progress` is told the count of nodes now and then.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        limits: &Limits,
        progress: &dyn Fn(u64),
    ) -> Solution {
        let limits = &Limits { depth: None, clock: None, ..limits.clone() }.or_default_time();
        let started = Instant::now();
        let budget = Budget {
            limits,
            started,
            progress,
            nodes: 0,
            allowance: u64::MAX,
            ended: false,
            store_full: false,
        };
        let mut prover = Prover::new(game, &mut self.table, &mut self.store, budget);
        prover.start_afresh();
        self.adviser.forget();
        let mut guide = Guide { engine: &mut self.adviser, root: game, effort: FIRST_EFFORT };
        let proof = loop {
            match round(&mut prover, &mut guide) {
                Round::Proved(Win { attack, cover }) => {
                    let winner = prover.attacker;
                    let attack = (winner == game.to_move()).then_some(attack);
                    let nodes =
                        prover.store.nodes(attack, cover, |cell| prover.position.point(cell));
                    break Some(Proof { game: game.clone(), winner, nodes });
                }
                Round::Undecided if !prover.budget.spent() && guide.effort < LAST_EFFORT => {
                    guide.effort *= 3
                }
                _ => break None,
            }
        };
        let Budget { nodes, store_full, .. } = prover.budget;
        Solution { proof, out_of_memory: store_full, nodes, elapsed: started.elapsed() }
    }
}

fn round(prover: &mut Prover, guide: &mut Guide) -> Round {
    let (mover, effort) = (guide.root.to_move(), guide.effort);
    let endgame = prover.empty.into_iter().count() <= ENDGAME;
    let broadest = if endgame { Repertoire::Everything } else { Repertoire::Threats };
    let mut refuted = 0;
    for (attacker, repertoire) in
        [(mover, Repertoire::Fours), (mover, broadest), (!mover, broadest)]
    {
        prover.attacker = attacker;
        match prover.search(repertoire, effort) {
            Status::Proven(win) => return Round::Proved(win),
            Status::REFUTED if repertoire == Repertoire::Everything => refuted += 1,
            Status::Open(_) => {}
        }
    }
    if refuted == 2 {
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
