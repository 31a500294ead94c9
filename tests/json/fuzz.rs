//! No line causes a panic or a hang, and each gets one final reply.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::properties::for_all;

const SESSIONS: u32 = 20;
const REQUESTS: [&str; 13] = [
    r#""op":"status","size":9,"rule":"renju","moves":["e5","d4"]"#,
    r#""op":"status","moves":"h8i9j9","colors":["white","white","black"],"setup":1"#,
    r#""op":"move","black":"h8i8","white":"a1","to_move":"white","level":3,"time_left_ms":99"#,
    r#""op":"analyze","moves":"h8","top":2,"include":"g7h7i7","exclude":["h7"],"report_ms":0"#,
    r#""op":"review","moves":"h8i9","depth":2"#,
    r#""op":"solve","moves":"h8a1i8a3j8a5","proof":true"#,
    r#""op":"verify","proof":{"version":1,"size":5,"rule":"caro","black":["a1"],"white":[],"to_move":"black","result":"win","nodes":[{"move":"b1","otherwise":1},{"move":"c1"}]}"#,
    r#""op":"read","base64":"KDtCW2hoXSk=","game":1"#,
    r#""op":"write","record":{"version":1,"moves":[[7,7]],"black":"\u4e94"},"format":"psq""#,
    r#""op":"evaluate","positions":["h8i9",["h8"],{"size":5,"black":"a1b1c1d1"}],"policy":true"#,
    r#""op":"move","board":[[0,0,0,0,0],[0,1,0,0,0],[0,0,2,0,0],[0,0,0,0,0],[0,0,0,0,1]],"seed":1"#,
    r#""op":"write","moves":"h8i9","format":"svg","numbers":false,"at":"h8""#,
    r#""op":"stop","target":3"#,
];
const NAMES: &str = "id op size rule moves black white to_move colors setup depth infinite level \
                     top include exclude time_left_ms increment_ms report_ms text record target \
                     count board seed positions";
const VALUES: &str = r#"null true 0 1 -1 5 22 484 0.5 1e12 1e999 18446744073709551616 "" "h8" "v22"
    "z255" "a0" "pass" "white" "renju" "\ud800" "\u0000" [] [[]] ["h8","h8"] ["black"] {} {"a":1}"#;

fn word(random: &mut Random, words: &'static str) -> &'static str {
    Vec::from_iter(words.split_whitespace()).choose(random).unwrap()
}

/// A real request, often with odd fields added, and often with its bytes damaged.
fn line(seed: u64) -> Vec<u8> {
    let random = &mut Random::seed_from_u64(seed);
    let mut text = format!(r#"{{"id":{},{}"#, seed % 8, REQUESTS.choose(random).unwrap());
    for _ in 0..random.random_range(0..3) {
        text += &format!(r#","{}":{}"#, word(random, NAMES), word(random, VALUES));
    }
    let mut bytes = (text + "}").into_bytes();
    let at = random.random_range(1..bytes.len());
    match random.random_range(0..12) {
        0 => bytes[at] = random.random(),
        1 => bytes.insert(at, *b"\0\r\t ,:\"\\{}[]-9e\xc3\xff".choose(random).unwrap()),
        2 => bytes.truncate(at),
        3 => drop(bytes.remove(at)),
        4 => drop(bytes.splice(at..at, [b'['; 5000])),
        _ => {}
    }
    bytes.retain(|&byte| byte != b'\n');
    bytes
}

#[test]
fn every_line_gets_one_final_reply() {
    let seeds = prop::collection::vec(any::<u64>().no_shrink(), 1..500);
    for_all(SESSIONS, seeds, |seeds| {
        let lines = Vec::from_iter(seeds.into_iter().map(line));
        let input = lines.join(&b'\n');
        let replies = finals(&host::replies("--nodes 100 --hash-mb 1", input));
        prop_assert_eq!(replies.len(), lines.len());
        // An independent reading: whatever is not JSON, or is not UTF-8, must have been refused.
        let is_broken = |line: &&Vec<u8>| {
            str::from_utf8(line).is_err()
                || serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err()
        };
        let blames_line = |reply: &&Value| {
            reply["error"].as_str().is_some_and(|cause| cause.starts_with("the line is not"))
        };
        let broken = lines.iter().filter(is_broken).count();
        prop_assert_eq!(replies.iter().filter(blames_line).count(), broken);
        Ok(())
    });
}
