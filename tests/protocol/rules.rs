//! The rules as a host sees them, through STATUS and YXSHOWFORBID.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use wuzi::Point;

use super::host::{Host, game, listed, points, puzzle, stone_list};

/// The points that YXSHOWFORBID gives after `position`.
fn forbidden(host: &mut Host, position: &str) -> BTreeSet<Point> {
    let reply = host.ask(&format!("{position}\nYXSHOWFORBID"));
    let digits = reply.strip_prefix("FORBID ").and_then(|rest| rest.strip_suffix('.')).unwrap();
    let number = |at: usize| digits[at..at + 2].parse().unwrap();
    (0..digits.len()).step_by(4).map(|at| Point::new(number(at), number(at + 2))).collect()
}

/// A file of the data that may lie beside the checkout.
fn shared_data(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    std::fs::read_to_string(folder.join(name)).expect("../shared/data is there")
}

#[test]
fn each_rule_has_its_own_winning_rows() {
    // A row, the enemy's stones, and whether it wins under the codes 0, 1, 8 and 9.
    let rows = [
        ("d8e8f8g8h8", "c8", [true, true, true, true]),
        ("d8e8f8g8h8", "c8i8", [true, true, false, false]),
        ("a8b8c8d8e8", "f8", [true, true, true, true]),
        ("d8e8f8g8h8i8", "c8j8", [true, false, true, false]),
    ];
    let mut host = Host::started(15, 0);
    for (row, enemy, verdicts) in rows {
        host.send(&puzzle("YXBOARD", row, enemy));
        for (code, wins) in [0, 1, 8, 9].into_iter().zip(verdicts) {
            host.send(&format!("INFO rule {code}"));
            let expected = if wins { points(row) } else { Vec::new() };
            assert_eq!(listed(&host.status()["winning_row"]), expected, "{row} {enemy} {code}");
        }
    }
}

#[test]
fn renju_judges_black_at_h8_in_the_order_of_the_rules() {
    let cases = [
        ("f8g8h6h7", "", Some("double three")),
        ("e8f8g8h5h6h7", "", Some("double four")),
        ("e8g8i8k8", "", Some("double four")),
        ("e8f8i8k8l8", "", Some("double four")),
        ("d8e8f8j8k8l8", "", Some("double four")),
        ("e8f8g8i8j8", "", Some("overline")),
        ("e8f8g8h6h7f6g7", "", Some("double three")),
        ("e8f8g8h5h6h7f6g7", "", Some("double four")),
        ("d8e8f8g8h5h6h7h9h10", "", Some("five")),
        ("e8f8g8h6h7", "", None),
        ("f8g8h6h7", "e8", None),
        ("f8g8h6h7c8k8", "", None),
    ];
    let mut host = Host::started(15, 4);
    for (black, white, reason) in cases {
        let is_foul = reason.is_some_and(|reason| reason != "five");
        let listed = forbidden(&mut host, &puzzle("YXBOARD", black, white));
        assert_eq!(listed.contains(&Point::new(7, 7)), is_foul, "{black}");
        assert_eq!(host.ask("PLAY 7,7"), "7,7");
        let winner = if is_foul { "white" } else { "black" };
        let outcome = reason.map(|reason| json!({"winner": winner, "reason": reason}));
        assert_eq!(host.status()["outcome"], json!(outcome), "{black}");
    }
}

#[test]
fn in_renju_white_wins_with_an_overline() {
    let mut host = Host::started(15, 4);
    host.send(&puzzle("YXBOARD", "a1", "d8e8f8g8h8i8"));
    assert_eq!(host.status()["outcome"], json!({"winner": "white", "reason": "five"}));
}

#[test]
fn black_plays_a_legal_point_when_its_only_block_is_a_foul() {
    let mut host = Host::started(15, 4);
    let reply = host.ask_move(&puzzle("BOARD", "f8g8h6h7m13", "i9j10k11l12"));
    assert_ne!(reply, Point::new(7, 7));
    assert_eq!(host.status()["outcome"], json!(null));
}

#[test]
fn only_renju_has_forbidden_points() {
    let position = puzzle("YXBOARD", "f8g8h6h7", "");
    assert_eq!(forbidden(&mut Host::started(15, 1), &position), BTreeSet::new());
}

#[test]
#[ignore = "needs ../shared"]
fn forbidden_points_agree_with_three_referees() {
    let table = shared_data("made/renju-fouls.tsv");
    let mut host = Host::started(15, 4);
    for row in table.lines() {
        let columns: Vec<&str> = row.split('\t').collect();
        let expected = BTreeSet::from_iter(points(columns[1]));
        assert_eq!(forbidden(&mut host, &game("YXBOARD", columns[0])), expected, "{row}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn forbidden_points_agree_with_other_authors() {
    let files = ["alphagomoku", "realcore"].map(|name| format!("public/forbidden/{name}.jsonl"));
    let rows: String = files.iter().map(|name| shared_data(name)).collect();
    let mut host = Host::started(15, 4);
    for row in serde_json::Deserializer::from_str(&rows).into_iter::<Value>() {
        let row = row.unwrap();
        let named = |key: &str| -> Option<BTreeSet<Point>> {
            let name = |name: &Value| name.as_str().unwrap().parse().unwrap();
            Some(row[key].as_array()?.iter().map(name).collect())
        };
        let marked = |key, mark| named(key).unwrap().into_iter().map(move |point| (point, mark));
        let position = stone_list("YXBOARD", marked("black", 1).chain(marked("white", 2)));
        let (found, expected) = (forbidden(&mut host, &position), named("forbidden").unwrap());
        match named("allowed") {
            Some(allowed) => {
                assert!(found.is_superset(&expected) && found.is_disjoint(&allowed), "{row}")
            }
            None => assert_eq!(found, expected, "{row}"),
        }
    }
}

#[test]
fn a_host_that_sends_game_type_has_the_rule_codes_of_the_specification() {
    for (code, elsewhere) in [(2, "renju"), (5, "freestyle"), (6, "freestyle")] {
        assert_eq!(Host::started(15, code).status()["rule"], elsewhere);
        let rule = format!("INFO rule {code}");
        for settings in [format!("INFO game_type 1\n{rule}"), format!("{rule}\nINFO game_type 0")] {
            let mut host = Host::started(15, 0);
            let reply = host.ask(&format!("{settings}\nBEGIN"));
            assert!(reply.starts_with("ERROR unsupported rule"), "{reply}");
            host.ask_move("INFO game_type 1\nINFO rule 4\nBEGIN");
        }
    }
}
