//! No bytes on stdin cause a panic, a hang or an illegal move.
//!
//! Purely random bytes never get past the first line, so most input is real requests, some of them
//! damaged. `Host` fails on a hang, an exit code other than 0, or anything on stderr.

use std::cell::Cell;
use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use wuzi::{Game, Point, Rule};

use super::host::{all_lines, is_search_line, listed, replies, row_col, wuzi, xy};
use crate::properties::for_all;

const SESSIONS: u32 = 40;
const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
const FLAGS: &str = "--nodes 200 --time-ms 1000 --hash-mb 1 --seed 1";

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

/// The text as it is, or with a byte changed, added or lost, or else noise.
fn damage(random: &mut Random, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let at = random.random_range(0..bytes.len());
    match random.random_range(0..20) {
        0 => bytes[at] = random.random(),
        1 => bytes.insert(at, pick(random, b"\0\n\r\t ,-+9\xc3\xff")),
        2 => bytes.truncate(at),
        3 => bytes = (0..random.random_range(0..200)).map(|_| random.random::<u8>()).collect(),
        _ => {}
    }
    bytes
}

/// A seed for each request, so that a failure shrinks by dropping requests.
fn request_seeds(most: usize) -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(any::<u64>().no_shrink(), 1..most)
}

fn baseline_request(random: &mut Random, size: u8) -> String {
    let (row, col) = (random.random_range(0..=size), random.random_range(0..=size));
    match random.random_range(0..40) {
        0 => pick(random, &["0", "1", "0\n-1 -1\n0 0\n-1 -1"]).to_owned(),
        1..4 => "-1 -1".to_owned(),
        4..10 => Point::new(col, row).to_string(),
        _ => format!("{row} {col}"),
    }
}

/// The stone in a line that the engine accepted, read without the engine's help.
fn stone_in(line: &str) -> Option<Point> {
    let is_part = |character: char| character.is_ascii_alphanumeric() || character == '-';
    let words: Vec<_> = line.split(|c| !is_part(c)).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [name] => Some(name.parse().unwrap()),
        [row, col] => match (row.parse::<i8>().unwrap(), col.parse::<i8>().unwrap()) {
            (-1, -1) => None,
            (row, col) => Some(Point::new(col as u8, row as u8)),
        },
        _ => panic!("the engine accepted {line:?}"),
    }
}

#[test]
fn the_baseline_protocol_gives_one_legal_reply_to_every_line() {
    let engine_moves = Cell::new(0);
    let sessions = (select(&[5_u8, 7, 15, 22]), select(&RULES), 0..2, request_seeds(300));
    for_all(SESSIONS, sessions, |(size, rule, swap, seeds)| {
        let mut input = b"1\n".to_vec();
        for &seed in &seeds {
            let random = &mut Random::seed_from_u64(seed);
            let request = baseline_request(random, size);
            input.extend(damage(random, &request).iter().chain(b"\n"));
        }
        let output = replies(&format!("{FLAGS} --size {size} --rule {rule} --swap={swap}"), &input);

        let text = String::from_utf8_lossy(&input);
        let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || c == '\u{1a}');
        let requests: Vec<&str> = text.split('\n').filter(|line| !is_blank(line)).collect();
        assert_eq!(requests.len(), output.len());
        let mut game = Game::new(size.into(), rule).unwrap();
        for (request, reply) in requests.into_iter().zip(output) {
            if reply == "wuzi" {
                game = Game::new(size.into(), rule).unwrap();
            }
            if reply == "wuzi" || reply.starts_with("ERROR ") {
                continue;
            }
            if game.outcome().is_none()
                && let Some(point) = stone_in(request)
            {
                game.play(point).unwrap();
            }
            if reply == "-1 -1" {
                let may_swap = swap == 1 && game.stones().len() == 3;
                assert!(game.outcome().is_some() || may_swap);
            } else {
                game.play(row_col(&reply)).unwrap();
                engine_moves.update(|count| count + 1);
            }
        }
        Ok(())
    });
    assert!(engine_moves.get() > 500, "only {} moves were checked", engine_moves.get());
}

/// A command for a board of about `size`. Only a `wild` one can make a search long.
fn gomocup_request(random: &mut Random, size: u8, wild: bool) -> String {
    let point = |random: &mut Random| {
        format!("{},{}", random.random_range(0..size), random.random_range(0..size))
    };
    match random.random_range(0..20) {
        0 => format!("START {}", pick(random, &[size, size, size, size + 1, 0])),
        1 => format!("INFO rule {}", random.random_range(0..11)),
        2 => format!("{} {}", pick(random, &["PLAY", "TAKEBACK"]), point(random)),
        3 | 4 => {
            let simple = "BEGIN RESTART ABOUT STOP DONE yxshowforbid yxhashclear yxblockreset \
                          yxsoosorvstep1 yxswap2step1 yxswap2step2 yxswap2step3 yxblockpath yxshowinfo \
                          yxsearchdefend yxbalanceone yxbalancetwo yxquerydatabaseall yxdbfix";
            pick(random, &simple.split(' ').collect::<Vec<_>>()).to_owned()
        }
        5 => format!("YXNBEST {}", pick(random, &[1, 2, 1000])),
        6 => {
            let count = pick(random, &[0, 3, 5, 30]);
            let list: String = (0..count).map(|_| point(random) + "\n").collect();
            let openings = ["SWAP2BOARD", "yxsoosorvstep3", "yxsoosorvstep5 3", "yxsoosorvstep6"];
            let blocks = ["yxblock", "yxblockundo"];
            format!("{}\n{list}DONE", pick(random, &[&openings[..], &blocks].concat()))
        }
        7..11 => {
            let mut seen = HashSet::new();
            let mut list = String::new();
            for _ in 0..random.random_range(0..usize::from(size).pow(2)) {
                let point = point(random);
                if seen.insert(point.clone()) {
                    list += &format!("{point},{}\n", random.random_range(1..=2));
                }
            }
            format!("{}\n{list}DONE", pick(random, &["BOARD", "YXBOARD"]))
        }
        11 | 12 if wild => {
            let keys = "timeout_turn timeout_match time_left time_increment max_depth max_node \
                        max_memory strength";
            let values = ["0", "-1", "1", "2147483647", "-9223372036854775808", "1e99", "nan", ""];
            let key = pick(random, &keys.split(' ').collect::<Vec<_>>());
            format!("INFO {key} {}", pick(random, &values))
        }
        _ => format!("TURN {}", point(random)),
    }
}

/// Checks a searched move against the STATUS that followed it.
fn check_move(point: Point, status: &Value) {
    let (moves, size) = (listed(&status["moves"]), status["size"].as_u64().unwrap() as usize);
    assert_eq!(moves.last(), Some(&point), "{status}");
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len(), "{status}");
    assert!(usize::from(point.x().max(point.y())) < size, "{status}");
    let reason = status["outcome"]["reason"].as_str().unwrap_or_default();
    let is_foul = reason == "overline" || reason.starts_with("double");
    // Only a nearly full board can leave Black nothing else.
    assert!(!is_foul || size * size - moves.len() < 3, "{status}");
}

#[test]
fn the_gomocup_protocol_survives_anything_and_moves_legally() {
    let engine_moves = Cell::new(0);
    let sessions =
        (select(&[5_u8, 7, 9, 15, 21]), select(&RULES), any::<bool>(), request_seeds(160));
    for_all(SESSIONS, sessions, |(size, rule, wild, seeds)| {
        let mut input = format!("START {size}\n").into_bytes();
        for &seed in &seeds {
            let random = &mut Random::seed_from_u64(seed);
            let request = gomocup_request(random, size, wild);
            input.extend(damage(random, &request).iter().chain(b"\nSTATUS\n"));
        }
        input.extend(if wild { &b"END\n"[..] } else { b"" });
        let output = all_lines(&mut wuzi(&format!("{FLAGS} --rule {rule}")), input);

        assert_eq!(output.iter().filter(|line| line.starts_with('{')).count(), seeds.len());
        for (index, pair) in output.windows(2).enumerate() {
            if is_search_line(&pair[0]) && pair[1].starts_with(|c: char| c.is_ascii_digit()) {
                let status = output[index..].iter().find(|line| line.starts_with('{')).unwrap();
                check_move(
                    xy(pair[1].rsplit(' ').next().unwrap()),
                    &serde_json::from_str(status).unwrap(),
                );
                engine_moves.update(|count| count + 1);
            }
        }
        Ok(())
    });
    assert!(engine_moves.get() > 300, "only {} moves were checked", engine_moves.get());
}
