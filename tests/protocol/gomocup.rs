//! The Gomocup commands and their extensions, one at a time.

use serde_json::json;
use wuzi::{Game, Point, Rule};

use super::host::{
    Host, QUICK, all_lines, assert_error, field, game, listed, points, puzzle, replies, wuzi, xy,
};

const BLACK_HAS_WON: &str = "h8a1i8a3j8a5k8a7l8";

#[test]
fn any_command_may_come_first() {
    let silent = ["INFO rule 1", "RELOADCONFIG config.toml", "yxhashclear", "STOP", "yxblockreset"];
    for first in silent {
        assert_eq!(replies(QUICK, format!("{first}\n0\n")), [r#"UNKNOWN command "0""#]);
    }
    assert_eq!(replies(QUICK, "yxdraw\n1\n")[0], r#"UNKNOWN command "yxdraw""#);
    for early in ["BEGIN", "TURN 7,7", "BOARD DONE", "RESTART", "STATUS", "PLAY 1,1", "YXNBEST 1"] {
        assert_error(&replies(QUICK, early)[0], "send START");
    }
}

#[test]
fn every_size_works_and_beats_the_flag() {
    let mut host = Host::new(&format!("{QUICK} --size 9"));
    for size in 5..=22 {
        assert_eq!(host.ask(&format!("START {size}")), "OK");
        let corner = Point::new(size - 1, size - 1);
        let reply = host.ask_move(&format!("TURN {0},{0}", size - 1));
        Game::from_moves(size.into(), Rule::Freestyle, &[corner, reply]).unwrap();
        assert_eq!(host.status()["size"], size);
    }
}

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let too_long = format!("YXBLOCK {} DONE", "1,1 ".repeat(500));
    let cases = [
        ("START 4", "between 5 and 22"),
        ("START 23", "between 5 and 22"),
        ("START", "not a board size"),
        ("START -15 -15", "not a board size"),
        ("RECTSTART 15,20", "square"),
        ("BEGIN", "empty board"),
        ("TURN 7,7", "7,7 (h8) is occupied"),
        ("TURN 15,2", "15,2 is off the 15x15 board"),
        ("TURN -1,-1", "off the board"),
        ("TURN 7", "not a point"),
        ("PLAY 7,7", "occupied"),
        ("TAKEBACK 7,7", "only the last stone, 8,8"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "occupied"),
        ("BOARD\n1,1,1\n20,1,2\n2,2,1\nDONE", "off the 15x15 board"),
        ("BOARD\n1,1,1\nnonsense\n2,2,1\nDONE", "not a stone"),
        ("BOARD\n1,1\nDONE", "not a stone"),
        ("BOARD\n1,1,3\nDONE", "continuous"),
        ("YXBOARD 1,1,4 DONE", "not a stone"),
        ("YXBOARD DONE 1,1,1", "follows DONE"),
        ("SWAP2BOARD\n1,1\nDONE", "0, 3 or 5"),
        ("SWAP2BOARD 1,1 2,2 1,1 DONE", "occupied"),
        ("YXSWAP2STEP2", "needs 3 stones"),
        ("YXNBEST 0", "1 or more"),
        (&too_long, "more than 484"),
    ];
    let mut host = Host::started(15, 0);
    host.send(&game("YXBOARD", "h8i9"));
    let before = host.status();
    for (command, cause) in cases {
        assert_error(&host.ask(command), cause);
        assert_eq!(host.status(), before, "{command}");
    }
}

#[test]
fn a_list_that_is_broken_off_is_refused() {
    for ending in ["", "END\n", "\u{0}\nEND\n"] {
        let lines = replies(QUICK, format!("START 15\nBOARD\n7,7,1\n{ending}"));
        assert_eq!(lines, ["OK", "ERROR the list of points has no DONE"]);
    }
    let lines = replies(QUICK, b"START 15\nBOARD\n7,\xff,1\n8,8,2\nDONE\n");
    assert_eq!(lines, ["OK", "ERROR the line is not valid UTF-8"]);
}

#[test]
fn an_unsupported_command_swallows_its_list() {
    for command in ["yxblockpath\n7,7\n8,8\ndone", "YXBALANCETHREE 0"] {
        let lines = replies(QUICK, format!("START 15\n{command}\nRESTART\n"));
        assert!(lines[1].starts_with("UNKNOWN "));
        assert_eq!(lines[2..], ["OK"]);
    }
}

#[test]
fn board_moves_for_the_stones_marked_1_whatever_the_counts() {
    let mut host = Host::started(15, 0);
    assert_eq!(host.ask(&puzzle("BOARD", "a1a2a3a4", "")), "0,4");
    assert_eq!(host.ask(&puzzle("BOARD", "h8", "a1b1c1d1")), "4,0");
    assert_eq!(host.ask("BOARD 0,0,1 0,2,2 1,0,1 1,2,2 2,0,1 2,2,2 3,0,1 DONE"), "4,0");
    assert_eq!(host.status()["outcome"]["winner"], "black");
    assert_eq!(host.ask("board 9,9,2 0,0,1 1,0,1 2,0,1 3,0,1 done"), "4,0");
    assert_eq!(host.status()["outcome"]["winner"], "white");
}

#[test]
fn a_move_request_in_a_finished_game_names_the_result() {
    let mut host = Host::started(15, 0);
    host.send(&game("YXBOARD", "h8a1i8a3j8a5k8a7"));
    let board = game("BOARD", BLACK_HAS_WON);
    for request in ["TURN 11,7", "TURN 0,14", "BEGIN", "YXNBEST 2", "PLAY 0,14", &board] {
        assert_error(&host.ask(request), "black wins with 5 in a row");
        assert_eq!(listed(&host.status()["moves"]), points(BLACK_HAS_WON));
    }
    assert_eq!(host.ask("TAKEBACK 11,7"), "OK");
    assert_eq!(host.status()["outcome"], json!(null));
}

#[test]
fn status_reports_a_played_game_whichever_colour_is_marked_1() {
    let mut host = Host::started(15, 0);
    for (stones, to_move) in [
        ("", "black"),
        ("7,7,1", "white"),
        ("7,7,2", "white"),
        ("7,7,1 8,8,2", "black"),
        ("7,7,2 8,8,1", "black"),
        ("7,7,1 8,8,1", "black"),
        ("7,7,2 8,8,2", "white"),
    ] {
        host.send(&format!("YXBOARD {stones} DONE"));
        assert_eq!(host.status()["to_move"], to_move, "{stones}");
    }
}

#[test]
fn status_reports_a_full_board() {
    let mut host = Host::started(5, 0);
    host.send(&puzzle("YXBOARD", "a1b1e1c2d2a3b3e3c4d4a5b5e5", "c1d1a2b2e2c3d3a4b4e4c5d5"));
    assert_eq!(host.status()["outcome"], json!({"winner": null, "reason": "full board"}));
    assert_error(&host.ask("YXNBEST 1"), "a draw");
}

#[test]
fn rule_codes_choose_the_rule_and_outlive_start() {
    let mut host = Host::new(&format!("{QUICK} --rule caro"));
    assert_eq!(host.ask("START 15"), "OK");
    assert_eq!(host.status()["rule"], "caro");
    let codes = [0, 1, 2, 5, 4, 6, 8, 9];
    let names = "freestyle standard renju freestyle renju freestyle caro caro-exact";
    for (code, name) in codes.into_iter().zip(names.split(' ')) {
        assert_eq!(host.ask(&format!("INFO rule {code}\nSTART 20\nRESTART")), "OK");
        assert_eq!(host.line(), "OK");
        assert_eq!(host.status()["rule"], name);
    }
}

#[test]
fn a_complaint_about_info_waits_for_the_move_request() {
    let mut host = Host::started(15, 1);
    assert_eq!(host.ask("INFO rule 3\nINFO no_such_key 1\nINFO\nRESTART"), "OK");
    assert_error(&host.ask("TURN 7,7"), r#"unsupported rule "3""#);
    assert_eq!((&host.status()["rule"], &host.status()["moves"]), (&json!("standard"), &json!([])));
    host.ask_move("INFO rule 16\nINFO rule 0\nTURN 7,7");

    assert_eq!(host.ask("INFO timeout_turn soon\nRESTART"), "OK");
    assert_eq!(host.ask("BEGIN"), r#"MESSAGE ignored INFO timeout_turn: "soon" is no number"#);
    xy(&host.searched().1);
}

#[test]
fn blocked_points_are_not_played_until_readmitted() {
    let mut host = Host::started(15, 0);
    let win = puzzle("BOARD", "h8i8j8k8", "");
    assert_eq!(host.ask(&format!("yxblock\n6,7\n30,30\ndone\n{win}")), "11,7");
    assert_eq!(host.ask("YXBLOCK 11,7 DONE\nSTART 15"), "OK");
    assert!(!points("g8l8").contains(&host.ask_move(&win)));
    assert_eq!(host.ask(&format!("yxblockundo\n6,7\ndone\n{win}")), "6,7");
    assert_eq!(host.ask(&format!("yxblockreset\nyxblock 6,7 done\n{win}")), "11,7");
}

#[test]
fn yxnbest_ranks_moves_and_plays_the_best() {
    let mut host = Host::started(15, 0);
    host.send(&format!("{}\nYXNBEST 3", game("YXBOARD", "h8i9j8")));
    let (lines, reply) = host.searched();
    let last = &lines[lines.len() - 4..];
    let column = |key| last.iter().map(|line| field(line, key)).collect::<Vec<_>>();
    assert_eq!(column("multipv"), ["1", "2", "3", "1"]);
    let moves = points(&column("pv").concat());
    assert!(moves[0] != moves[1] && moves[1] != moves[2] && moves[0] != moves[2]);
    assert_eq!([moves[0], moves[3], listed(&host.status()["moves"])[3]], [xy(&reply); 3]);
}

#[test]
fn clearing_the_hash_makes_a_search_repeat() {
    let mut host = Host::started(15, 0);
    let mut search = |before: &str| {
        host.send(&format!("{before}\n{}\nYXNBEST 1", game("YXBOARD", "h8i9j8i8")));
        let last = host.searched().0.pop().unwrap();
        ["depth", "ev", "n", "pv"].map(|key| field(&last, key).to_owned())
    };
    let first = search("INFO max_depth 5\nINFO max_node 0");
    assert_ne!(search(""), first);
    assert_eq!(search("yxhashclear"), first);
}

#[test]
fn start_forgets_earlier_searches_unless_the_host_is_a_gui() {
    let search = format!("START 15\n{}\nYXNBEST 1\n", game("YXBOARD", "h8i9j8i8"));
    for (greeting, forgets) in [("", true), ("YXSHOWINFO\n", false)] {
        let lines = all_lines(&mut wuzi("--depth 5"), format!("{greeting}{search}{search}"));
        let deepest = lines.iter().filter(|line| line.starts_with("MESSAGE depth 5-"));
        let nodes: Vec<_> = deepest.map(|line| field(line, "n")).collect();
        assert_eq!(nodes[0] == nodes[nodes.len() - 1], forgets, "{nodes:?}");
    }
}

#[test]
fn swap2_opens_with_three_stones_and_takes_the_better_side() {
    let mut host = Host::started(15, 1);
    let opening: Vec<Point> = host.ask("SWAP2BOARD\nDONE").split(' ').map(xy).collect();
    assert_eq!(Game::from_moves(15, Rule::Standard, &opening).unwrap().stones().len(), 3);
    assert_eq!(listed(&host.status()["moves"]), opening);
    assert_eq!(host.ask("SWAP2BOARD\n7,7\n0,0\n8,7\nDONE"), "SWAP");
    assert_eq!(host.ask("SWAP2BOARD 7,7 0,0 8,7 14,0 8,8 DONE"), "SWAP");
    host.ask_move("SWAP2BOARD\n0,0\n7,7\n14,14\nDONE");
    host.ask_move("SWAP2BOARD 0,0 7,7 14,14 8,8 14,0 DONE");
    assert_eq!(listed(&host.status()["moves"]).len(), 6);
}

#[test]
fn yixin_boards_swap2_steps_are_answered_with_messages() {
    let mut host = Host::started(15, 6);
    host.send("yxswap2step1");
    let lines = [host.line(), host.line(), host.line()];
    for ((line, point), number) in lines.iter().zip(listed(&host.status()["moves"])).zip(1..) {
        assert_eq!(*line, format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y()));
    }
    for (pos, step, answer) in
        [("h8a1i8", 2, "SWAP1 YES"), ("a1h8o15", 2, "SWAP1 NO"), ("h8a1i8o1i9", 3, "SWAP2 YES")]
    {
        let reply = host.ask(&format!("{}\nyxswap2step{step}", game("yxboard", pos)));
        assert_eq!(reply, format!("MESSAGE SWAP2 {answer}"));
        assert_eq!(listed(&host.status()["moves"]), points(pos));
    }
}
