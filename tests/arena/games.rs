//! What the engines are told, and how their games are judged.

use serde_json::json;

use super::hall::{Hall, Run, STRONG, WEAK, assert_holds, score};
use crate::WUZI;

#[test]
fn each_opening_is_played_with_both_colours_by_one_process() {
    let hall = Hall::new();
    hall.write("openings", "h8i9g6\nc9\n");
    let flags = "--games 4 --openings openings --results r --time-ms 700 --rule standard";
    let result = hall.duel("play=row log=a", WEAK, flags).json();
    assert_eq!((score(&result), &result["pairs"]), ([4, 0, 0], &json!([0, 0, 0, 0, 2])));
    let starts = [("A", "h8i9g6o15a1"), ("B", "h8i9g6a1o15"), ("A", "c9o15a1"), ("B", "c9a1o15")];
    for (game, (black, start)) in hall.games("r").iter().zip(starts) {
        assert_eq!(game["black"], black);
        assert!(game["moves"].as_str().unwrap().starts_with(start), "{game}");
    }
    let log = hall.read("a").replace("ABOUT\n", "");
    let first = "LAUNCH\nSTART 15\nINFO rule 1\nINFO timeout_turn 700\nINFO timeout_match 0\n\
        INFO max_memory 104857600\nINFO time_left 2147483647\n\
        BOARD\n7,7,1\n8,8,2\n6,5,1\n14,14,2\nDONE\nINFO time_left 2147483647\nTURN 12,14\n";
    assert!(log.starts_with(first) && log.ends_with("END\n"), "{log}");
    assert_eq!([log.matches("LAUNCH").count(), log.matches("START").count()], [1, 4]);
}

#[test]
fn b_can_have_other_limits() {
    let hall = Hall::new();
    hall.duel("play=row log=a", "log=b", "--games 1 --nodes 5000 --nodes-b 70 --time-ms-b 30")
        .text();
    assert_holds(&hall.read("a"), "timeout_turn 60500\nINFO timeout_match 0\nINFO max_node 5000\n");
    assert_holds(&hall.read("b"), "timeout_turn 30\nINFO timeout_match 0\nINFO max_node 70\n");
}

#[test]
fn the_clock_is_charged_and_topped_up() {
    let hall = Hall::new();
    let flags = "--games 1 --clock-ms 50000 --increment-ms 100000";
    hall.duel("play=row log=a on=1 do=sleep:300", WEAK, flags).text();
    let log = hall.read("a");
    assert_holds(&log, "INFO timeout_match 50000\nINFO time_increment 100000\n");
    let left = log.lines().filter_map(|line| line.strip_prefix("INFO time_left ")?.parse().ok());
    let left: Vec<u32> = left.collect();
    assert!(left[0] == 50_000 && (100_000..=149_700).contains(&left[1]), "{left:?}");
}

#[test]
fn a_spent_clock_forfeits() {
    let flags = "--games 1 --time-ms 60000 --clock-ms 200 --margin-ms 0";
    let result = Hall::new().duel("play=row on=1 do=sleep:2000", WEAK, flags).json();
    assert_eq!(result["forfeits"], json!([1, 0]));
}

#[test]
fn a_foul_loses_without_being_a_forfeit() {
    let hall = Hall::new();
    for (rule, reason) in [("renju", "foul"), ("freestyle", "black wins with 6")] {
        hall.write("openings", "b1h8c1j8e1h10f1j10g1l12");
        let flags = format!("--games 1 --openings openings --rule {rule} --results {rule}");
        assert_eq!(hall.duel("on=1 do=say:3,0", WEAK, &flags).json()["forfeits"], json!([0, 0]));
        assert_holds(&hall.read(rule), reason);
    }
}

#[test]
fn long_games_are_drawn_and_repeats_are_counted() {
    let result = Hall::new().duel(WEAK, WEAK, "--games 6 --draw-after 8 --concurrency 3").json();
    assert_eq!(score(&result), [0, 6, 0]);
    assert_eq!((&result["elo"], &result["repeats"]), (&json!(0.0), &json!(4)));
}

#[test]
fn a_baseline_engine_hears_rows_first_and_gets_its_time() {
    let hall = Hall::new();
    let result = hall.duel("baseline:log=a", STRONG, "--games 2 --time-ms 250 --results r").json();
    assert_eq!((score(&result), &result["forfeits"]), ([0, 0, 2], &json!([0, 0])));
    assert_holds(&hall.read("a"), "LAUNCH\n0\nTIME 250\n-1 -1\n0 0\n0 1\n");
    assert_holds(&hall.read("a"), "LAUNCH\n1\nTIME 250\n0 0\n0 1\n");
    assert_holds(&hall.read("r"), "o15a1m15b1");
}

#[test]
fn the_swap_hands_the_stones_over() {
    let swapper = "baseline:play=row on=2 'do=say:-1 -1'";
    for (opener, told) in
        [("baseline:log=a", "0 0\n-1 -1\n"), ("log=a", "BOARD\n14,14,2\n0,0,1\n12,14,2\nDONE\n")]
    {
        let hall = Hall::new();
        hall.duel(opener, swapper, "--games 1 --results r").text();
        let game = &hall.games("r")[0];
        assert_eq!((&game["black"], &game["winner"]), (&json!("B"), &json!("B")));
        assert_eq!(game["reason"], "black wins with 5 in a row");
        assert_holds(&hall.read("a"), told);
    }
}

#[test]
fn a_swap_cannot_be_swapped_back() {
    let [a, b] = [3, 2].map(|turn| format!("baseline:play=row on={turn} 'do=say:-1 -1'"));
    assert_eq!(Hall::new().duel(&a, &b, "--games 1").json()["forfeits"], json!([1, 0]));
}

#[test]
fn a_baseline_engine_takes_no_opening_or_clock() {
    for flag in ["--openings", "--clock-ms"] {
        assert_holds(&Hall::new().duel("baseline:", WEAK, &format!("{flag} 9")).refusal(), flag);
    }
}

#[test]
fn the_sprt_ends_the_match_at_its_verdict() {
    // Each pair won adds ln(2 × 10/11) = 0.598, so the fifth passes 2.944.
    let hall = Hall::new();
    let result = hall.duel(STRONG, WEAK, "--games 500 --sprt 0,400 --results r").json();
    assert_eq!(score(&result), [10, 0, 0]);
    assert_eq!(result["sprt"], json!({"low": 0.0, "high": 400.0, "llr": 2.99, "verdict": "H1"}));
    let resumed = hall.duel(STRONG, WEAK, "--games 500 --sprt 0,400 --results r --resume").json();
    assert_eq!(resumed, result);

    assert_holds(&hall.duel(WEAK, STRONG, "--games 500 --sprt -400,0").text(), "H0 accepted");
    let shard = hall.duel(STRONG, WEAK, "--games 24 --sprt 0,400 --shard 1/2").json();
    assert_eq!(score(&shard), [12, 0, 0]);
}

#[test]
fn wuzi_plays_itself_over_both_protocols() {
    let engine = format!("\"{WUZI}\" --hash-mb 1");
    for rule in ["freestyle", "renju", "caro"] {
        let hall = Hall::new();
        let mut command = hall.wuzi("match --games 2 --nodes 300 --size 9 --rule");
        let result = command.args([rule, &engine, &format!("baseline:{engine} --swap")]).json();
        assert_eq!((&result["games"], &result["forfeits"]), (&json!(2), &json!([0, 0])), "{rule}");
    }
}
