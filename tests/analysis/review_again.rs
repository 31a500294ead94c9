//! A review loses nothing: not its input, and not what a person has added to an earlier one.

use serde_json::json;

use super::*;

/// Each side has a four, so whatever the weights, Black's move misses a win.
const GAME: &str = "(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B];B[oo]C[mine];W[ae])";

fn reviewed(scratch: &Scratch, text: &str) -> String {
    let out = scratch.path("out.sgf");
    printed(&["review", &scratch.file("in.sgf", text), "--nodes=500", "--sgf", &out]);
    std::fs::read_to_string(out).unwrap()
}

/// The SGF of a record with one move's review added.
fn annotated(text: &str, verdict: Option<&str>, line: &[&str]) -> String {
    let record = &json_lines(&printed(&["convert", text, "--to", "json"]))[0];
    let note = json!({"move": "i9", "black_win_rate": 0.5, "best_win_rate": 0.9, "verdict": verdict, "line": line});
    let request = json!({"op": "write", "record": record, "review": [note]});
    let reply = &json_lines(str::from_utf8(&run(&[], &request.to_string()).stdout).unwrap())[0];
    let text = reply["text"].as_str().unwrap_or_else(|| panic!("{reply}"));
    text.split_once("RU[freestyle]")
        .unwrap()
        .1
        .replace("\n;", ";")
        .replace("\n(", "(")
        .trim()
        .to_owned()
}

#[test]
fn a_second_review_changes_nothing_and_the_protocol_writes_the_same() {
    let scratch = Scratch::new();
    let first = reviewed(&scratch, GAME);
    assert!(
        first
            .contains("C[mine\nblack's win rate 0.0%\nmissed win: misses five; l8 wins (l8)]MW[1]"),
        "{first}"
    );
    assert_eq!(reviewed(&scratch, &first), first);

    let moves = json_lines(&printed(&["review", GAME, "--nodes=500", "--json"]));
    let record = &json_lines(&printed(&["convert", GAME, "--to", "json"]))[0];
    let request = json!({"op": "write", "record": record, "review": moves});
    let reply = json_lines(str::from_utf8(&run(&[], &request.to_string()).stdout).unwrap());
    assert_eq!(reply[0]["text"], first);
}

#[test]
fn a_new_review_replaces_our_notes_and_lines_and_keeps_a_persons() {
    let again = |tree: &str, verdict, line| annotated(&format!("(;{tree}"), verdict, line);
    let first = again(";B[hh];W[ii])", Some("blunder"), &["a1", "b1", "c1"]);
    let rate = "black's win rate 50.0%";
    assert_eq!(again(&first, None, &["a1"]), format!(";B[hh];W[ii]C[{rate}])"));
    let other = again(&first, Some("mistake"), &["d1"]);
    let note = "mistake: d1 keeps 90.0% for white (d1)";
    assert_eq!(other, format!(";B[hh](;W[ii]BM[1]C[{rate}\n{note}]WUZI[BM])(;W[da]WUZI[2]))"));

    let edited = first
        .replace(";B[ba]", ";B[ba]C[why?]")
        .replace("\nblunder", "\nblunder: mine (oops)\nblunder");
    let kept = format!(
        ";B[hh](;W[ii]C[blunder: mine (oops)\n{rate}])(;W[aa]WUZI[2];B[ba]C[why?]WUZI[2]))"
    );
    assert_eq!(again(&edited, None, &["a1"]), kept);

    let own = ";B[hh](;W[ii]BM[1])(;W[aa];B[oo]))";
    let shared = again(own, Some("blunder"), &["a1", "b1"]);
    assert!(shared.ends_with("(;W[aa](;B[oo])(;B[ba]WUZI[2])))"), "{shared}");
    assert_eq!(again(&shared, None, &["a1"]), own.replace("BM[1]", &format!("BM[1]C[{rate}]")));
}

#[test]
fn no_output_replaces_the_input_however_that_comes() {
    let scratch = Scratch::new();
    let games = "(;AB[aa:da]PL[B];B[oo];W[hh])\n".repeat(3);
    let path = scratch.file("games.sgf", &games);
    for (command, flag) in [("review", "--sgf"), ("solve", "--proof")] {
        let mut redirected = crate::binary();
        redirected.args([command, "-", flag, &path]).stdin(std::fs::File::open(&path).unwrap());
        for output in [
            redirected.output().unwrap(),
            run(&[command, "-", flag, &path], &games),
            run(&[command, games.trim(), flag, &path], ""),
        ] {
            assert!(String::from_utf8(output.stderr).unwrap().contains("would be overwritten"));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), games);
        }
    }
    let weights = scratch.path("weights");
    std::fs::copy(sample("network-v4.weights"), &weights).unwrap();
    let said = refusal(&["review", GAME, "--weights", &weights, "--sgf", &weights]);
    assert!(said.contains("would be overwritten"));
    assert!(run(&["review", "-", "--nodes=10", "--sgf", &path], GAME).status.success());
}
