use proptest::prelude::*;

use super::*;
use crate::game::samples::{NESTED_TILES, crowded, for_all, nested_three_games, tiled};
use crate::random::generator;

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
    for_all(100, nested_three_games(), |game| {
        let board = game.board();
        for point in board.empty_points() {
            prop_assert_eq!(board.foul(point).is_some(), is_foul(board, point), "{}", point);
        }
        Ok(())
    });
}

#[test]
fn counting_neighbours_first_misses_no_foul() {
    for_all(300, (any::<u64>(), 10..110_usize), |(seed, stones)| {
        let game = crowded(&mut generator(Some(seed)), 15, Rule::Renju, stones);
        let board = game.board();
        for point in board.empty_points() {
            prop_assert_eq!(board.foul(point).is_some(), is_foul(board, point), "{}", point);
        }
        Ok(())
    });
}

#[test]
fn nested_threes_on_the_largest_board_take_little_work() {
    for (tile, bound) in NESTED_TILES.into_iter().zip([150, 600]) {
        let game = tiled(22, tile, &[]);
        let work = |point| {
            let mut memo = FoulMemo::default();
            game.board().nested_foul(point, &mut memo);
            memo.work()
        };
        let most = game.board().empty_points().map(work).max().unwrap();
        assert!((20..bound).contains(&most), "{most}");
    }
}

/// A first trial stone leads through a second to h8. The verdict there reads the lines of p15, and
/// is whether the first stone stands at the far end of one.
#[test]
fn a_verdict_is_reused_only_with_the_same_trial_stones_on_what_it_read() {
    let point = |name: &str| name.parse().unwrap();
    let (mut memo, mut tests) = (FoulMemo::default(), 0);
    for (first, second, expected, is_new) in [
        ("a20", "a1", false, true),
        ("v1", "a1", false, false),
        ("a20", "a3", false, false),
        ("k15", "a3", true, true),
        ("u15", "a1", true, true),
        ("k15", "a1", true, false),
    ] {
        let (before, mut verdict) = (tests, false);
        memo.is_double_three(point(first), &[(); 2], |memo, ()| {
            verdict = memo.is_double_three(point(second), &[(); 2], |memo, ()| {
                memo.is_double_three(point("h8"), &[(); 2], |memo, ()| {
                    tests += 1;
                    memo.read_lines(point("p15"));
                    first.ends_with("15")
                })
            });
            false
        });
        assert_eq!((verdict, tests > before), (expected, is_new), "{first} {second}");
    }
}
