//! Work and memory stay within bounds.

use serde_json::{Value, json};

use super::*;

/// A valid proof that takes hours to play out: Black, with an open four, makes four idle moves.
fn endless_proof() -> String {
    let idle = ["a22", "g22", "m22", "s22"];
    let node = |index: usize| {
        let mut replies = json!({"g8": 5});
        idle[index + 1..].iter().for_each(|&point| replies[point] = 4.into());
        replies["l8"] = 4.into();
        json!({"move": idle[index], "replies": replies, "otherwise": index + 1})
    };
    let fives = [json!({"move": "g8"}), json!({"move": "l8"})];
    let nodes: Vec<Value> = (0..4).map(node).chain(fives).collect();
    let proof = json!({
        "version": 1, "size": 22, "rule": "freestyle", "black": ["h8", "i8", "j8", "k8"],
        "white": [], "to_move": "black", "result": "win", "nodes": nodes,
    });
    format!("{proof}\n")
}

#[test]
fn verify_stops_at_its_limit_with_a_status_of_its_own() {
    let folder = Folder::new();
    folder.write("in", endless_proof() + PROOF);
    let finished = folder.run_capped(100, "verify in --time-ms 50").expect(3, "\nvalid");
    assert!(finished.stdout.starts_with("not checked"));
    assert!(finished.stdout.contains("raise --time-ms, which is 50"));
    folder.run("", "verify --help").expect(0, "[default: 600000]");
    let finished = folder.run_capped(100, "verify in --time-ms 50 --json").expect(3, "");
    let first: Value = serde_json::from_str(finished.stdout.lines().next().unwrap()).unwrap();
    assert_eq!(
        json!([first["checked"], first["valid"], first["hole"], first["advice"]]),
        json!([false, false, null, "raise --time-ms, which is 50"])
    );
    folder.write("in", PROOF.replace("freestyle", "renju") + &endless_proof());
    folder.run_capped(100, "verify in --time-ms 50").expect(1, "not checked");
}

#[test]
fn the_solver_takes_what_memory_there_is_or_gives_an_error() {
    let folder = Folder::new();
    let solve = format!("solve {BLACK_WINS} --nodes 99999 --hash-mb 1000");
    for megabytes in (24..130).step_by(7) {
        let finished = folder.run_capped(megabytes, &solve);
        match finished.status {
            Some(1) if megabytes < 50 => finished.expect(1, "not enough memory"),
            _ => finished.expect(0, "win for black").expect(0, "--hash-mb is cut to"),
        };
    }
}

/// Each input is about 4 MB of whatever takes most memory once it is read.
#[test]
fn memory_grows_in_step_with_the_input() {
    let many = |part: &str| part.repeat((4 << 20) / part.len());
    let nodes = |part| PROOF.replace(r#"{"move": "f8"}"#, &(many(part) + r#"{"move": "f8"}"#));
    let extra = |text: &str, before: &str| {
        text.replacen(before, &format!(r#""extra":[{}0],{before}"#, many(r#"{"":0},"#)), 1)
    };
    let cases = [
        ("verify in", nodes("{},"), 1, "it has no move"),
        ("verify in", nodes(r#"{"move":"f8"},"#), 0, "valid"),
        ("verify in", nodes(r#"{"move":"f8","replies":{"a1":9}},"#), 1, "not a later node"),
        ("verify in", PROOF.replacen(r#""f8": 1,"#, &many(r#""f8":1,"#), 1), 1, "more replies"),
        ("verify in", PROOF.replace(r#""a1","#, &many(r#""a1","#)), 1, "occupied"),
        ("verify in", extra(PROOF, r#""size""#), 0, "valid"),
        ("verify in", many("["), 1, "cannot be read"),
        ("results in", extra(RESULTS, r#""size""#), 0, "A won 3"),
        ("results in", extra(RESULTS, r#""black""#), 0, "A won 3"),
        ("results in --sgf out", RESULTS.replacen("h8", &many("h8"), 1), 1, "game 1"),
        (
            "--hash-mb 1 <in",
            format!("START 15\nBOARD\n{}DONE", many(&("1,1,1 ".repeat(9999) + "\n"))),
            0,
            "more than",
        ),
        ("--hash-mb 1 <in", format!("{}\n1\n", many("7 ")), 0, "64 KiB"),
    ];
    let folder = Folder::new();
    for (words, input, status, text) in cases {
        folder.write("in", input);
        folder.run_capped(60, words).expect(status, text);
    }
}

#[test]
fn long_engine_names_are_not_held_once_for_each_game() {
    let folder = Folder::new();
    let header = RESULTS.lines().next().unwrap().replace("./a", &"a".repeat(100_000));
    let game =
        |number| RESULTS.lines().nth(1).unwrap().replace(":1,", &format!(":{number},")) + "\n";
    folder.write("in", header + "\n" + &String::from_iter((1..=400).map(game)));
    folder.run_capped(40, "results in --sgf out").expect(0, "A won 400");
}
