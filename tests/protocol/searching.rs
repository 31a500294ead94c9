//! What happens during a Gomocup search: its lines, its limits, and input that arrives meanwhile.

use super::host::{
    ENDLESS, Host, QUICK, all_lines, field, game, is_search_line, points, puzzle, replies, wuzi, xy,
};

/// A position that no search settles.
const QUIET: &str = "b2n14";

/// An engine in a search that has reported, and will not end by itself.
fn thinking() -> Host {
    let mut host = Host::new(ENDLESS);
    assert_eq!(host.ask("START 15"), "OK");
    host.send(&game("BOARD", QUIET));
    assert!(is_search_line(&host.line()));
    host
}

/// The last search line for a position, after some settings.
fn last_line(flags: &str, settings: &str, position: &str) -> String {
    let mut lines = all_lines(&mut wuzi(flags), format!("{settings}\nSTART 15\n{position}\n"));
    let (reply, last) = (lines.pop().unwrap(), lines.pop().unwrap());
    assert_eq!(points(field(&last, "pv")), [xy(&reply)]);
    last
}

#[test]
fn search_lines_have_the_agreed_form() {
    let lines = all_lines(&mut wuzi(QUICK), format!("START 15\n{}", game("BOARD", QUIET)));
    assert!(lines.len() > 3);
    for line in &lines[1..lines.len() - 1] {
        let words: Vec<&str> = line.split(' ').collect();
        let keys = [0, 1, 3, 5, 7, 9, 11].map(|index| words[index]);
        assert_eq!(keys, ["MESSAGE", "depth", "ev", "n", "n/ms", "tm", "pv"]);
        let (depth, selective) = words[2].split_once('-').unwrap();
        for number in [depth, selective, words[4], words[6], words[8], words[10]] {
            number.parse::<i64>().unwrap();
        }
        assert_eq!(points(&words[12..].concat()).len(), words.len() - 12);
    }
}

#[test]
fn forced_results_are_counted_in_plies() {
    let score = |own, other| {
        let position = format!("{}\nYXNBEST 1", puzzle("YXBOARD", own, other));
        field(&last_line(QUICK, "", &position), "ev").to_owned()
    };
    assert_eq!(score("h8i8j8k8", "a1"), "+M1");
    assert_eq!(score("h8i8j8", "a1"), "+M3");
    assert_eq!(score("a1", "h8i8j8k8"), "-M2");
}

#[test]
fn info_limits_beat_the_flags_and_outlive_start() {
    let board = game("BOARD", QUIET);
    let by_depth = last_line(&format!("{ENDLESS} --depth 1"), "INFO max_depth 3", &board);
    assert!(field(&by_depth, "depth").starts_with("3-"), "{by_depth}");
    let by_nodes = last_line(&format!("{ENDLESS} --nodes 10"), "INFO MAX_NODE 20000", &board);
    assert!((10_000..25_000).contains(&field(&by_nodes, "n").parse().unwrap()), "{by_nodes}");
}

#[test]
fn every_kind_of_time_limit_ends_a_search() {
    for settings in [
        "INFO timeout_turn 0",
        "INFO timeout_turn 30\nINFO timeout_match 0\nINFO thread_num 2\nINFO strength 50",
        "INFO timeout_match 300\nINFO time_increment 10",
        "INFO timeout_match 100000000\nINFO time_left 200",
        "INFO timeout_match 100000000\nINFO time_left -500",
    ] {
        last_line(ENDLESS, settings, &game("BOARD", QUIET));
        let opening = replies(ENDLESS, format!("{settings}\nSTART 15\nSWAP2BOARD\nDONE\n"));
        assert_eq!(opening[1].split(' ').map(xy).count(), 3);
    }
}

#[test]
fn a_forced_move_is_answered_at_once() {
    let block = puzzle("BOARD", "h8", "a1a2a3a4");
    assert_eq!(replies(ENDLESS, format!("START 15\n{block}")), ["OK", "0,4"]);
}

#[test]
fn a_stop_yields_exactly_one_move() {
    for stop in ["STOP", "yxstop\nyxstop"] {
        let mut host = thinking();
        host.ask_move(stop);
        host.send(stop);
        assert_eq!(host.finish(), [""; 0]);
    }
}

#[test]
fn a_stop_reaches_searches_that_have_yet_to_begin() {
    let lines = replies(ENDLESS, "START 15\nTURN 1,1\nTURN 13,13\nSWAP2BOARD DONE\nSTOP\n");
    assert_eq!(lines[1..].iter().map(|line| line.split(' ').map(xy).count()).sum::<usize>(), 5);
}

#[test]
fn neither_an_earlier_stop_nor_the_end_of_input_cuts_a_search_short() {
    let last = last_line(ENDLESS, "INFO max_depth 6\nSTOP", &game("BOARD", QUIET));
    assert!(field(&last, "depth").starts_with("6-"), "{last}");
}

#[test]
fn commands_sent_during_a_search_wait_their_turn() {
    let mut host = thinking();
    host.send(&"YXSHOWFORBID\nINFO evaluate 3,3\n".repeat(2000));
    host.ask_move("INFO rule 1\nRESTART\nSTOP");
    assert!((0..2000).all(|_| host.line() == "FORBID ."));
    assert_eq!(host.line(), "OK");
    assert_eq!(host.status()["rule"], "standard");
}

#[test]
fn no_number_of_waiting_commands_loses_one() {
    let input = format!("START 5\nTURN 0,0\n{}", "YXSHOWFORBID\n".repeat(20_000));
    assert_eq!(replies(QUICK, input).len(), 20_002);
}

#[test]
fn end_answers_what_came_before_it_and_exits() {
    let mut host = thinking();
    host.send(&format!("{}\nYXSHOWFORBID\nEND\nABOUT", game("BOARD", QUIET)));
    xy(&host.searched().1);
    xy(&host.searched().1);
    assert_eq!(host.wait(), ["FORBID ."]);
}

#[test]
fn detail_is_shown_only_on_request() {
    for (code, realtime, blocks) in [(0, 0, 0), (1, 1, 0), (2, 0, 1), (3, 1, 1)] {
        let input =
            format!("INFO show_detail {code}\nSTART 15\n{}", puzzle("BOARD", "a1a2a3a4", ""));
        let lines = all_lines(&mut wuzi(QUICK), input);
        let has = |line: &str| i32::from(lines.iter().any(|it| it == line));
        assert_eq!(has("MESSAGE REALTIME BEST 0,4"), realtime);
        for line in ["INFO PV 0", "INFO EVAL +M1", "INFO BESTLINE 0,4", "INFO PV DONE"] {
            assert_eq!(has(line), blocks, "{line}");
        }
        assert!(is_search_line(&lines[lines.len() - 2]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_under_max_memory() {
    const LIMIT_MB: usize = 29;
    let peak_memory = |max_memory: usize| {
        let mut host = Host::new("--hash-mb 256 --threads 2");
        assert_eq!(host.ask(&format!("INFO max_memory {max_memory}\nSTART 15")), "OK");
        // The table is put to use as the nodes grow, so it takes many to fill it.
        for nodes in [1_500_000, 10_000] {
            host.ask_move(&format!("INFO max_node {nodes}\n{}", game("BOARD", QUIET)));
            assert_eq!(host.ask("RESTART"), "OK");
        }
        host.peak_memory()
    };
    let (capped, free) = (peak_memory(LIMIT_MB << 20), peak_memory(0));
    assert!(capped < LIMIT_MB && free > LIMIT_MB, "{capped} MB with the limit, {free} without");
}
