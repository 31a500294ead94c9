//! `analyze` and `review`.

use super::*;

/// White ignores an open three on move 6. Black misses the open four on move 7.
const CARELESS: &str = "h8h9i8i9j8a1o15j9";

#[test]
fn analyze_ranks_distinct_moves_with_the_win_first() {
    let args = ["analyze", "h8a1i8a3j8l8", "--top", "4", "--nodes", "20000", "--json"];
    let lines = json_lines(&printed(&args));
    assert_eq!((&lines[0]["move"], &lines[0]["win_rate"]), (&"g8".into(), &1.0.into()));
    let moves: std::collections::HashSet<_> = lines.iter().map(|line| &line["move"]).collect();
    assert_eq!(moves.len(), 4);
    assert!(lines.iter().all(|line| line["line"][0] == line["move"]));
    let text = printed(&args[..6]);
    assert!(
        text.contains("g8      100.0%    +M3  g8 ") && text.contains("(g8 makes an open four)")
    );
}

#[test]
fn analyze_all_answers_each_position_as_if_it_were_alone() {
    let positions = ["h8i9", "h8h8", "h8i9j9", "h8a1i8a3j8a5k8a7l8", "h8i9"];
    let args =
        ["analyze", "-", "--all", "--concurrency=2", "--nodes=3000", "--hash-mb=1", "--json"];
    let output = run(&args, &positions.join("\n"));
    assert_eq!(output.status.code(), Some(1));
    let answers = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| &answer["game"])), [1, 2, 3, 4, 5]);
    assert!(answers[1]["error"].is_string() && answers[3]["error"].is_string());
    for index in [0, 2, 4] {
        let alone = json_lines(&printed(&[&["analyze", positions[index]], &args[4..]].concat()));
        for field in ["line", "score", "nodes"] {
            assert_eq!(answers[index]["lines"][2][field], alone[2][field]);
        }
    }
}

#[test]
fn review_says_what_each_move_does() {
    let text = printed(&["review", "h8a1i8a3j8g8", "--nodes", "500"]);
    let rows = Vec::from_iter(text.lines());
    assert!(rows[5].contains("  makes a three") && rows[6].contains("  blocks a three"), "{text}");
}

#[test]
fn a_finished_game_cannot_be_analyzed_or_solved() {
    for command in ["analyze", "solve"] {
        assert!(refusal(&[command, "h8a1i8a3j8a5k8a7l8"]).contains("the game is over"));
    }
}

#[test]
fn review_finds_the_missed_win_and_annotates_the_game() {
    let scratch = Scratch::new();
    let sgf = scratch.path("reviewed.sgf");
    let args = ["review", CARELESS, "--nodes", "5000", "--json", "--sgf", &sgf];
    let moves = json_lines(&printed(&args));
    assert_eq!(moves.len(), 8);
    assert_eq!(moves[5]["black_win_rate"], 1.0);
    assert_eq!(moves[6]["verdict"], "missed_win");
    assert!(["g8", "k8"].contains(&moves[6]["best"].as_str().unwrap()));
    let record = &json_lines(&printed(&["convert", &sgf, "--to", "json"]))[0];
    assert!(record["comments"][6].as_str().unwrap().contains("missed win"));
    assert!(refusal(&["review", &sgf, "--sgf", &sgf]).contains("would be overwritten"));
}

#[test]
fn review_calls_throwing_a_level_game_away_a_blunder() {
    // White has a four and nothing else, and Black leaves it unblocked.
    let game = "(;AB[aa][ao][oo][gh]AW[ba][ca][da][ea]PL[B];B[hh];W[fa])";
    let moves = json_lines(&printed(&["review", game, "--nodes", "5000", "--json"]));
    assert_eq!((&moves[0]["verdict"], &moves[0]["best"]), (&"blunder".into(), &"f1".into()));
    assert_eq!((&moves[1]["verdict"], &moves[1]["win_rate"]), (&Value::Null, &1.0.into()));
}

#[test]
fn analyze_reports_a_likely_draw() {
    let weights =
        concat!("--weights=", env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v3.weights");
    let points = |rest: u8| {
        let all = (0..15).flat_map(|y| (0..15_u8).map(move |x| (x, y)));
        all.filter(move |(x, y)| (x + 2 * y) % 5 == rest)
            .map(|(x, y)| format!("{}{}", char::from(b'a' + x), y + 1))
    };
    // Each side's stones are a knight's move apart, and so block every line.
    let dead: String = points(0).zip(points(2)).map(|(black, white)| black + &white).collect();
    let args = ["analyze", &dead, weights, "--nodes=2000", "--json"];
    assert!(json_lines(&printed(&args))[0]["draw_rate"].as_f64() > Some(0.5));
    assert!(printed(&args[..4]).contains("a draw is"));
    assert!(!printed(&["analyze", "h8i9", weights, "--nodes=2000"]).contains("draw"));
}
