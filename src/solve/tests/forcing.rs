//! Wins by threats, against a brute force that uses the plain rules.

use std::collections::BTreeMap;

use super::super::budget::{Budget, Role, Shared};
use super::super::prover::{Common, Prover};
use super::super::store::ProofStore;
use super::super::table::Table;
use super::*;
use crate::platform::Instant;

/// More moves than a test's board has room for, so that a VCF of any length will do.
const ENOUGH: u32 = 61;

/// Tries every move for `us` on a board of at most 11×11.
struct Brute {
    board: Board,
    rule: Rule,
    us: Color,
    stones: [u128; 2],
    /// By the stones and the moves left, which are none for a VCF.
    known: FxHashMap<([u128; 2], Option<u32>), bool>,
}

impl Brute {
    fn new(game: &Game) -> Brute {
        let (board, rule, us) = (game.board().clone(), game.rule(), game.to_move());
        Brute { board, rule, us, stones: [0; 2], known: FxHashMap::default() }
    }

    fn moves(&self, color: Color) -> Vec<Point> {
        let is_foul = |point| self.rule.has_fouls(color) && self.board.foul(point).is_some();
        self.board.empty_points().filter(|&point| !is_foul(point)).collect()
    }

    fn has_five(&self, color: Color) -> bool {
        let makes_five = |point| self.board.makes_five(point, color, self.rule);
        self.board.empty_points().any(makes_five)
    }

    fn with(&mut self, point: Point, color: Color, test: impl FnOnce(&mut Brute) -> bool) -> bool {
        let bit = 1 << (11 * point.y() + point.x());
        self.board.set(point, Some(color));
        self.stones[color.index()] ^= bit;
        let result = test(self);
        self.stones[color.index()] ^= bit;
        self.board.set(point, None);
        result
    }

    /// Whether we win by threats in `moves`, or with none given, by any number of fours.
    fn wins(&mut self, moves: Option<u32>) -> bool {
        if let Some(&known) = self.known.get(&(self.stones, moves)) {
            return known;
        }
        let wins = moves != Some(0) && self.has_five(self.us)
            || moves > Some(ENOUGH) && self.wins(None)
            || self.moves(self.us).into_iter().any(|point| self.wins_with(point, moves));
        self.known.insert((self.stones, moves), wins);
        wins
    }

    fn wins_with(&mut self, point: Point, moves: Option<u32>) -> bool {
        let us = self.us;
        if moves.is_some_and(|moves| moves < 2) || self.board.makes_five(point, us, self.rule) {
            return moves != Some(0) && self.board.makes_five(point, us, self.rule);
        }
        self.with(point, us, |brute| {
            let threatens = brute.has_five(us) || moves.is_some() && brute.wins(None);
            threatens
                && !brute.has_five(!us)
                && brute.moves(!us).into_iter().all(|reply| {
                    brute.with(reply, !us, |brute| brute.wins(moves.map(|moves| moves - 1)))
                })
        })
    }
}

fn solve(game: &Game, goal: Goal, nodes: u64) -> Solution {
    solver(1 << 22).solve_aloud(game, goal, &Limits::nodes(nodes), &|_| {}).unwrap()
}

/// The winner's moves in the line of each first move.
fn lengths(solution: &Solution) -> BTreeMap<Point, usize> {
    let length = |it: &Proof| Some((it.first_move()?, it.main_line().len().div_ceil(2)));
    solution.proofs().inspect(|proof| assert_eq!(hole(proof), None)).filter_map(length).collect()
}

fn white_to_move(size: usize, rule: Rule, black: &str, white: &str) -> Game {
    let stones = set_up(rule, black, white, Color::White);
    Game::from_stones(size, rule, stones.stones(), Color::White).unwrap()
}

#[test]
fn every_threat_of_a_vcf_is_tried_and_no_other_move_passes_for_one() {
    let engine = Engine::new(Options { hash_mb: 1, ..Options::quick() }).unwrap();
    let (model, limits, shared) = (&engine.model(), Limits::default(), Shared::default());
    let (table, proofs) = (&Table::new(1 << 10).unwrap(), &ProofStore::new(1 << 10).unwrap());
    let threats = RefCell::new(0);
    for_all(cases(100), crowded_games(7..=8, 14..30), |game| {
        let common = Common { root: &game, broadest: Attacks::Vct, model, table, proofs };
        let budget = Budget::new(&limits, Instant::now(), &shared, Role::Helper);
        let (mut prover, mut brute) = (Prover::new(&common, budget), Brute::new(&game));
        if brute.has_five(brute.us) {
            return Ok(());
        }
        let tried = prover.possible_threats();
        for point in brute.moves(brute.us) {
            let cell = prover.position.cell(point);
            let threatens = brute.with(point, brute.us, |brute| brute.wins(None));
            prop_assert_eq!(prover.after(cell, Prover::threatens_vcf), threatens, "{}", point);
            prop_assert!(tried.contains(cell) || !threatens, "{} is not tried", point);
            *threats.borrow_mut() += usize::from(threatens && tried != prover.empty);
        }
        Ok(())
    });
    assert!(threats.take() >= 50);
}

#[test]
fn each_shortest_win_by_threats_is_that_of_the_brute_force() {
    let long_wins = RefCell::new(0);
    for_all(cases(60), late_positions(12..=18), |game| {
        let goal = Goal { only: Attacks::Vct, shortest: true, all: true, ..Goal::default() };
        let (solution, mut brute) = (solve(&game, goal, 5_000_000), Brute::new(&game));
        let shortest = |point| {
            let wins = brute.wins_with(point, Some(99));
            let moves =
                wins.then(|| (1..).find(|&moves| brute.wins_with(point, Some(moves))))??;
            Some((point, moves as usize))
        };
        let moves = Brute::new(&game).moves(game.to_move());
        let expected = BTreeMap::from_iter(moves.into_iter().filter_map(shortest));
        prop_assert_eq!((&lengths(&solution), solution.is_complete), (&expected, true));
        let best = solve(&game, Goal { all: false, ..goal }, 5_000_000);
        prop_assert_eq!(lengths(&best).into_values().min(), expected.values().copied().min());
        *long_wins.borrow_mut() += expected.values().filter(|&&moves| moves >= 4).count();
        Ok(())
    });
    assert!(long_wins.take() >= 3);
}

#[test]
fn the_shortest_win_may_need_an_unlikely_threat() {
    let game = white_to_move(9, Rule::Freestyle, "b1h1g4i5a6a7e7g8", "a1d1b3e3f3g5h7");
    let solution = solve(&game, Goal { shortest: true, ..Goal::default() }, 5_000_000);
    assert_eq!(
        (Vec::from_iter(lengths(&solution).into_values()), solution.is_complete),
        (vec![5], true)
    );
}

#[test]
fn the_only_vct_may_need_an_unlikely_threat() {
    let game = white_to_move(7, Rule::Renju, "a1c1a2e2b3b4c5e5f5e7f7g7", "b1g1f2f3g3a4d4a5a6c6d6");
    let goal = Goal { only: Attacks::Vct, all: true, ..Goal::default() };
    assert!(lengths(&solve(&game, goal, 5_000_000)).contains_key(&point("d5")));
}

#[test]
fn all_the_shortest_wins_are_those_of_every_winning_move() {
    let goal = Goal { shortest: true, all: true, ..Goal::default() };
    let options = Options { hash_mb: 8, ..Options::quick() };
    let (game, limits) = (played(Rule::Freestyle, "h8a1i8a3j8a5"), Limits::nodes(1_000_000));
    let solution =
        Solver::new(options).unwrap().solve_aloud(&game, goal, &limits, &|_| {}).unwrap();
    let moves = Vec::from_iter(solution.proofs().map(Proof::winning_moves));
    assert!(moves.is_sorted() && moves[..2] == [2, 2] && !solution.is_complete);
    assert!(solution.proofs().any(|proof| proof.first_move() == Some(point("i5"))));
}
