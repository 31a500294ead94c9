//! The solver against exhaustive search and the checker; the checker against damaged proofs.

mod composing;
mod forcing;
mod threads;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::Index;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::*;
use crate::engine::{Engine, Options};
use crate::game::samples::{crowded, crowded_games, for_all, played, points, rules, set_up};
use crate::game::{Board, Color, Foul, Game, Point, Rule};
use crate::pattern::{Position, tactics};
use crate::proof::{Cause, Node};
use crate::random::{Random, generator};
use crate::search::Limits;

fn solver(bytes: usize) -> Solver {
    threaded_solver(bytes, 1)
}

fn threaded_solver(bytes: usize, threads: usize) -> Solver {
    let engine = Engine::new(Options { hash_mb: 1, threads, ..Options::quick() }).unwrap();
    Solver::with_bytes(engine, bytes).unwrap()
}

fn prove(game: &Game, nodes: u64) -> Option<Proof> {
    solver(1 << 21).solve(game, &Limits::nodes(nodes)).unwrap().proof
}

fn hole(proof: &Proof) -> Option<Hole> {
    match proof.verify(&Limits::default()) {
        Verdict::Valid => None,
        Verdict::Invalid(hole) => Some(hole),
        Verdict::NotChecked => panic!("the time ran out"),
    }
}

/// `WUZI_FUZZ_ROUNDS` makes a test run for longer.
fn cases(usual: u32) -> u32 {
    std::env::var("WUZI_FUZZ_ROUNDS").map_or(usual, |text| text.parse().unwrap())
}

fn point(name: &str) -> Point {
    points(name)[0]
}

/// The winner with best play, by trying every move.
fn exhaustive(game: &mut Game, seen: &mut FxHashMap<Board, Option<Color>>) -> Option<Color> {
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

fn late_positions(empty: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    (any::<u64>().no_shrink(), rules(), empty)
        .prop_map(|(seed, rule, empty)| late_position(&mut generator(Some(seed)), rule, empty))
}

#[test]
fn agrees_with_exhaustive_search_on_small_boards_late_in_the_game() {
    let (solver, results) = (RefCell::new(solver(1 << 20)), RefCell::new([0; 3]));
    for_all(250, late_positions(2..=10), |mut game| {
        let proof = solver.borrow_mut().solve(&game, &Limits::nodes(5_000_000))?.proof;
        let winner = exhaustive(&mut game, &mut FxHashMap::default());
        prop_assert_eq!(proof.as_ref().map(Proof::winner), winner);
        prop_assert_eq!(proof.as_ref().and_then(hole), None);
        let result = winner.map_or(0, |side| 1 + usize::from(side == game.to_move()));
        results.borrow_mut()[result] += 1;
        Ok(())
    });
    assert!(results.take().iter().all(|&count| count >= 3), "too few draws, losses or wins");
}

#[test]
fn every_proof_passes_the_checker_under_every_rule() {
    let rounds = cases(150);
    let (solver, proofs) = (RefCell::new(solver(1 << 20)), RefCell::new(0));
    let games = (any::<u64>().no_shrink(), 7..=15_usize, rules(), 6..30_usize).prop_map(
        |(seed, size, rule, stones)| crowded(&mut generator(Some(seed)), size, rule, stones),
    );
    for_all(rounds, games, |mut game| {
        // Back away from wins that are too easy to be a test.
        while tactics::quick_win(&Position::new(&game)).is_some() {
            game.undo();
        }
        if let Some(proof) = solver.borrow_mut().solve(&game, &Limits::nodes(30_000))?.proof {
            prop_assert_eq!(hole(&Proof::from_json(&proof.to_json())?), None);
            proof.main_line().into_iter().try_for_each(|point| game.play(point))?;
            prop_assert_eq!(game.outcome().unwrap().winner(), Some(proof.winner));
            *proofs.borrow_mut() += 1;
        }
        Ok(())
    });
    assert!(proofs.take() > rounds / 3);
}

#[test]
fn the_checker_agrees_with_its_slow_twin_on_damaged_proofs() {
    let verdicts = RefCell::new([0; 2]);
    let damages = prop::collection::vec((0..4, any::<Index>(), any::<Index>()), 1..20);
    for_all(200, (late_positions(14..=14), damages), |(game, damages)| {
        let Some(proof) = prove(&game, 20_000) else { return Ok(()) };
        let free: Vec<Point> = game.board().empty_points().collect();
        for (kind, node, choice) in damages {
            let mut proof = proof.clone();
            let node = node.get_mut(&mut proof.nodes);
            match kind {
                0 => node.attack = node.attack.and(Some(*choice.get(&free))),
                1 => node.replies = node.replies.iter().skip(1).copied().collect(),
                2 => node.otherwise = None,
                _ => {
                    let rule = *choice.get(&Rule::ALL);
                    proof.game =
                        Game::from_stones(game.size(), rule, game.stones(), game.to_move())?;
                }
            }
            let valid = proof.game.outcome().is_none()
                && holds(&proof, &mut proof.game.clone(), &proof.nodes[0]);
            prop_assert_eq!(hole(&proof).is_none(), valid, "{:?}", proof);
            verdicts.borrow_mut()[usize::from(valid)] += 1;
        }
        Ok(())
    });
    assert!(verdicts.take().iter().all(|&count| count > 50), "too few valid or invalid proofs");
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
fn a_win_by_quiet_moves_is_proved_where_threats_fail() {
    let game = played(Rule::Renju, "h8h6h7f6f8h10");
    let by_threats = Goal { only: Attacks::Vct, ..Goal::default() };
    let limits = Limits::nodes(2_000_000);
    let forcing = solver(1 << 24).solve_aloud(&game, by_threats, &limits, &|_| {}).unwrap();
    assert!(forcing.proof.is_none() && forcing.is_complete);
    let proof = solver(1 << 24).solve(&game, &limits).unwrap().proof.unwrap();
    assert_eq!((proof.winner, hole(&proof)), (game.to_move(), None));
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
    let solution = solver(200).solve(&game, &Limits::nodes(100_000)).unwrap();
    assert!(solution.proof.is_none() && solution.out_of_memory);
}

#[test]
fn a_stop_ends_a_search_with_no_limit() {
    let limits = Limits::default();
    let stop_later = |nodes| {
        assert!(nodes < 200_000, "the search goes on");
        if nodes > 10_000 {
            limits.stop.raise();
        }
    };
    let game = Game::new(6, Rule::Freestyle).unwrap();
    let solution =
        solver(1 << 24).solve_aloud(&game, Goal::default(), &limits, &stop_later).unwrap();
    assert!(solution.proof.is_none() && (10_000..15_000).contains(&solution.nodes));
}

#[test]
fn each_limit_leaves_a_long_proof_not_checked() {
    let game = set_up(Rule::Freestyle, "h8i8h9i9", "a1a15o1o15", Color::White);
    let proof = prove(&game, 5_000_000).unwrap();
    let stopped = Limits::default();
    stopped.stop.raise();
    let started = Some(Instant::now() - Duration::from_millis(Proof::DEFAULT_TIME_MS));
    let overdue = Limits { started, ..Limits::default() };
    assert_eq!(proof.verify(&Limits { nodes: Some(u64::MAX), ..overdue.clone() }), Verdict::Valid);
    for limits in [stopped, Limits::nodes(5000), Limits::time(Duration::ZERO), overdue] {
        assert_eq!(proof.verify(&limits), Verdict::NotChecked);
    }
}

#[test]
fn a_finished_game_and_a_bad_size_are_refused() {
    let over = played(Rule::Freestyle, "h8a1i8a3j8a5k8a7l8");
    assert!(solver(1 << 20).solve(&over, &Limits::nodes(1)).is_err());
    let refusal = Solver::new(Options { hash_mb: 0, ..Options::quick() }).err().unwrap();
    assert!(refusal.to_string().contains("hash_mb is 0"));
}

#[test]
fn an_ambiguous_or_broken_text_is_no_proof() {
    let sample = include_str!("../../../tests/data/proof-v1.json");
    for (old, new, cause) in [
        (r#""g8": 1"#, r#""F8": 2"#, "node 0: it lists a reply twice"),
        (r#"{"move": "h11"}"#, "{}", "node 3: it has no move"),
        (r#""move": "h8", "#, "", "node 0: it has no move"),
        (r#""otherwise": 6"#, r#""otherwise": 7"#, "node 2: it refers to 7"),
        (r#""otherwise": 6"#, r#""otherwise": 2"#, "node 2: it refers to 2"),
        (r#""otherwise": 6"#, r#""else": 6"#, "unknown field `else`"),
        (r#""h11""#, r#""h""#, "is not a point"),
        (r#""a15""#, r#""a1""#, "a1 is occupied"),
        ("  ]\n}", "]}{}", "trailing characters"),
    ] {
        let refusal = Proof::from_json(&sample.replace(old, new)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

/// A node: a move, its listed replies with their answers, and the answer to the rest.
type Written<'a> = (&'a str, &'a [(&'a str, u32)], Option<u32>);

/// The hole in a proof that Black wins `game`.
fn cause_in(game: Game, nodes: &[Written]) -> Option<Cause> {
    let node = |&(attack, replies, otherwise): &Written| Node {
        attack: Some(point(attack)),
        replies: replies.iter().map(|&(reply, answer)| (point(reply), answer)).collect(),
        otherwise,
    };
    let proof = Proof { game, winner: Color::Black, nodes: nodes.iter().map(node).collect() };
    hole(&proof).map(|hole| hole.cause)
}

#[test]
fn the_checker_sees_what_the_loser_does_with_spare_moves() {
    // Black has an open four, but dawdles on o15, o13 and o11 first.
    let cause = |white, first_replies: &[(&str, u32)]| {
        let nodes: [Written; 5] = [
            ("o15", first_replies, Some(1)),
            ("o13", &[("g8", 4), ("l8", 3), ("o11", 3)], Some(2)),
            ("o11", &[("g8", 4)], Some(3)),
            ("g8", &[], None),
            ("l8", &[], None),
        ];
        cause_in(set_up(Rule::Freestyle, "h8i8j8k8", white, Color::Black), &nodes)
    };
    let replies = [("g8", 4), ("l8", 3), ("o13", 3), ("o11", 3)];
    assert_eq!(cause("", &replies), None);
    assert_eq!(cause("", &replies[..3]), Some(Cause::Unplayable(point("o11"))));
    assert_eq!(cause("a1b1c1", &replies), Some(Cause::LoserWins(point("e1"))));
}

#[test]
fn the_checker_sees_a_distant_cap_the_barest_foul_and_a_full_board() {
    let nodes: [Written; 3] =
        [("o15", &[("d8", 2)], Some(1)), ("d8", &[], None), ("e1", &[], None)];
    let capped = |rule| cause_in(set_up(rule, "e8f8g8h8a1b1c1d1", "c8", Color::Black), &nodes);
    assert!(capped(Rule::Freestyle).is_none() && capped(Rule::Caro).is_some());

    let game = set_up(Rule::Renju, "f8g8h6h7", "", Color::Black);
    let foul = Cause::Forbidden(point("h8"), Foul::DoubleThree);
    assert_eq!(cause_in(game, &[("h8", &[], None)]), Some(foul));

    let color = |p: Point| Color::ALL[usize::from((p.x() / 2 + p.y()) % 2)];
    let stones: Vec<_> = Board::new(5).points().skip(1).map(|p| (p, color(p))).collect();
    let game = Game::from_stones(5, Rule::Freestyle, &stones, Color::Black).unwrap();
    assert_eq!(cause_in(game, &[("a1", &[], None)]), Some(Cause::BoardFull));
}

#[test]
fn a_board_is_dead_only_if_no_play_at_all_ends_the_game_and_is_then_settled_at_once() {
    fn can_end(game: &mut Game) -> bool {
        let points = Vec::from_iter(game.board().empty_points());
        points.into_iter().any(|point| {
            game.play(point).unwrap();
            let ends =
                game.outcome().map(|it| it.winner().is_some()).unwrap_or_else(|| can_end(game));
            game.undo();
            ends
        })
    }
    let verdicts = RefCell::new([0; 2]);
    for_all(150, late_positions(2..=6), |mut game| {
        let (is_dead, can_end) = (game.is_dead(), can_end(&mut game));
        prop_assert!(!(is_dead && can_end));
        // Under the other rules, a player may be forced to spoil its own last five.
        prop_assert!(is_dead || can_end || game.rule() != Rule::Freestyle);
        verdicts.borrow_mut()[usize::from(is_dead)] += 1;
        if is_dead {
            let solution = solver(1 << 16).solve(&game, &Limits::default())?;
            prop_assert!(solution.is_complete && solution.nodes == 0);
        }
        Ok(())
    });
    assert!(verdicts.take().iter().all(|&count| count >= 10));
}
