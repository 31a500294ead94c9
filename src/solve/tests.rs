//! The solver against exhaustive search and the checker; the checker against damaged proofs.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::check::{Cause, Hole};
use super::proof::Node;
use super::*;
use crate::engine::{Engine, Options};
use crate::game::samples::{crowded, played, points, set_up};
use crate::game::{Board, Color, Foul, Game, Point, Rule};
use crate::pattern::{Position, tactics};
use crate::random::{Random, generator};
use crate::search::Limits;

fn solver(bytes: usize) -> Solver {
    Solver::new(Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap(), bytes).unwrap()
}

fn prove(game: &Game, nodes: u64) -> Option<Proof> {
    solver(1 << 21).solve(game, &Limits::nodes(nodes), &|_| {}).proof
}

fn hole(proof: &Proof) -> Option<Hole> {
    check(proof, |_| {}).1
}

fn point(name: &str) -> Point {
    points(name)[0]
}

/// The winner with best play, by trying every move.
fn exhaustive(game: &mut Game, seen: &mut HashMap<Board, Option<Color>>) -> Option<Color> {
    if let Some(outcome) = game.outcome() {
        return outcome.winner();
    }
    if let Some(&winner) = seen.get(game.board()) {
        return winner;
    }
    let mover = game.to_move();
    let mut best = Some(!mover);
    for point in game.board().empty_points().collect::<Vec<_>>() {
        game.play(point).unwrap();
        let winner = exhaustive(game, seen);
        game.undo();
        if winner != Some(!mover) {
            best = winner;
        }
        if best == Some(mover) {
            break;
        }
    }
    seen.insert(game.board().clone(), best);
    best
}

/// The checker's slow twin, which plays every reply in a `Game`.
fn holds(proof: &Proof, game: &mut Game, node: &Node) -> bool {
    if node.attack.is_some_and(|point| game.play(point).is_err()) {
        return false;
    }
    let replies: Vec<Point> = game.board().empty_points().collect();
    let won = |game: &Game| game.outcome().map(|outcome| outcome.winner() == Some(proof.winner));
    let held = won(game).unwrap_or_else(|| {
        replies.into_iter().all(|reply| {
            game.play(reply).unwrap();
            let answer = node.listed(reply).or(node.otherwise).map(|n| &proof.nodes[n as usize]);
            let held = won(game).unwrap_or_else(|| answer.is_some_and(|n| holds(proof, game, n)));
            game.undo();
            held
        })
    });
    node.attack.and_then(|_| game.undo());
    held
}

/// A nearly full board on which neither side can make five at once.
fn late_position(random: &mut Random, rule: Rule, empty: usize) -> Game {
    loop {
        let size = random.random_range(5..=8);
        let mut game = Game::new(size, rule).unwrap();
        // Keeping a region clear leaves the empty points together, where they matter.
        let middle = Point::new(random.random_range(1..4), random.random_range(1..4));
        for _ in 0..size * size * 6 {
            let free: Vec<Point> = game.board().empty_points().collect();
            if free.len() == empty {
                return game;
            }
            let choice = free.sample(random, 2).max_by_key(|point| point.distance(middle)).unwrap();
            game.play(*choice).unwrap();
            let (board, mover) = (game.board(), !game.to_move());
            if game.outcome().is_some()
                || board.empty_points().any(|p| board.makes_five(p, mover, rule))
            {
                game.undo();
            }
        }
    }
}

#[test]
fn agrees_with_exhaustive_search_on_small_boards_late_in_the_game() {
    let random = &mut generator(Some(1));
    let mut solver = solver(1 << 20);
    let mut results = [0; 3];
    for round in 0..250 {
        let mut game = late_position(random, Rule::ALL[round % 5], 2 + round / 5 % 9);
        let solution = solver.solve(&game, &Limits::nodes(5_000_000), &|_| {});
        let winner = exhaustive(&mut game, &mut HashMap::new());
        assert_eq!(solution.proof.as_ref().map(|proof| proof.winner), winner, "{game:?}");
        assert_eq!(solution.proof.as_ref().and_then(hole), None, "{game:?}");
        results[winner.map_or(0, |side| 1 + usize::from(side == game.to_move()))] += 1;
    }
    assert!(results.iter().all(|&count| count >= 3), "draws, losses and wins: {results:?}");
}

/// `WUZI_FUZZ_ROUNDS` makes it run for longer.
#[test]
fn every_proof_passes_the_checker_under_every_rule() {
    let rounds = std::env::var("WUZI_FUZZ_ROUNDS").map_or(150, |text| text.parse().unwrap());
    let random = &mut generator(Some(2));
    let mut solver = solver(1 << 20);
    let mut proofs = 0;
    for round in 0..rounds {
        let (size, stones) = (random.random_range(7..=15), random.random_range(6..30));
        let mut game = crowded(random, size, Rule::ALL[round % 5], stones);
        // Back away from wins that are too easy to be a test.
        while tactics::quick_win(&Position::new(&game)).is_some() {
            game.undo();
        }
        let Some(proof) = solver.solve(&game, &Limits::nodes(30_000), &|_| {}).proof else {
            continue;
        };
        assert_eq!(hole(&proof), None, "{game:?}");
        proof.main_line().into_iter().for_each(|point| game.play(point).unwrap());
        assert_eq!(game.outcome().unwrap().winner(), Some(proof.winner));
        proofs += 1;
    }
    assert!(proofs > rounds / 3, "{proofs}");
}

#[test]
fn the_checker_agrees_with_its_slow_twin_on_damaged_proofs() {
    let random = &mut generator(Some(3));
    let mut verdicts = [0; 2];
    for round in 0..200 {
        let game = late_position(random, Rule::ALL[round % 5], 14);
        let Some(proof) = prove(&game, 20_000) else { continue };
        for _ in 0..10 {
            let mut proof = proof.clone();
            let index = random.random_range(0..proof.nodes.len());
            let node = &mut proof.nodes[index];
            let free: Vec<Point> = game.board().empty_points().collect();
            match random.random_range(0..4) {
                0 => node.attack = node.attack.and(free.choose(random).copied()),
                1 => node.replies = node.replies.iter().skip(1).copied().collect(),
                2 => node.otherwise = None,
                _ => {
                    let rule = *Rule::ALL.choose(random).unwrap();
                    proof.game =
                        Game::from_stones(game.size(), rule, game.stones(), game.to_move())
                            .unwrap();
                }
            }
            let valid = proof.game.outcome().is_none()
                && holds(&proof, &mut proof.game.clone(), &proof.nodes[0]);
            assert_eq!(hole(&proof).is_none(), valid, "{proof:?}");
            verdicts[usize::from(valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn the_checker_rejects_a_proof_with_any_defence_removed() {
    let proof = prove(&played(Rule::Freestyle, "h8a1i8a15j9o1j10o15"), 100_000).unwrap();
    assert!(proof.nodes.len() > 4 && hole(&proof).is_none());
    for (index, node) in proof.nodes.iter().enumerate() {
        for &(reply, _) in &node.replies {
            let mut damaged = proof.clone();
            damaged.nodes[index].replies =
                node.replies.iter().filter(|(p, _)| *p != reply).copied().collect();
            assert!(hole(&damaged).is_some_and(|hole| hole.line.contains(&reply)));
        }
    }
}

#[test]
fn the_checker_rejects_a_proof_with_any_move_altered() {
    let proof = prove(&played(Rule::Freestyle, "h8a1i8a15j9o1j10o15"), 100_000).unwrap();
    for index in 0..proof.nodes.len() {
        let mut damaged = proof.clone();
        damaged.nodes[index].attack = Some(point("b13"));
        assert!(hole(&damaged).is_some());
    }
}

#[test]
fn the_checker_rejects_a_proof_under_another_rule() {
    let cause = |black, white, rule| {
        let proof = prove(&set_up(Rule::Freestyle, black, white, Color::Black), 100_000).unwrap();
        assert_eq!(hole(&proof), None);
        hole(&Proof { game: set_up(rule, black, white, Color::Black), ..proof }).unwrap().cause
    };
    assert!(matches!(cause("c8d8e8g8h8", "b8", Rule::Standard), Cause::Unanswered(_)));
    assert!(matches!(cause("c8d8e8g8", "b8h8", Rule::Caro), Cause::Unanswered(_)));
    let double_four = Cause::Forbidden(point("h8"), Foul::DoubleFour);
    assert_eq!(cause("e8f8g8h5h6h7", "d8h4", Rule::Renju), double_four);
}

#[test]
fn white_wins_by_forcing_black_onto_a_foul() {
    let game = |rule| set_up(rule, "f8g8h6h7c3", "d4e5f6g7", Color::Black);
    let proof = prove(&game(Rule::Renju), 100_000).unwrap();
    assert_eq!((proof.winner, hole(&proof)), (Color::White, None));
    assert_eq!(prove(&game(Rule::Freestyle), 100_000).unwrap().winner, Color::Black);
}

#[test]
fn a_loss_is_proved_against_every_move_where_nothing_is_threatened_yet() {
    let game = set_up(Rule::Freestyle, "h8i8h9i9", "a1a15o1o15", Color::White);
    let proof = prove(&game, 5_000_000).unwrap();
    assert_eq!((proof.winner, hole(&proof)), (Color::Black, None));
    let mut damaged = proof.clone();
    damaged.nodes[0].otherwise = None;
    assert!(matches!(hole(&damaged).unwrap().cause, Cause::Unanswered(_)));
}

#[test]
fn a_proof_survives_being_written_and_read() {
    let proof = prove(&played(Rule::Standard, "h8a1i8a15j9o1j10o15j8"), 100_000).unwrap();
    let mut text = Vec::new();
    proof.write(&mut text).unwrap();
    let read = Proof::read_all(str::from_utf8(&text).unwrap()).next().unwrap().unwrap();
    assert_eq!((read.winner, read.game.board()), (Color::Black, proof.game.board()));
    assert_eq!((read.main_line(), hole(&read)), (proof.main_line(), None));
}

#[test]
fn a_full_store_gives_no_result() {
    let game = played(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let solution = solver(400).solve(&game, &Limits::nodes(100_000), &|_| {});
    assert!(solution.proof.is_none() && solution.out_of_memory);
}
