//! An engine that misbehaves loses that game, and no more.

use serde_json::json;

use super::hall::{Hall, Run, STRONG, WEAK, assert_holds, score};

/// A wins game 1 in five moves, misbehaves in game 2, and is replaced for game 3.
fn assert_forfeits(fault: &str, flags: &str, offence: &str, detail: &str) {
    let hall = Hall::new();
    let a = format!("{STRONG} on=7 'do={fault}'");
    let result = hall.duel(&a, WEAK, &format!("--games 3 --results r {flags}")).json();
    assert_eq!((score(&result), &result["forfeits"]), ([2, 0, 1], &json!([1, 0])), "{fault}");
    let game = &hall.games("r")[1];
    assert_eq!((&game["forfeit"], &game["winner"]), (&json!(offence), &json!("B")), "{fault}");
    assert_holds(game["reason"].as_str().unwrap(), detail);
}

#[test]
fn a_crash() {
    assert_forfeits("crash", "", "crash", "3, after \"out of cheese\"");
}

#[test]
fn a_hang() {
    assert_forfeits("hang", "--time-ms 500 --margin-ms 2500", "timeout", "within 3000 ms");
}

#[test]
fn an_answer_that_is_no_move() {
    assert_forfeits("say:h8", "--time-ms 500 --margin-ms 2500", "timeout", "after \"h8\"");
}

#[test]
fn a_flood() {
    assert_forfeits("flood:MESSAGE hello/", "", "flood", "lines with no answer");
    assert_forfeits("flood:/", "", "flood", "lines with no answer");
    assert_forfeits("flood:x", "", "flood", "a line of over");
}

#[test]
fn an_illegal_move() {
    assert_forfeits("say:0,0", "", "illegal", "a1 is occupied");
    for point in ["15,0", "-1,-1", "256,7"] {
        assert_forfeits(&format!("say:{point}"), "", "illegal", "is off the board");
    }
}

#[test]
fn an_error() {
    assert_forfeits("say:ERROR no idea", "", "error", "no idea");
}

#[test]
fn a_failure_to_start() {
    for (fault, reason) in [("crash", "B crashed"), ("hang", "no answer within 5000 ms")] {
        let hall = Hall::new();
        let result = hall.duel(WEAK, &format!("on=0 do={fault}"), "--games 1 --results r").json();
        assert_eq!(result["forfeits"], json!([0, 1]));
        assert_holds(&hall.read("r"), reason);
    }
}

#[test]
fn a_refusal_of_the_board() {
    let output = Hall::new().duel(WEAK, WEAK, "--games 1 --size 20").output().unwrap();
    assert_holds(&String::from_utf8_lossy(&output.stderr), "game 1: A answered with an error");
    assert_holds(&String::from_utf8_lossy(&output.stdout), "Forfeits  A 1, B 0");
}

#[test]
fn a_baseline_engine_must_answer_with_its_first_line() {
    for answer in ["hello", "-1 -1", "15 15", "ERROR what"] {
        let a = format!("baseline:{STRONG} on=2 'do=say:{answer}'");
        let result = Hall::new().duel(&a, WEAK, "--games 1").json();
        assert_eq!(result["forfeits"], json!([1, 0]), "{answer}");
    }
}

#[test]
fn a_late_move_within_the_margin_is_only_reported() {
    let a = format!("{STRONG} on=2 do=sleep:300");
    let result = Hall::new().duel(&a, WEAK, "--games 1 --time-ms 100 --time-ms-b 60000").json();
    assert_eq!(score(&result), [1, 0, 0]);
    assert!(result["overrun_ms"][0].as_u64().unwrap() >= 200);
    assert_eq!(result["overrun_ms"][1], 0);
}

#[test]
fn harmless_habits_cost_nothing() {
    for habit in
        ["on=2 do=chatter", "ending=cr", "once=yes", "deaf=3", "about=", "'about=ERROR what'"]
    {
        let result = Hall::new().duel(&format!("{STRONG} {habit}"), WEAK, "--games 2").json();
        assert_eq!(score(&result), [2, 0, 0], "{habit}");
    }
}

#[test]
fn a_missing_program_ends_the_match_and_leaves_nothing_in_the_way() {
    let hall = Hall::new();
    let message =
        hall.wuzi("match ./absent ./absent --sgf g --concurrency 2 --empty-board").refusal();
    assert_holds(&message, "cannot launch");
    assert_holds(&message, "./absent");
    assert_eq!(score(&hall.duel(STRONG, WEAK, "--games 1 --sgf g").json()), [1, 0, 0]);
}
