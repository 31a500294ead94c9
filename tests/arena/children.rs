//! No engine outlives the runner. A stubborn puppet and its child hold a lock while they live.

use std::fs::File;
use std::process::{Child, Output, Stdio};
use std::time::{Duration, Instant};

use super::hall::{Hall, Run, WEAK, assert_holds, score};

fn eventually(what: &str, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn engines_are_gone(hall: &Hall) -> bool {
    File::open(hall.path("lock")).unwrap().try_lock().is_ok()
}

#[test]
fn an_engine_that_ignores_end_is_killed_with_its_child() {
    let hall = Hall::new();
    hall.write("lock", "");
    assert_eq!(score(&hall.duel("play=row lock=lock", WEAK, "--games 1").json()), [1, 0, 0]);
    eventually("their end", || engines_are_gone(&hall));
}

/// Ends a match with `interrupt` while an engine hangs. The engines must end, and the match resume.
fn interrupted_match(interrupt: impl FnOnce(&mut Child)) -> Output {
    const HANGS_IN_GAME_2: &str = "play=row lock=lock log=a on=7 do=hang";

    let hall = Hall::new();
    hall.write("lock", "");
    let mut command = hall.duel(HANGS_IN_GAME_2, WEAK, "--games 2 --sgf g");
    let mut runner = command.stdout(Stdio::piped()).spawn().unwrap();
    eventually("the hang", || hall.read("a").contains("HANG") && !hall.read("g").is_empty());
    assert!(!engines_are_gone(&hall));
    let mut resume = hall.duel(HANGS_IN_GAME_2, WEAK, "--games 2 --sgf g --resume");
    assert_holds(&resume.refusal(), "is being written by another match");

    interrupt(&mut runner);
    let output = runner.wait_with_output().unwrap();
    eventually("their end", || engines_are_gone(&hall));
    assert_eq!(score(&resume.json()), [2, 0, 0]);
    output
}

#[test]
fn a_kill_ends_the_engines_and_the_match_can_be_resumed() {
    assert!(!interrupted_match(|runner| runner.kill().unwrap()).status.success());
}

#[cfg(unix)]
#[test]
fn a_signal_does_too_and_the_score_so_far_is_printed() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let output = interrupted_match(|it| kill_process(Pid::from_child(it), signal).unwrap());
        assert_eq!(output.status.code(), Some(130));
        assert_holds(&String::from_utf8_lossy(&output.stdout), "A won 1, drew 0, lost 0");
    }
}

#[cfg(unix)]
#[test]
fn games_are_kept_with_no_file_named_and_it_says_where() {
    use rustix::process::{Pid, Signal, kill_process};

    let hall = Hall::new();
    hall.write("wuzi-match-1.jsonl", "precious");
    let engine = "play=row log=a on=7 do=hang";
    let mut command = hall.duel(engine, WEAK, "--games 2");
    let runner = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let is_kept = || !hall.read("wuzi-match-2.jsonl").is_empty();
    eventually("the hang", || hall.read("a").contains("HANG") && is_kept());
    kill_process(Pid::from_child(&runner), Signal::TERM).unwrap();
    let advice = "--results wuzi-match-2.jsonl --resume";
    assert_holds(&String::from_utf8_lossy(&runner.wait_with_output().unwrap().stderr), advice);
    assert_eq!(score(&hall.duel(engine, WEAK, &format!("--games 2 {advice}")).json()), [2, 0, 0]);
    assert_eq!(hall.read("wuzi-match-1.jsonl"), "precious");

    hall.wuzi("tournament ./absent ./absent --empty-board").refusal();
    assert!(!hall.path("wuzi-tournament-1.jsonl").exists());
}

#[cfg(unix)]
#[test]
fn a_match_under_nohup_outlives_a_hang_up_and_still_reports_when_it_is_ended() {
    use rustix::process::{Pid, Signal, kill_process};

    use super::hall::puppet;
    use crate::WUZI;

    let hall = Hall::new();
    let mut nohup = std::process::Command::new("nohup");
    nohup.arg(WUZI).args("match --games 2 --empty-board --margin-ms 60000".split(' '));
    nohup.args([puppet("play=row log=a on=1 do=sleep:500"), puppet("log=b on=6 do=hang")]);
    let runner = nohup.current_dir(hall.path("")).stdout(Stdio::piped()).spawn().unwrap();
    eventually("the first request", || hall.read("a").contains("BEGIN"));
    kill_process(Pid::from_child(&runner), Signal::HUP).unwrap();
    let is_kept = || !hall.read("wuzi-match-1.jsonl").is_empty();
    eventually("the second game", || hall.read("b").contains("HANG") && is_kept());
    kill_process(Pid::from_child(&runner), Signal::TERM).unwrap();
    assert_holds(&String::from_utf8_lossy(&runner.wait_with_output().unwrap().stdout), "A won 1");
}
