//! Restricted, shortest and all wins, against searches that use the plain rules.

use std::collections::BTreeSet;

use super::*;

fn solve(game: &Game, goal: Goal) -> Solution {
    solver(1 << 21).solve_aloud(game, goal, &Limits::nodes(3_000_000), &|_| {}).unwrap()
}

/// The first moves of the proofs, each of which must hold.
fn first_moves(solution: &Solution) -> BTreeSet<Point> {
    let proofs = solution.proof.iter().chain(&solution.others);
    proofs.inspect(|proof| assert_eq!(hole(proof), None)).filter_map(Proof::first_move).collect()
}

fn after(game: &Game, point: Point) -> Game {
    let mut game = game.clone();
    game.play(point).unwrap();
    game
}

/// The first moves of every win by fours in at most `moves` moves.
fn vcf_starts(game: &Game, moves: u32) -> impl Iterator<Item = Point> {
    let (us, rule) = (game.to_move(), game.rule());
    let fives = move |game: &Game, color| {
        let board = game.board();
        Vec::from_iter(board.empty_points().filter(|&it| board.makes_five(it, color, rule)))
    };
    game.board().empty_points().filter(move |&point| {
        let game = after(game, point);
        if moves < 2 || game.outcome().is_some() {
            return moves > 0 && game.outcome().is_some_and(|it| it.winner() == Some(us));
        }
        let still_wins = |&block: &Point| {
            let game = after(&game, block);
            match game.outcome() {
                Some(outcome) => outcome.winner() == Some(us),
                None => vcf_starts(&game, moves - 1).next().is_some(),
            }
        };
        let blocks = fives(&game, us);
        !blocks.is_empty() && fives(&game, !us).is_empty() && blocks.iter().all(still_wins)
    })
}

#[test]
fn the_shortest_wins_by_fours_are_those_that_the_plain_rules_give() {
    const DEEPEST: u32 = 4;
    let lengths = RefCell::new(BTreeSet::new());
    let rules = prop::sample::select(&[Rule::Freestyle, Rule::Standard, Rule::Renju][..]);
    let games = (any::<u64>().no_shrink(), rules, 10..22_usize)
        .prop_map(|(seed, rule, stones)| crowded(&mut generator(Some(seed)), 8, rule, stones));
    for_all(150, games, |game| {
        let solution =
            solve(&game, Goal { only: Attacks::Vcf, shortest: true, all: true, ..Goal::default() });
        prop_assert!(solution.is_complete);
        let win = solution.proof.as_ref().filter(|proof| proof.winner() == game.to_move());
        let length = win.map(Proof::winning_moves).filter(|&moves| moves <= DEEPEST);
        let shortest = (1..=DEEPEST).find(|&moves| vcf_starts(&game, moves).next().is_some());
        prop_assert_eq!(length, shortest);
        if let Some(moves) = shortest {
            // With a five to make, the plain rules take any move for a four.
            for moves in moves..=if moves == 1 { 1 } else { DEEPEST } {
                let within = solution.proofs().filter(|proof| proof.winning_moves() <= moves);
                let starts = BTreeSet::from_iter(within.filter_map(Proof::first_move));
                prop_assert_eq!(starts, BTreeSet::from_iter(vcf_starts(&game, moves)));
            }
        }
        lengths.borrow_mut().insert(shortest);
        Ok(())
    });
    assert_eq!(lengths.take().len(), 1 + DEEPEST as usize);
}

#[test]
fn all_winning_moves_are_those_of_an_exhaustive_search() {
    let several = RefCell::new(0);
    for_all(200, late_positions(3..=9), |game| {
        let goal = Goal { all: true, shortest: game.size() % 2 == 0, ..Goal::default() };
        let (solution, mut seen) = (solve(&game, goal), FxHashMap::default());
        let mut wins = |&point: &Point| {
            exhaustive(&mut after(&game, point), &mut seen) == Some(game.to_move())
        };
        let expected = BTreeSet::from_iter(game.board().empty_points().filter(&mut wins));
        *several.borrow_mut() += usize::from(expected.len() > 1);
        prop_assert_eq!((first_moves(&solution), solution.is_complete), (expected, true));
        Ok(())
    });
    assert!(several.take() >= 3);
}

#[test]
fn a_win_by_threes_is_no_vcf_and_is_shortened_to_its_double_three() {
    let game = played(Rule::Freestyle, "h8a1i8a15j9o1j10o15");
    let by_fours = solve(&game, Goal { only: Attacks::Vcf, ..Goal::default() });
    assert!(by_fours.proof.is_none() && by_fours.is_complete);
    let shortest = solve(&game, Goal { only: Attacks::Vct, shortest: true, ..Goal::default() });
    assert!(shortest.is_complete && shortest.proof.unwrap().main_line().len() == 5);
}

#[test]
fn an_answer_that_a_limit_cut_short_says_so() {
    let (game, goal) =
        (played(Rule::Freestyle, "h8a1i8a15j9o1j10o15"), Goal { all: true, ..Goal::default() });
    let solution =
        solver(1 << 21).solve_aloud(&game, goal, &Limits::nodes(30_000), &|_| {}).unwrap();
    assert!(!first_moves(&solution).is_empty() && !solution.is_complete);
}
