//! Round robins and gauntlets.

use std::process::Command;

use serde_json::{Value, json};

use super::hall::{Hall, Run, STRONG, WEAK, assert_holds, puppet};

const SAMPLE: &str = include_str!("../data/tournament-v1.jsonl");
/// Loses every game, since it crashes at its first move.
const BROKEN: &str = "on=1 do=crash";

fn tournament(hall: &Hall, engines: &[&str], flags: &str) -> Command {
    let mut command = hall.wuzi(&format!("tournament --margin-ms 60000 --draw-after 20 {flags}"));
    if !flags.contains("--openings") {
        command.arg("--empty-board");
    }
    command.args(engines.iter().map(|arguments| puppet(arguments)));
    command
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_round_robin_gives_every_pairing_each_opening_with_both_colours() {
    let hall = Hall::new();
    hall.write("openings", "h8h10\nf6f10\n");
    let flags = "--games 4 --openings openings --concurrency 2 --results r --sgf g.sgf";
    let result = tournament(&hall, &[WEAK, BROKEN, STRONG], flags).json();
    let engines = &result["engines"];
    assert_eq!(column(engines, "number"), json!([3, 1, 2]));
    assert_eq!(column(engines, "wins"), json!([8, 4, 0]));
    assert_eq!(column(engines, "losses"), json!([0, 4, 8]));
    assert_eq!(column(engines, "forfeits"), json!([0, 0, 8]));
    assert_eq!(column(&result["matches"], "players"), json!([[1, 2], [1, 3], [2, 3]]));
    assert_eq!(column(&result["matches"], "wins"), json!([4, 0, 0]));
    assert!(engines[0]["elo_low"].as_f64().unwrap() > 0.0 && engines[1]["elo"] == 0.0);

    let games = hall.games("r");
    assert_eq!(games.len(), 12);
    for (index, game) in games.iter().enumerate() {
        assert_eq!(game["players"], json!([[1, 2], [1, 3], [2, 3]][index / 2 % 3]));
        assert_eq!(game["black"], ["A", "B"][index % 2]);
        assert!(game["moves"].as_str().unwrap().starts_with(["h8h10", "f6f10"][index / 6]));
    }
    assert_holds(games[4]["reason"].as_str().unwrap(), "engine 2 crashed");
    assert_eq!(hall.read("g.sgf").matches("PB[engine 3: ").count(), 4);
    assert_eq!(hall.wuzi("results r").json(), result);
}

#[test]
fn a_gauntlet_plays_only_the_first_engine_and_may_handicap_the_rest() {
    let hall = Hall::new();
    let engines = ["play=row log=first", "log=second", "baseline:log=third"];
    let result = tournament(&hall, &engines, "--gauntlet --games 3 --time-ms-b 77").json();
    assert_eq!(column(&result["matches"], "players"), json!([[1, 2], [1, 3]]));
    assert_eq!(column(&result["engines"], "games"), json!([6, 3, 3]));
    assert_holds(&hall.read("first"), "INFO timeout_turn 1000\n");
    assert_holds(&hall.read("second"), "INFO timeout_turn 77\n");
    assert_holds(&hall.read("third"), "TIME 77\n");
    assert_eq!(hall.read("first").matches("END").count(), 1);
    assert_eq!(hall.read("second").matches("END").count(), 2);
}

#[test]
fn resuming_and_sharding_give_the_games_of_one_run() {
    let hall = Hall::new();
    let run = |flags: &str| tournament(&hall, &[WEAK, STRONG, "log=log"], flags).json();
    let whole = run("--games 4 --results whole");
    run("--games 1 --sgf part");
    let part = hall.read("part.jsonl");
    hall.write("part.jsonl", part + "{\"game\":2,\"pla");
    hall.write("log", "");
    assert_eq!(run("--games 4 --sgf part --resume"), whole);
    assert_eq!(hall.read("log").matches("START").count(), 6);
    assert_eq!(hall.games("part.jsonl"), hall.games("whole"));
    assert_eq!(hall.read("part").matches("PB[").count(), 12);
    run("--games 4 --shard 1/2 --results 1");
    run("--games 4 --shard 2/2 --results 2");
    assert_eq!(hall.wuzi("results 1 2").json(), whole);
}

#[test]
fn the_sample_of_version_1_prints_the_table_in_the_manual() {
    let hall = Hall::new();
    hall.write("sample", SAMPLE);
    let table = hall.wuzi("results sample").text();
    assert_eq!(table.lines().count(), 4);
    assert_holds(&include_str!("../../docs/matches.md").replace('\r', ""), &table);
}

#[test]
fn a_mistyped_command_is_found_before_any_game_is_stored() {
    let hall = Hall::new();
    let refusal = tournament(&hall, &[WEAK, STRONG], "--results r").arg("./absent").refusal();
    assert_holds(&refusal, "cannot launch engine 3, ./absent");
    assert_eq!(hall.read("r"), "");
}

#[test]
fn what_cannot_be_played_or_added_up_is_refused() {
    let hall = Hall::new();
    let three = [WEAK, STRONG, WEAK];
    tournament(&hall, &three, "--games 1 --results r").text();
    let stored = hall.read("r");
    for (engines, flags, cause) in [
        (&three[..1], "", "2 to 64 engines, not 1"),
        (&[WEAK; 65], "", "2 to 64 engines, not 65"),
        (&three, "--games 4000000", "12000000 games in all"),
        (&three, "--nodes-b 5", "need --gauntlet"),
        (&three, "--results r", "add --resume"),
        (&three, "--results r --resume --gauntlet", "another tournament, with system"),
        (&[WEAK; 3], "--results r --resume", "another tournament, with engines"),
    ] {
        assert_holds(&tournament(&hall, engines, flags).refusal(), cause);
    }
    let duel = hall.duel(WEAK, STRONG, "--results r --resume").refusal();
    assert_holds(&duel, "a tournament, not a match");
    assert_holds(&hall.wuzi("results r --sprt 0,5").refusal(), "--sprt is for a match");
    assert_eq!(hall.read("r"), stored);
    for (from, to, cause) in [
        ("[1,3]", "[3,1]", "game 3 has the wrong players"),
        ("\"system\":\"round-robin\",", "", "a match has 2 engines, not 3"),
    ] {
        hall.write("edited", SAMPLE.replace(from, to));
        assert_holds(&hall.wuzi("results edited").refusal(), cause);
    }
}
