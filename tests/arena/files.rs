//! Results and SGF files: kept safe, resumed and added up.

use serde_json::json;

use super::hall::{Hall, Run, STRONG, WEAK, assert_holds, score};

const SAMPLE: &str = include_str!("../data/match-v1.jsonl");

#[test]
fn a_file_of_version_1_is_read() {
    let hall = Hall::new();
    let saved_on_windows = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved_on_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [SAMPLE, SAMPLE.trim_end(), &saved_on_windows].map(str::as_bytes);
    for text in texts.into_iter().chain([utf16.as_slice()]) {
        hall.write("r", text);
        let result = hall.wuzi("results r").json();
        assert_eq!(score(&result), [3, 1, 2]);
        assert_eq!(
            (&result["pairs"], &result["forfeits"]),
            (&json!([0, 1, 1, 0, 1]), &json!([0, 1]))
        );
        // Three pairs say little.
        let elo = ["elo", "elo_low", "elo_high"].map(|key| result[key].as_f64().unwrap().round());
        assert_eq!(elo, [58.0, -310.0, 486.0]);
    }
}

#[test]
fn a_match_of_version_1_is_resumed() {
    let hall = Hall::new();
    hall.write("r", SAMPLE);
    hall.write("openings", "h8i9\nc3d5\nk4k5\n");
    let flags = "--games 6 --time-ms 100 --draw-after 10 --openings openings --results r --resume";
    assert_eq!(score(&hall.wuzi(&format!("match ./a ./b {flags}")).json()), [3, 1, 2]);
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let hall = Hall::new();
    let rival = SAMPLE.replace("\"winner\":null", "\"winner\":\"A\"");
    for (text, cause) in [
        (SAMPLE.replace("\"version\":1", "\"version\":2"), "line 1: version 2"),
        (SAMPLE.replace("{\"game\":2", "{game:2"), "line 3: not a line of JSON"),
        (SAMPLE.replace("\"winner\":null", "\"winner\":\"C\""), "unknown variant `C`"),
        (SAMPLE.to_owned() + &rival, "a second, different game"),
        (SAMPLE.to_owned() + &SAMPLE.replace(":15,", ":20,"), "with size 20, not 15"),
        (SAMPLE.trim_end().replace("{\"game\":6", "{game:6"), "line 7: not a line of JSON"),
        (SAMPLE.replace("\"winner\":null", "\"winer\":\"A\""), "missing field `winner`"),
        (SAMPLE.replace("\"game\":1", "\"game\":0"), "numbered from 1"),
        ("(;GM[4])".to_owned(), "not a results file"),
        (String::new(), "no game"),
    ] {
        hall.write("r", text);
        assert_holds(&hall.wuzi("results r").refusal(), cause);
    }
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let hall = Hall::new();
    hall.write("openings", "h8\nb1c9\nc1d9\nd9c1e12\nf1g1\n");
    let play = |flags: &str| {
        let flags = format!("--games 9 --time-ms 60000 --openings openings {flags}");
        hall.duel(STRONG, WEAK, &flags).json()
    };
    let whole = play("--results whole --concurrency 3");
    let sizes = [1, 2, 3].map(|k| play(&format!("--shard {k}/3 --results {k}"))["games"].clone());
    assert_eq!(sizes, [4, 3, 2]);
    assert_eq!(hall.wuzi("results 1 2 3 --sgf all").json(), whole);
    assert_eq!(hall.read("all").matches("GM[4]").count(), 9);
    hall.write("joined", ["1", "2", "3", "whole"].map(|name| hall.read(name)).concat());
    assert_eq!(hall.wuzi("results joined 2").json(), whole);
}

#[test]
fn files_cut_by_a_kill_are_completed() {
    let hall = Hall::new();
    let play = |flags| {
        let flags = format!("--games 3 --time-ms 60000 --sgf g {flags}");
        hall.duel("play=row log=a", WEAK, &flags).json()
    };
    let whole = play("");
    let (results, sgf) = (hall.read("g.jsonl"), hall.read("g"));
    assert_holds(&sgf, "RE[W+]C[Game 2: white wins with 5 in a row]\n;B[oo];W[aa]");
    for (lost_bytes, replayed) in [(0, 0), (1, 0), (30, 1)] {
        hall.write("g.jsonl", &results[..results.len() - lost_bytes]);
        hall.write("g", &sgf[..sgf.len() / 2]);
        hall.write("a", "");
        assert_eq!(play("--resume"), whole);
        assert_eq!(hall.read("a").matches("START").count(), replayed);
        assert_eq!((hall.read("g.jsonl").trim_end(), &hall.read("g")), (results.trim_end(), &sgf));
    }
}

#[test]
fn no_file_is_overwritten() {
    let hall = Hall::new();
    hall.write("notes", "precious");
    hall.write("r", SAMPLE);
    for (flags, cause) in [
        ("--sgf notes", "notes exists"),
        ("--results notes", "notes exists"),
        ("--results notes --resume", "not a results file"),
        ("--sgf notes --resume", "holds other games"),
        ("--results r --resume", "another match"),
        ("--results x --sgf x", "the same file"),
        ("--resume", "--results"),
    ] {
        assert_holds(&hall.duel(STRONG, WEAK, flags).refusal(), cause);
    }
    hall.wuzi("results r --sgf longer").text();
    hall.write("none", "");
    let resume = "--results none --sgf longer --resume";
    assert_holds(&hall.duel(STRONG, WEAK, resume).refusal(), "holds other games");
    assert_holds(&hall.wuzi("results r --sgf notes").refusal(), "notes exists");
    assert_eq!([hall.read("notes"), hall.read("r")], ["precious", SAMPLE]);
}
