//! Several threads against exhaustive search and the checker.

use std::time::Duration;

use super::*;
use crate::platform::Instant;
use crate::solve::budget::{Budget, Role, Shared};
use crate::solve::prover::{Common, Prover};
use crate::solve::store::ProofStore;
use crate::solve::table::Table;

#[test]
fn threads_agree_with_exhaustive_search() {
    let solver = RefCell::new(threaded_solver(1 << 20, 3));
    for_all(60, late_positions(8..=10), |mut game| {
        let solution = solver.borrow_mut().solve(&game, &Limits::nodes(20_000_000))?;
        let winner = exhaustive(&mut game, &mut FxHashMap::default());
        prop_assert!(solution.is_complete);
        prop_assert_eq!(solution.proof.as_ref().map(Proof::winner), winner);
        prop_assert_eq!(solution.proof.as_ref().and_then(hole), None);
        Ok(())
    });
}

#[test]
fn threads_that_crowd_a_small_table_give_a_valid_proof() {
    let game = played(Rule::Renju, "h8h6h7f6f8h10");
    let solution = threaded_solver(1 << 21, 4).solve(&game, &Limits::nodes(50_000_000)).unwrap();
    let proof = solution.proof.unwrap();
    assert_eq!((proof.winner, hole(&proof)), (game.to_move(), None));
}

#[test]
fn a_proof_by_the_scouts_alone_ends_the_main_threads_work() {
    let root = &played(Rule::Renju, "h8h6h7f6f8h10");
    let model = &Engine::new(Options { hash_mb: 1, ..Options::quick() }).unwrap().model();
    let (table, proofs) = (&Table::new(1 << 23).unwrap(), &ProofStore::new(1 << 23).unwrap());
    let common = Common { root, broadest: Attacks::All, model, table, proofs };
    let (limits, shared) = (Limits::nodes(50_000_000), Shared::new(3));
    let budget = Budget::new(&limits, Instant::now(), &shared, Role::Main(&|_| {}));
    let mut prover = Prover::new(&common, budget);
    let idle = |prover: &mut Prover| {
        while !prover.budget.spent() {
            std::thread::sleep(Duration::from_millis(1));
            prover.budget.check_limits();
        }
    };
    let win = prover.with_scouts(root.to_move(), idle).unwrap_err();
    assert!(!prover.budget.spent(), "the work that follows a proof can go on");
    let proof = prover.proof(root, win);
    assert_eq!((proof.winner, hole(&proof)), (root.to_move(), None));
}

#[test]
fn a_node_limit_ends_every_thread() {
    let game = Game::new(9, Rule::Freestyle).unwrap();
    let solution = threaded_solver(1 << 22, 3).solve(&game, &Limits::nodes(100_000)).unwrap();
    assert!(solution.proof.is_none() && solution.nodes >= 100_000);
}

#[test]
fn a_store_that_any_thread_fills_gives_no_result() {
    let game = played(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let solution = threaded_solver(200, 3).solve(&game, &Limits::nodes(1_000_000)).unwrap();
    assert!(solution.proof.is_none() && solution.out_of_memory && !solution.is_complete);
}
