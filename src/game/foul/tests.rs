use proptest::prelude::*;

use super::*;
use crate::game::samples::{for_all, nested_three_games, nested_threes};

/// The slow twin, which remembers nothing and tests every three.
fn is_foul(board: &Board, point: Point) -> bool {
    if board.makes_five(point, Color::Black, Rule::Renju) {
        return false;
    }
    let after = board.with_black(point);
    let fours = DIRECTIONS.map(|direction| after.fours(point, direction));
    let threes = after.threes(point, fours);
    let playable =
        |&p: &Point| !after.makes_five(p, Color::Black, Rule::Renju) && !is_foul(&after, p);
    DIRECTIONS.iter().any(|&d| board.run(point, d, Color::Black).length() > 5)
        || fours.iter().map(|four| four.count()).sum::<usize>() >= 2
        || threes.len() >= 2 && threes.iter().filter(|ends| ends.iter().any(playable)).count() >= 2
}

#[test]
fn remembering_changes_no_verdict() {
    for_all(150, nested_three_games(), |game| {
        let board = game.board();
        for point in board.empty_points() {
            prop_assert_eq!(board.foul(point).is_some(), is_foul(board, point), "{}", point);
        }
        Ok(())
    });
}

#[test]
fn nested_threes_on_the_largest_board_take_little_work() {
    let game = nested_threes(22, &[]);
    let work = |point| {
        let mut memo = FoulMemo::default();
        game.board().nested_foul(point, &mut memo);
        memo.work()
    };
    let most = game.board().empty_points().map(work).max().unwrap();
    assert!((20..150).contains(&most), "{most}");
}

/// Point `a` leads to `b`, whose verdict is whether a trial stone stands on `c`.
#[test]
fn a_verdict_is_reused_only_with_the_same_trial_stones_on_what_it_read() {
    let [a, b, c, read, far] = ["a1", "h8", "r13", "m13", "a20"].map(|name| name.parse().unwrap());
    let mut memo = FoulMemo::default();
    let mut tests = 0;
    let mut verdict_after = |first: Point| {
        let mut verdict = false;
        memo.is_double_three(first, &[(); 2], |memo, ()| {
            verdict = memo.is_double_three(a, &[(); 2], |memo, ()| {
                memo.is_double_three(b, &[(); 2], |memo, ()| {
                    tests += 1;
                    memo.read_lines(read);
                    first == c
                })
            });
            false
        });
        verdict
    };
    assert_eq!([far, c, Point::new(21, 0), c].map(&mut verdict_after), [false, true, false, true]);
    assert_eq!(tests, 3);
}
