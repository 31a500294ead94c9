//! Damaged input, under caps on memory and time, gets an answer or an error and never a crash.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::properties::for_all;

const WORDS: [&str; 20] = [
    "0",
    "1",
    "-1",
    "4",
    "22",
    "255",
    "4294967295",
    "18446744073709551616",
    "1e999",
    "null",
    "a1",
    "z255",
    "renju",
    "caro",
    "white",
    "loss",
    "B",
    "DONE",
    "五",
    "",
];

/// Any line of a session may start a search, and a slow machine must finish all within the cap.
const MOST_SESSION_LINES: usize = 2000;

#[derive(Clone, Debug)]
enum Damage {
    Byte(u8),
    Word(&'static str),
    Remove(usize),
    Repeat { length: usize, times: usize },
    Cut,
}

fn damages() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let times = prop_oneof![1..3_usize, 1..20_000_usize];
    let damage = prop_oneof![
        2 => any::<u8>().prop_map(Damage::Byte),
        8 => select(&WORDS).prop_map(Damage::Word),
        2 => (1..30_usize).prop_map(Damage::Remove),
        2 => (1..30_usize, times).prop_map(|(length, times)| Damage::Repeat { length, times }),
        1 => Just(Damage::Cut),
    ];
    prop::collection::vec((any::<Index>(), damage), 1..3)
}

fn apply(bytes: &mut Vec<u8>, place: Index, damage: Damage) {
    let at = place.index(bytes.len() + 1);
    let span = |length: usize| at..bytes.len().min(at + length);
    let (range, new) = match damage {
        Damage::Byte(byte) => (span(1), vec![byte]),
        Damage::Remove(length) => (span(length), Vec::new()),
        Damage::Cut => (span(bytes.len()), Vec::new()),
        Damage::Repeat { length, times } => (span(0), bytes[span(length)].repeat(times)),
        Damage::Word(word) => {
            let in_word = |byte: &&u8| byte.is_ascii_alphanumeric();
            let before = bytes[..at].iter().rev().take_while(in_word).count();
            (at - before..at + bytes[at..].iter().take_while(in_word).count(), word.into())
        }
    };
    bytes.splice(range, new);
}

/// Runs `words` on damaged copies of `sample`, cut to `most_lines`. Just these exit statuses must
/// be seen.
fn fuzz(cases: u32, sample: &str, most_lines: usize, words: &str, statuses: &[i32]) {
    let (folder, seen) = (Folder::new(), RefCell::new(BTreeMap::new()));
    for_all(cases, damages(), |damages| {
        let mut bytes = sample.as_bytes().to_vec();
        damages.into_iter().for_each(|(place, damage)| apply(&mut bytes, place, damage));
        let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(most_lines);
        folder.write("in", lines.collect::<Vec<_>>().concat());
        folder.write("out", "");
        let finished = folder.run_capped(60, words);
        let status = finished.status.unwrap_or(-1);
        prop_assert!(statuses.contains(&status), "{:?}", finished);
        let names_a_cause =
            finished.stderr.starts_with("wuzi: ") || finished.stdout.contains("invalid: ");
        prop_assert_eq!(status != 0, names_a_cause, "{:?}", finished);
        *seen.borrow_mut().entry(status).or_insert(0) += 1;
        Ok(())
    });
    println!("{words}: exit statuses {:?}", seen.borrow());
    assert!(seen.take().keys().eq(statuses));
}

#[test]
fn damaged_proofs() {
    fuzz(150, PROOF, usize::MAX, "verify in", &[0, 1]);
}

#[test]
fn damaged_results() {
    fuzz(150, RESULTS, usize::MAX, "results in --sgf out --sprt 0,10", &[0, 1]);
}

#[test]
fn damaged_baseline_sessions() {
    let session = "0\n-1 -1\n0 0\n-1 -1\nc3\n1\n7,7\nhelp\n14 14\n";
    fuzz(30, session, MOST_SESSION_LINES, "--hash-mb 1 --nodes 1 <in", &[0]);
}

#[test]
fn damaged_gomocup_sessions() {
    let session = "ABOUT\nSTART 15\nINFO rule 4\nINFO max_memory 99000000\nINFO time_left 900\n\
                   BOARD\n5,7,1\n0,0,2\n6,7,1\n0,2,2\n7,5,1\n0,4,2\nDONE\nTURN 1,1\nTAKEBACK 1,1\n\
                   YXBLOCK 2,2 3,3 DONE\nYXNBEST 2\nYXSHOWFORBID\nSWAP2BOARD 7,7 8,8 9,9 DONE\n\
                   RESTART\nPLAY 4,4\nSTATUS\nEND\n";
    fuzz(30, session, MOST_SESSION_LINES, "--hash-mb 1 --nodes 1 <in", &[0]);
}
