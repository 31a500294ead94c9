//! `review --all`.

use serde_json::json;

use super::*;

/// Black has a four, and plays elsewhere.
const MISSED: &str = "AB[ba][ca][da][ea]AW[aa][bo][co][do][eo]PL[B];B[hh];W[fo]";

fn collection() -> String {
    format!("(;PB[Ada]PW[Bo]{MISSED})(;B[aa];W[aa])(;PB[Bo]PW[Ada];B[hh])(;PB[Ada]{MISSED})")
}

#[test]
fn each_player_is_summed_up_and_a_bad_game_is_skipped() {
    let scratch = Scratch::new();
    let (file, sgf) = (scratch.file("games.sgf", &collection()), scratch.path("out.sgf"));
    let output = run(&["review", &file, "--all", "--nodes=500", "--json", "--sgf", &sgf], "");
    assert_eq!(output.status.code(), Some(1));
    let lines = json_lines(&String::from_utf8(output.stdout).unwrap());
    let column =
        |lines: &[Value], name: &str| Value::from_iter(lines.iter().map(|it| it[name].clone()));
    let (games, players) = lines.split_at(6);
    assert_eq!(column(games, "game"), json!([1, 1, 2, 3, 4, 4]));
    assert!(games[2]["error"].as_str().unwrap().contains("occupied"));
    for (name, expected) in [
        ("player", json!(["Ada", "Bo", null])),
        ("color", json!([null, null, "white"])),
        ("games", json!([3, 2, 1])),
        ("moves", json!([2, 2, 1])),
        ("missed_wins", json!([2, 0, 0])),
    ] {
        assert_eq!(column(players, name), expected, "{name}");
    }
    assert_eq!(column(players, "mean_loss")[0], 1.0);
    let saved = std::fs::read_to_string(sgf).unwrap();
    assert_eq!((saved.matches("GM[4]").count(), saved.matches("missed win").count()), (3, 2));

    let text = refusal(&["review", &file, "--all", "--nodes=500"]);
    assert!(text.contains("game 4: black: missed wins 1,") && text.contains("100.0%  Ada\n"));
}

#[test]
fn a_game_is_reviewed_as_it_would_be_alone_on_any_number_of_cores() {
    let scratch = Scratch::new();
    let file = scratch.file("games.txt", &"h8i9g7\nh8h9\nh8i9g7j10\n".repeat(20));
    let review = |flags: &[&str]| {
        json_lines(&printed(
            &[&["review", &file, "--nodes=200", "--hash-mb=1", "--json"], flags].concat(),
        ))
    };
    let mut all = review(&["--all", "--concurrency=1"]);
    assert_eq!(all, review(&["--all", "--concurrency=3"]));
    all.retain_mut(|line| line.as_object_mut().unwrap().remove("game") == Some(60.into()));
    assert_eq!(all, review(&["--game=60"]));
}

#[test]
fn a_file_with_no_game_is_refused() {
    let scratch = Scratch::new();
    assert!(refusal(&["review", &scratch.file("empty.txt", "\n"), "--all"]).contains("no games"));
}
