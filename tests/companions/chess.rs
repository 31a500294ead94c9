//! `wuzi-chess moves` and `wuzi-chess reply`.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::process::{CHESS, Finished, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn chess(args: &[&str]) -> Finished {
    run(CHESS, args, b"")
}

fn targets(fen: &str, square: &str) -> Value {
    let answer = chess(&["moves", "--fen", fen, square]).success();
    serde_json::from_str::<Value>(&answer).unwrap()["moves"].take()
}

#[test]
fn a_lone_piece_is_named_in_any_case() {
    let expected = r#"{"piece": "knight", "position": "d4", "moves": ["b3", "b5", "c2", "c6", "e2", "e6", "f3", "f5"]}"#;
    for [piece, square] in [["knight", "d4"], ["KNIGHT", "D4"], ["N", "d4"]] {
        assert_eq!(chess(&["moves", piece, square]).success().trim_end(), expected);
    }
}

#[test]
fn the_board_marks_moves_and_captures() {
    let fen = "4k3/8/8/8/8/8/r7/R2K4 w";
    let drawn = chess(&["moves", "--fen", fen, "a1", "--board"]).success();
    let lines: Vec<&str> = drawn.lines().collect();
    assert_eq!(lines[1], "8  .  .  .  .  k  .  .  .");
    let bottom =
        ["2 *r  .  .  .  .  .  .  .", "1  R  *  *  K  .  .  .  .", "   a  b  c  d  e  f  g  h"];
    assert_eq!(lines[7..], bottom);
}

#[test]
fn each_rule_chooses_its_move() {
    let cases = [
        ("rnbqkbnr/ppp1pppp/8/1B1p4/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 2", "c7c6", "block"),
        ("4k3/8/8/8/8/5n2/6P1/3QK3 w", "g2f3", "capture"),
        ("4k3/8/8/3pP3/4K3/8/8/8 w - d6", "e5d6", "capture"),
        ("K6r/6P1/8/8/8/8/8/4k3 w", "g7h8q", "capture"),
        ("K6r/2P5/8/8/8/8/8/4k3 w", "c7c8q", "block"),
        // The knight that could capture is pinned.
        ("4r2k/8/8/8/8/8/4N3/2r1K3 w", "e1d2", "flee"),
        // Double check: the queen may not capture, but the king may.
        ("4r2k/8/8/8/8/5n2/8/3QK3 w", "e1f1", "flee"),
        ("7k/8/8/8/8/5n2/4r3/3QK3 w", "e1e2", "capture"),
        ("7k/8/2r1q3/3P4/8/8/8/K7 w", "d5e6", "take"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "take"),
    ];
    for (fen, choice, reason) in cases {
        let expected = format!("{{\"move\": \"{choice}\", \"reason\": \"{reason}\"}}\n");
        assert_eq!(chess(&["reply", "--fen", fen]).success(), expected, "{fen}");
    }
}

#[test]
fn a_finished_game_has_no_move() {
    for (queen, reason) in [("6Q1", "checkmate"), ("5Q2", "stalemate")] {
        let answer = chess(&["reply", "--fen", &format!("7k/{queen}/6K1/8/8/8/8/8 b")]).success();
        assert_eq!(answer, format!("{{\"move\": null, \"reason\": \"{reason}\"}}\n"));
    }
}

#[test]
fn a_seed_repeats_the_random_move() {
    let reply =
        |seed: u32| chess(&["reply", "--fen", START, "--seed", &seed.to_string()]).success();
    let replies: Vec<String> = (0..8).map(reply).collect();
    assert_eq!(replies, (0..8).map(reply).collect::<Vec<_>>());
    assert!(replies.iter().collect::<HashSet<_>>().len() > 3);
}

#[test]
fn loosely_written_fens_are_read() {
    let endings = [
        "w K - 101 0",
        "w K - 99999999999999999999999 70000",
        "w K - - -",
        "  W\tK  - \r\n",
        "w K",
        "w KQkq -",
        "w HAha -",
        "w K e6",
        "w K e3",
    ];
    for ending in endings {
        let fen = format!("3k4/8/8/8/8/8/r7/4K2R {ending}");
        assert_eq!(targets(&fen, "e1"), json!(["d1", "f1", "g1"]), "{fen}");
    }
    assert_eq!(targets("3k4/8/8/8/8/8/r7/4K2R", "e1"), json!(["d1", "f1"]));
    assert_eq!(targets("3k4/8/8/8/8/8/r7/3K3R w KQ", "d1"), json!(["c1", "e1"]));
    let triple_check = "4r2k/8/8/b7/8/5n2/8/4K3 w";
    assert_eq!(targets(triple_check, "e1"), json!(["d1", "f1", "f2"]));
}

#[test]
fn a_bad_fen_names_its_fault() {
    let cases = [
        (" ", "empty"),
        ("k7/8/K7 w", "found 3"),
        ("k7/8/8/8/8/8/8/K8 w", "rank 1 has 9 squares"),
        ("k7/8/8/8/8/8/8/K6é w", "unknown piece 'é'"),
        ("8/8/8/8/8/8/8/K7 w", "black has 0 kings"),
        ("k7/8/8/8/8/8/8/K6K w", "white has 2 kings"),
        ("k7/8/8/8/8/8/8/K6P w", "pawn cannot stand on rank 1"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", "9 pawns"),
        ("k7/8/8/8/8/NNNNNNNN/NNNNNNNN/K7 w", "17 pieces"),
        ("8/8/8/8/8/8/8/Kk6 w", "kings touch"),
        ("k6R/8/8/8/8/8/8/K7 w", "black is in check"),
        ("k7/8/8/8/8/8/8/K7 x", "side to move"),
        ("k7/8/8/8/8/8/8/K7 w X", "castling right 'X'"),
        ("k7/8/8/8/8/8/8/K7 w B", "Chess960"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "en passant"),
        ("k7/8/8/8/8/8/8/K7 w - e4", "rank 3 or 6"),
        ("k7/8/8/8/8/8/8/K7 w - - x", "halfmove clock"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 -1", "move number"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 more", "\"more\""),
    ];
    for (fen, cause) in cases {
        chess(&["reply", "--fen", fen]).assert_fails(2, cause);
    }
}

#[test]
fn bad_arguments_name_their_fault() {
    let cases: [(&[&str], &str); 10] = [
        (&["moves", "dragon", "d4"], "unknown piece \"dragon\""),
        (&["moves", "rook", "i9"], "bad square \"i9\""),
        (&["moves", "rook", "a10"], "bad square \"a10\""),
        (&["moves", "rook"], "a piece and a square"),
        (&["moves", "pawn", "e1"], "cannot stand on rank 1"),
        (&["moves", "pawn", "e2", "--color", "red"], "unknown color"),
        (&["moves", "--fen", START, "e4"], "no piece on e4"),
        (&["moves", "--fen", START], "one square"),
        (&["reply", "--fen", START, "--seed", "-1"], "--seed"),
        (&["--seed", "1", "moves", "knight", "d4"], "--seed is for the agent"),
    ];
    for (args, cause) in cases {
        chess(args).assert_fails(2, cause);
    }
}
