//! Yixin-Board's analysis commands, as its two versions send them.

use wuzi::Point;

use super::host::{
    ENDLESS, Host, QUICK, all_lines, assert_error, field, game, listed, points, wuzi, xy,
};

/// Black has an open three, and White is to move.
const THREE: &str = "h8h9i8a1j8";
const WON: &str = "a1a2b1b2c1c2d1d2e1";

/// An engine that knows its host for the GUI, with this position set up.
fn gui(flags: &str, pos: &str) -> Host {
    let mut host = Host::new(&format!("--force-utf8 {flags}"));
    host.send(&format!("yxshowinfo\nstart 15\n{}", game("yxboard", pos)));
    while host.line() != "OK" {}
    host
}

/// The score of the position for the side to move, by a search of its own.
fn score(host: &mut Host) -> i32 {
    host.send("yxhashclear\ninfo max_node 20000\nyxnbest 1");
    field(host.searched().0.last().unwrap(), "ev").parse().unwrap()
}

#[test]
fn points_are_named_as_on_the_screen() {
    let mut host = gui(QUICK, "");
    assert_eq!(host.ask("start 20"), "OK");
    // The top row, from the second column on.
    host.send("board 0,1,1 0,0,2 0,2,1 9,9,2 0,3,1 9,11,2 0,4,1 9,13,2 done");
    let (lines, reply) = host.searched();
    assert_eq!((field(lines.last().unwrap(), "pv"), reply.as_str()), ("f20", "0,5"));
    assert_eq!(host.ask("yxboard 19,2,1 19,2,2 done"), "ERROR 19,2 (c1) is occupied");
}

#[test]
fn defend_ranks_every_defence_and_marks_those_that_lose() {
    // Black's next move would make two open threes, and most replies do nothing about it.
    let position = game("yxboard", "h8g9i8g10j9a1j10");
    let input = format!("info show_detail 3\nstart 15\n{position}\nyxsearchdefend\n");
    let mut lines = all_lines(&mut wuzi("--depth 5 --hash-mb 1"), input);
    let reply = lines.pop().unwrap();
    let last_report = &lines[lines.iter().rposition(|line| line.contains(" BEST ")).unwrap()..];
    let ranked: Vec<_> = last_report.iter().filter(|line| line.contains(" multipv ")).collect();
    let first_move = |line: &&String| field(line, "pv").parse::<Point>().unwrap();
    let losing = Vec::from_iter(ranked.iter().filter(|line| line.contains(" -M")).map(first_move));
    let marks = last_report.iter().filter_map(|line| line.strip_prefix("MESSAGE REALTIME LOSE "));
    assert_eq!(Vec::from_iter(marks.map(xy)), losing);
    assert!(losing.len() > 10 && ranked.len() > losing.len() + 2, "{ranked:#?}");
    assert_eq!(xy(&reply), first_move(&ranked[0]));
    assert!(!losing.contains(&xy(&reply)));
    // The log gets the whole ranking only once.
    assert_eq!(lines.iter().filter(|line| line.contains(" multipv 2 ")).count(), 1);
}

#[test]
fn balancing_comes_close_to_the_score_asked_for() {
    for (command, stones, sign) in [("one", 1, -1), ("two", 2, 1)] {
        let [behind, level, ahead] = [-400, 0, 400].map(|target| {
            let mut host = gui("--nodes 300000 --hash-mb 4 --seed 1", "h8i9");
            let reply = host.ask(&format!("yxbalance{command} {target}"));
            let placed = Vec::from_iter(reply.split(' ').map(xy));
            assert_eq!(placed.len(), stones);
            assert_eq!(listed(&host.status()["moves"])[2..], placed);
            sign * score(&mut host)
        });
        // A lead grows with the depth of the search, so a second look can only confirm it roughly.
        let is_close = |lead: i32| (100..1000).contains(&lead);
        assert!(
            is_close(-behind) && level.abs() < 150 && is_close(ahead),
            "{command}: {behind}, {level}, {ahead}"
        );
    }
}

#[test]
fn the_original_gets_two_balancing_stones_one_by_one() {
    let mut host = gui(QUICK, "");
    assert_eq!(host.ask("start 15 15"), "OK");
    let ahead = host.ask("yxbalancetwo 0");
    let first = ahead.strip_prefix("MESSAGE SWAP2 MOVE4 ").unwrap().replace(' ', ",");
    let placed = [xy(&first), xy(&host.line())];
    assert_eq!(listed(&host.status()["moves"]), placed);
}

#[test]
fn balancing_heeds_threats_blocks_and_the_end_of_the_game() {
    let first = |host: &mut Host, lines: &str| xy(host.ask(lines).split(' ').next().unwrap());
    for command in ["yxbalanceone", "yxbalancetwo 0"] {
        let mut host = gui("--nodes 20000 --hash-mb 1", THREE);
        let defence = first(&mut host, &format!("yxblock\n6,7\ndone\n{command}"));
        assert_eq!(defence, points("k8")[0]);

        // Black could make five, but that is no balance.
        let mut host = gui(QUICK, "a1a15b1c15c1e15d1g15");
        host.ask(command);
        assert!(host.status()["outcome"].is_null());

        let mut host = gui(QUICK, "");
        let cells =
            (0..24).map(|at| format!("{},{},{} ", at % 5, at / 5, 1 + (at % 5 / 2 + at / 5) % 2));
        assert_eq!(host.ask(&format!("start 5\nyxboard {} done", String::from_iter(cells))), "OK");
        assert_eq!(host.ask(command), "4,4");
    }
    assert_error(&gui(QUICK, "").ask("yxbalanceone level"), "not a score");
}

#[test]
fn each_search_yields_one_move_when_stopped_or_at_its_depth() {
    for command in ["yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0"] {
        for (limit, awaits_report) in [("", false), ("", true), ("info max_depth 1\n", false)] {
            let mut host = gui(ENDLESS, "h8i9");
            host.send(&format!("{limit}{command}"));
            if awaits_report {
                assert!(host.line().starts_with("MESSAGE depth"));
            }
            let reply = host.ask(if limit.is_empty() { "yxstop" } else { "" });
            assert_eq!(reply.split(' ').map(xy).count(), 1 + usize::from(command.contains("two")));
            assert_eq!(host.finish(), [""; 0]);
        }
    }
}

#[test]
fn a_search_that_is_unknown_or_refused_releases_the_gui() {
    let mut host = gui(QUICK, THREE);
    assert_eq!(host.ask("yxsearchvct"), r#"UNKNOWN command "yxsearchvct""#);
    assert!(points("g8k8").contains(&xy(&host.searched().1)));
    for search in ["yxnbest 2", "yxsearchdefend", "yxbalancetwo 0", &game("board", WON)] {
        let mut host = gui(QUICK, WON);
        assert_error(&host.ask(search), "the game is over");
        assert_eq!(host.finish(), ["-1,-1"]);
    }
}

/// The words after `MESSAGE SOOSORV` in the next line.
fn soosyrv(host: &mut Host) -> Vec<String> {
    let line = host.line();
    line.strip_prefix("MESSAGE SOOSORV ").expect(&line).split(' ').map(String::from).collect()
}

#[test]
fn a_soosyrv_opening_runs_through_its_six_steps() {
    let mut host = gui("--nodes 20000 --rule renju --seed 1", "");
    let point = |words: &[String]| format!("{},{}", words[1], words[2]);
    host.send("yxsoosorvstep1");
    let mut stones = Vec::from_iter((1..=3).map(|number| {
        let words = soosyrv(&mut host);
        assert_eq!(words[0], format!("MOVE{number}"));
        point(&words)
    }));
    assert_eq!(stones[0], "7,7");
    let mut step = |host: &mut Host, command: &str, added: &[String]| {
        stones.extend_from_slice(added);
        host.send(&format!("yxsoosorvstep{command}\n{}\ndone", stones.join("\n")));
        soosyrv(host)
    };
    assert_eq!(step(&mut host, "2", &[])[0], "SWAP1");
    let fourth = step(&mut host, "3", &[]);
    assert!(fourth[0] == "MOVE4" && (1..=8).contains(&fourth[3].parse().unwrap()), "{fourth:?}");
    assert_eq!(step(&mut host, "4 3", &[point(&fourth)])[0], "SWAP2");
    assert_eq!(step(&mut host, "5 3", &[]), ["MOVE5", "REFRESH"]);
    let offers = [(); 3].map(|()| point(&soosyrv(&mut host)));
    assert_eq!(soosyrv(&mut host), ["MOVE5", "DONE"]);
    let kept = step(&mut host, "6", &offers);
    assert!(kept[0] == "MOVE5C" && offers.contains(&point(&kept)), "{kept:?}");
}

#[test]
fn soosyrv_keeps_the_worst_offer_and_names_a_bad_step() {
    let mut host = gui("--nodes 20000 --rule renju", "");
    // Two of the offers are mirror twins.
    let reply = host.ask("yxsoosorvstep6 7,7 7,6 7,9 7,5 8,8 6,8 0,0 done");
    assert_eq!(reply, "MESSAGE SOOSORV MOVE5C 0 0");
    assert_eq!(host.ask("yxsoosorvstep4 1 7,7 7,6 8,6 0,0 done"), "MESSAGE SOOSORV SWAP2 NO");
    for (command, cause) in [
        ("2 7,7 7,6 done", "takes 3 stones"),
        ("2 7,7 7,6 0,0 done", "central 5x5"),
        ("4 done", "is missing"),
        ("5 0 7,7 7,6 8,6 0,0 done", "1 or more"),
        ("6 7,7 7,6 8,6 0,0 done", "and the fifth moves"),
    ] {
        assert_error(&host.ask(&format!("yxsoosorvstep{command}")), cause);
    }
}

#[test]
fn swap2_adds_two_stones_to_some_level_openings() {
    // About one opening in eight is level enough, and which ones depends on the search.
    let adds_two = (1..=80).any(|seed| {
        let mut host = gui(&format!("--nodes 100000 --seed {seed}"), "");
        host.ask("swap2board done");
        let reply = host.ask("yxswap2step2");
        reply.starts_with("MESSAGE SWAP2 MOVE4 ") && {
            assert!(host.line().starts_with("MESSAGE SWAP2 MOVE5 "));
            assert_eq!(listed(&host.status()["moves"]).len(), 5);
            true
        }
    });
    assert!(adds_two);
}
