//! `solve` and `verify`.

use super::*;

#[test]
fn each_line_gets_an_answer_and_each_proof_verifies() {
    let scratch = Scratch::new();
    let proofs = scratch.path("proofs");
    let lines = format!("nonsense\n{BLACK_WINS}\nh8h8\n{BLACK_WINS}j8\nh8a1a2i9\n");
    let output = run(&["solve", "-", "--json", "--nodes", "50000", "--proof", &proofs], &lines);
    assert_eq!(output.status.code(), Some(1));
    let answers = json_lines(str::from_utf8(&output.stdout).unwrap());
    let results: Vec<_> = answers.iter().map(|answer| answer["result"].as_str()).collect();
    assert_eq!(results, [None, Some("win"), None, Some("loss"), Some("unknown")]);
    assert!(answers[2]["error"].as_str().unwrap().contains("line 3"));
    assert_eq!(answers[1]["move"], answers[1]["line"][0]);
    assert!(answers[4]["move"].is_null() && answers[4]["nodes"].as_u64() >= Some(50_000));
    assert_eq!(printed(&["verify", &proofs]).matches("valid: black wins").count(), 2);
}

#[test]
fn no_proof_is_written_without_a_result() {
    let scratch = Scratch::new();
    let path = scratch.path("proof");
    assert!(printed(&["solve", "h8", "--time-ms", "20", "--proof", &path]).starts_with("unknown"));
    assert!(!Path::new(&path).exists());
    let lost = scratch.path("no/such/folder");
    assert!(refusal(&["solve", BLACK_WINS, "--proof", &lost]).contains("does not exist"));
}

#[test]
fn the_smallest_table_is_enough_for_a_small_proof() {
    assert!(
        printed(&["solve", BLACK_WINS, "--hash-mb", "1", "--nodes", "99999"]).starts_with("win")
    );
}

#[test]
fn verify_accepts_version_1_and_names_the_hole_in_a_damaged_copy() {
    let path = sample("proof-v1.json");
    assert!(printed(&["verify", &path]).starts_with("valid: black wins under freestyle"));
    let proof = std::fs::read_to_string(path).unwrap();
    let scratch = Scratch::new();
    for (old, new, message) in [
        (r#""g8": 1, "#, "", "after h8g8, the proof plays g8, which is not a free point"),
        (r#""move": "h8""#, r#""move": "b2""#, "invalid: after b2"),
        ("freestyle", "renju", "the proof plays h8, a foul (double three)"),
        (r#""version": 1"#, r#""version": 2"#, "version 2"),
        (r#""otherwise": 2"#, r#""otherwise": 0"#, "not a later node"),
        (r#""win""#, r#""loss""#, "the loser is to play"),
        (&proof[100..], "", "cannot be read"),
        (&proof, "", "holds no proof"),
    ] {
        let said = refusal(&["verify", &scratch.file("damaged", &proof.replace(old, new))]);
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn verify_takes_the_flags_that_solve_was_given() {
    let path = sample("proof-v1.json");
    let flags = ["--rule=freestyle", "--size=15", "--time-ms=0"];
    assert!(printed(&[&["verify", &path], &flags[..]].concat()).starts_with("valid"));
    assert!(refusal(&["verify", &path, "--rule", "renju"]).contains("a foul (double three)"));
    assert!(refusal(&["verify", &path, "--size", "20"]).contains("board size is 15"));
}
