//! `wuzi-queens`, checked by comparing every queen with every other.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use serde::Deserialize;

use super::process::{Finished, QUEENS, run};
use crate::properties::for_all;

#[derive(Deserialize)]
struct Answer {
    sequence: Vec<i64>,
    attempts: u64,
    attacking_pairs: usize,
    solved: bool,
}

fn queens(args: &str) -> Finished {
    run(QUEENS, &args.split_whitespace().collect::<Vec<_>>(), b"")
}

fn answer(finished: &Finished) -> Answer {
    serde_json::from_str(&finished.stdout).unwrap()
}

fn pairs(rows: &[i64]) -> usize {
    let attackers = |column: usize| {
        let earlier = rows[..column].iter().rev().zip(1..);
        earlier.filter(|&(row, gap)| [0, gap].contains(&(row - rows[column]).abs())).count()
    };
    (0..rows.len()).map(attackers).sum()
}

fn solution(size: i64, flags: &str) -> Answer {
    let finished = queens(&format!("{size} --json {flags}"));
    let answer = answer(&finished);
    assert_eq!((finished.status, answer.attacking_pairs, answer.solved), (Some(0), 0, true));
    assert_eq!(answer.sequence.len() as i64, size);
    assert!(answer.sequence.iter().all(|row| (1..=size).contains(row)));
    answer
}

#[test]
fn both_methods_solve_every_small_board() {
    for size in [1].into_iter().chain(4..=45) {
        for method in ["random-walk", "min-conflicts"] {
            let answer = solution(size, &format!("--method {method} --seed {size}"));
            assert_eq!(pairs(&answer.sequence), 0, "{size} by {method}");
        }
    }
}

#[test]
fn a_million_queens_share_no_line() {
    let rows = solution(1_000_000, "--seed 1").sequence;
    for slope in [-1, 0, 1] {
        let lines: HashSet<i64> = rows.iter().zip(0..).map(|(row, x)| row + slope * x).collect();
        assert_eq!(lines.len(), rows.len());
    }
}

#[test]
fn the_text_shows_the_seeds_solution() {
    let Answer { sequence, attempts, .. } = solution(8, "--seed 5");
    let words: Vec<String> = sequence.iter().map(i64::to_string).collect();
    let mut expected = vec![format!("sequence: {}", words.join(" "))];
    for row in 1..=8 {
        let cells: Vec<_> = sequence.iter().map(|&at| if at == row { "Q" } else { "." }).collect();
        expected.push(cells.join(" "));
    }
    expected.extend([format!("attempts: {attempts}"), "attacking pairs: 0".to_owned()]);
    assert_eq!(queens("--seed 5").success().lines().collect::<Vec<_>>(), expected);
    assert_eq!(queens("41").success().lines().count(), 3, "a large board is not drawn");
}

#[test]
fn a_single_walk_ends_only_when_no_row_is_safe() {
    let mut first_rows = HashMap::new();
    let mut solved = 0;
    for seed in 0..120 {
        let finished = queens(&format!("6 --once --json --seed {seed}"));
        let Answer { sequence, attempts, .. } = answer(&finished);
        assert_eq!((attempts, pairs(&sequence)), (1, 0));
        *first_rows.entry(sequence[0]).or_insert(0) += 1;
        if sequence.len() == 6 {
            assert_eq!(finished.status, Some(0));
            solved += 1;
        } else {
            finished.assert_fails(1, &format!("column {}", sequence.len() + 1));
            assert!((1..=6).all(|row| pairs(&[&sequence[..], &[row]].concat()) > 0));
            assert!(seed > 10 || solution(6, &format!("--seed {seed}")).attempts > 1);
        }
    }
    assert!((1..60).contains(&solved));
    assert!((1..=6).all(|row| first_rows[&row] >= 8), "{first_rows:?}");
}

#[test]
fn a_hopeless_walk_gives_up() {
    queens("20000 --method random-walk --seed 1").assert_fails(1, "use --method min-conflicts");
}

#[test]
fn two_and_three_have_no_solution() {
    for args in ["2", "3", "3 --once", "2 --method min-conflicts"] {
        queens(args).assert_fails(1, "no solution");
    }
    let Answer { sequence, attempts, solved, .. } = answer(&queens("3 --json"));
    assert_eq!((sequence.len(), attempts, solved), (0, 0, false));
}

#[test]
fn check_counts_the_pairs_of_any_sequence() {
    assert_eq!(queens("check 7 1 3 8 6 4 2 5").success(), "0\n");
    assert_eq!(queens("check 1 2 3 4 --json").success(), "{\"attacking_pairs\": 6}\n");
    for_all(40, prop::collection::vec(1..=12_i64, 1..40), |rows| {
        prop_assert_eq!(
            queens(&format!("check {rows:?}")).success(),
            format!("{}\n", pairs(&rows))
        );
        Ok(())
    });
}

#[test]
fn check_reads_stdin() {
    let check = |input: &[u8]| run(QUEENS, &["check", "-"], input);
    assert_eq!(check("1\r\n".repeat(100_000).as_bytes()).success(), "4999950000\n");
    assert_eq!(check(b"\xef\xbb\xbf1;2;3").success(), "3\n");
    assert_eq!(check(b"\xff\xfe1\0 \x002\0").success(), "1\n");
    check(b"1 \xff").assert_fails(2, "column 2");
    check(b"").assert_fails(2, "empty");
}

#[test]
fn the_counts_are_the_known_ones() {
    let counts = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712];
    for (count, size) in counts.into_iter().zip(1..) {
        assert_eq!(queens(&format!("count {size}")).success(), format!("{count}\n"));
    }
    assert_eq!(queens("--json count 8").success(), "{\"solutions\": 92}\n");
}

#[test]
fn bad_numbers_name_their_fault() {
    for size in ["0", "-4", "8.5", "eight", "10000001", "99999999999999999999999"] {
        let cause = format!("from 1 to 10000000, not \"{size}\"");
        queens(size).assert_fails(2, &cause);
        queens(&format!("check 1 {size}")).assert_fails(2, &cause);
    }
    queens("count 18").assert_fails(2, "from 1 to 17");
    queens("check").assert_fails(2, "ROWS");
    queens("--seed x").assert_fails(2, "--seed");
    queens("--method magic").assert_fails(2, "min-conflicts");
}

#[test]
fn check_and_count_refuse_the_arguments_for_placing() {
    for before in ["8", "--seed 1", "--once", "--method random-walk"] {
        for command in ["count 5", "check 1 2"] {
            queens(&format!("{before} {command}")).assert_fails(2, "for placing queens");
        }
    }
    assert_eq!(queens("--json count 5").success(), "{\"solutions\": 10}\n");
}
