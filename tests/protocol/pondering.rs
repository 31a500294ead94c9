//! Thinking on the opponent's time, as the kernel's account of the process shows it.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use super::host::{Host, QUICK, field, game, puzzle, row_col, wuzi};

/// A position that no search settles.
const QUIET: &str = "b2n14";

/// The fields of a `stat` file that follow the program's name.
fn stat(path: &str) -> Option<Vec<String>> {
    let text = fs::read_to_string(format!("{path}/stat")).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect())
}

/// The processor time used, in hundredths of a second.
fn ticks(host: &Host) -> u64 {
    let fields = stat(&format!("/proc/{}", host.child.id())).unwrap();
    fields[11..13].iter().map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let mut looks = (0..6000).inspect(|_| sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| holds()), "it never happened");
}

#[track_caller]
fn assert_ponders(host: &Host) {
    let before = ticks(host);
    wait_until(|| ticks(host) > before + 20);
}

#[track_caller]
fn assert_rests(host: &Host) {
    let mut calm_looks = 0;
    wait_until(|| {
        let mut threads = fs::read_dir(format!("/proc/{}/task", host.child.id())).unwrap();
        let all_sleep = threads.all(|thread| {
            stat(thread.unwrap().path().to_str().unwrap()).is_some_and(|fields| fields[0] == "S")
        });
        calm_looks = if all_sleep { calm_looks + 1 } else { 0 };
        calm_looks == 5
    });
}

/// A Gomocup engine that has just moved.
fn after_a_move(flags: &str, settings: &str) -> Host {
    let mut host = Host::new(&format!("{QUICK} {flags}"));
    assert_eq!(host.ask(&format!("{settings}\nSTART 15")), "OK");
    host.ask_move(&game("BOARD", QUIET));
    host
}

#[test]
fn it_is_off_unless_asked_for_at_full_strength() {
    assert_rests(&after_a_move("", ""));
    assert_rests(&after_a_move("--ponder", "INFO pondering 0"));
    assert_rests(&after_a_move("--ponder --level 9", ""));
    let mut baseline = Host::new(QUICK);
    row_col(&baseline.ask("b2"));
    assert_rests(&baseline);
}

#[test]
fn any_line_ends_it_and_the_game_is_as_it_was() {
    for line in ["INFO time_left 90000", "INFO unheard_of 1", "STOP", "YXBLOCK"] {
        let mut host = after_a_move("", "INFO pondering 1");
        assert_ponders(&host);
        host.send(line);
        assert_rests(&host);
        if line == "YXBLOCK" {
            host.send("DONE");
        }
        assert_eq!(host.status()["moves"].as_array().unwrap().len(), 3);
        assert_eq!(host.finish(), [""; 0]);
    }
}

#[test]
fn what_yixin_board_sends_after_each_move_does_not_end_it() {
    let mut host = Host::new(&format!("{QUICK} --ponder"));
    host.send("yxshowinfo\nstart 15");
    while host.line() != "OK" {}
    host.ask_move(&(game("board", QUIET) + "\nyxquerydatabaseallt\n1,1\ndone"));
    assert_ponders(&host);
    let routine = "yxblockreset\nyxblockpathreset\nyxshowforbid\nyxquerydatabaseallt\n1,1\ndone";
    assert_eq!(host.ask(routine), "FORBID .");
    assert_ponders(&host);
    assert_eq!(host.ask("yxstop\nyxshowforbid"), "FORBID .");
    assert_rests(&host);
}

#[test]
fn end_and_the_end_of_input_end_it_in_silence() {
    let [mut ended, closed] = ["--ponder --threads 2", "--ponder"].map(|it| after_a_move(it, ""));
    assert_ponders(&ended);
    ended.send("END");
    assert_eq!(ended.wait(), [""; 0]);
    assert_ponders(&closed);
    assert_eq!(closed.finish(), [""; 0]);
}

#[test]
fn the_baseline_protocol_ponders_after_each_move() {
    let mut host = Host::spawn(wuzi(QUICK).env("WUZI_PONDER", "1"));
    row_col(&host.ask("b2"));
    assert_ponders(&host);
    assert!(host.ask("b2").contains("occupied"));
    assert_rests(&host);
    assert_eq!(host.ask("1"), "wuzi");
    row_col(&host.ask("n14"));
    assert_ponders(&host);
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn the_next_search_profits_from_it() {
    let nodes = |ponders: bool| {
        // A shallow search is so small that chance outweighs what the table saves.
        let mut host = Host::new(&format!("--depth 12 --seed 1 --ponder={ponders}"));
        assert_eq!(host.ask("START 15"), "OK");
        // The block makes a four, so the reply is forced too.
        assert_eq!(host.ask(&puzzle("BOARD", "b5c5d5", "a1a2a3a4")), "0,4");
        if ponders {
            assert_ponders(&host);
        }
        host.send("TURN e5");
        field(host.searched().0.last().unwrap(), "n").parse::<u64>().unwrap()
    };
    let (warm, cold) = (nodes(true), nodes(false));
    assert!(warm < cold, "{warm} nodes after pondering, {cold} without");
}

#[test]
fn it_stays_under_max_memory() {
    const LIMIT_MB: usize = 29;
    let settings = format!("INFO hash_size 262144\nINFO max_memory {}", LIMIT_MB << 20);
    let host = after_a_move("--ponder", &settings);
    wait_until(|| ticks(&host) > 150);
    assert!(host.peak_memory() < LIMIT_MB, "{} MB", host.peak_memory());
}
