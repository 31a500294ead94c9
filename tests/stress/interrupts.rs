//! Ctrl-C gives what is known so far, finishes the files, and exits with 130.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// With this the test fails, rather than hangs, if the signal is ignored.
const CAP: &str = "ulimit -t 60";

/// Sends the signal when the child has worked for `ticks` hundredths of a second.
fn signal_after(mut child: Child, ticks: u64, signal: Signal) -> Finished {
    let stat = format!("/proc/{}/stat", child.id());
    let worked = || fs::read_to_string(&stat).unwrap().split(' ').nth(13).unwrap().parse::<u64>();
    while worked().unwrap() < ticks {
        assert_eq!(child.try_wait().unwrap(), None, "it ended by itself");
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), signal).unwrap();
    Finished::from(child.wait_with_output().unwrap()).expect(130, "interrupted")
}

#[test]
fn analyze_prints_the_moves_so_far() {
    let folder = Folder::new();
    for signal in [Signal::INT, Signal::TERM] {
        let child = folder.wuzi(CAP, &format!("analyze {QUIET} --depth 99 --json")).spawn();
        let finished = signal_after(child.unwrap(), 50, signal);
        assert_eq!(finished.stdout.matches("\"win_rate\"").count(), 3);
    }
}

#[test]
fn review_prints_and_saves_the_moves_so_far() {
    let folder = Folder::new();
    folder.write("out", "old");
    // Only the position of the last move is decided, so only its search ends.
    let game = "'(;AB[aa][ba][ca][oo]AW[ao][oa][hh]PL[B];B[da];W[ea];B[ah];W[hi];B[ag];W[hj];B[gn];\
                W[hk];B[hl];W[hg])'";
    let child = folder.wuzi(CAP, &format!("review {game} --depth 99 --json --sgf out")).spawn();
    let finished = signal_after(child.unwrap(), 80, Signal::INT);
    let reviewed = finished.stdout.lines().count();
    assert!((1..10).contains(&reviewed), "{finished:?}");
    assert!(finished.stdout.lines().last().unwrap().starts_with("{\"number\":10,"));
    let saved = folder.read("out");
    assert_eq!(saved.matches("win rate").count(), reviewed);
    assert!(saved.contains("W[hg]C[black's win rate 0.0%"), "{saved}");
}

#[test]
fn review_all_saves_the_unfinished_games_as_they_were() {
    let folder = Folder::new();
    // More games than are ever in hand at once.
    let rest = "(;C[mine];B[bb](;W[nn]C[quiet])(;W[mm]))".repeat(40);
    folder.write("in", format!("(;AB[aa][ba][ca][da]AW[ao][oa][hh]PL[B];B[ea]){rest}"));
    folder.write("rest", rest);
    let words = "review in --all --depth 99 --concurrency 1 --hash-mb 1 --sgf out";
    let finished = signal_after(folder.wuzi(CAP, words).spawn().unwrap(), 50, Signal::INT);
    assert!(finished.stderr.contains("games reviewed to the end: 1"), "{finished:?}");
    let (saved, rest) = (folder.read("out"), folder.run("", "convert rest --to sgf").expect(0, ""));
    assert!(saved.strip_suffix(&rest.stdout).expect(&saved).contains("B[ea]C[black's win rate"));
}

#[test]
fn solve_keeps_the_proofs_so_far() {
    let folder = Folder::new();
    folder.write("in", format!("{BLACK_WINS}\n{QUIET}\n{BLACK_WINS}\n"));
    let mut child = folder.wuzi(CAP, "solve in --time-ms 99999999 --proof out").spawn().unwrap();
    let mut first = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
    let finished = signal_after(child, 60, Signal::INT);
    assert!(first.starts_with("win") && finished.stdout.starts_with("unknown"), "{finished:?}");
    assert_eq!(finished.stdout.lines().count(), 1);
    assert_eq!(folder.run("", "verify out").expect(0, "valid").stdout.lines().count(), 1);
}
