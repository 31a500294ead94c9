//! A scripted engine for both protocols. The tests compile this file as a program of its own.
//!
//! Its arguments are `key=value`:
//! - `play=row` fills the board from the top left, which makes a five if nobody is in the way.
//!   Otherwise it scatters stones from the bottom right.
//! - `on=N do=FAULT` misbehaves at its Nth move request, counted over all games; 0 is the launch.
//! - `deaf=N` drops the N lines that follow each of its moves.
//! - `log=FILE` gets a line `LAUNCH`, and every line received.
//! - `lock=FILE` is locked by it and by a child of its own, for as long as either lives.

use std::fs::File;
use std::io::{Write, stdin, stdout};
use std::process::{Command, exit};
use std::thread::sleep;
use std::time::Duration;

const SIZE: i32 = 15;

fn setting(key: &str) -> Option<String> {
    std::env::args().find_map(|arg| Some(arg.strip_prefix(key)?.strip_prefix('=')?.to_owned()))
}

fn log(line: &str) {
    if let Some(path) = setting("log") {
        let mut file = File::options().append(true).create(true).open(path).unwrap();
        file.write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}

fn say(line: &str) {
    print!("{line}{}", if setting("ending").is_some() { "\r" } else { "\n" });
    stdout().flush().unwrap();
}

#[derive(Default)]
struct Puppet {
    baseline: bool,
    stones: Vec<(i32, i32)>,
    requests: usize,
    lines_to_drop: usize,
}

impl Puppet {
    /// Returns whether the fault stands in for a move.
    fn misbehave(&self) -> bool {
        let due = setting("on").is_some_and(|on| on.parse() == Ok(self.requests));
        let Some(fault) = setting("do").filter(|_| due) else { return false };
        match fault.split_once(':').unwrap_or((&fault, "")) {
            ("crash", _) => {
                eprintln!("out of cheese");
                exit(3)
            }
            ("hang", _) => {
                log("HANG");
                sleep(Duration::from_secs(120));
            }
            ("flood", text) => loop {
                print!("{}", text.replace('/', "\n").repeat(1000));
            },
            ("say", line) => say(line),
            ("sleep", ms) => {
                sleep(Duration::from_millis(ms.parse().unwrap()));
                return false;
            }
            ("chatter", _) => {
                eprint!("{}", "thinking\n".repeat(100_000));
                stdout().write_all(b"MESSAGE 1,1\n\nDEBUG \xff\xfe\nUNKNOWN key\n").unwrap();
                return false;
            }
            _ => panic!("unknown fault {fault}"),
        }
        true
    }

    fn answer(&mut self) {
        self.requests += 1;
        if self.misbehave() {
            return;
        }
        let mut points: Vec<_> = (0..SIZE * SIZE).map(|at| (at % SIZE, at / SIZE)).collect();
        if setting("play").is_none() {
            points.reverse();
            points.retain(|(x, y)| x % 2 == 0 && y % 2 == 0);
        }
        let (x, y) = points.into_iter().find(|point| !self.stones.contains(point)).unwrap();
        self.stones.push((x, y));
        self.lines_to_drop = setting("deaf").map_or(0, |lines| lines.parse().unwrap());
        say(&if self.baseline { format!("{y} {x}") } else { format!("{x},{y}") });
    }

    fn hear(&mut self, line: &str) {
        let words: Vec<_> = line.split([' ', ',']).collect();
        let point = |x: &str, y: &str| (x.parse().unwrap(), y.parse().unwrap());
        match words[..] {
            _ if self.lines_to_drop > 0 => self.lines_to_drop -= 1,
            ["0" | "1"] => {
                self.baseline = true;
                log(&format!("TIME {}", std::env::var("WUZI_TIME_MS").unwrap()));
                say("puppet");
            }
            ["ABOUT"] => say(&setting("about").unwrap_or("name=\"puppet\"".to_owned())),
            ["START", _] if setting("once").is_some() && self.requests > 0 => exit(0),
            ["START", "15"] => {
                self.stones.clear();
                say("OK");
            }
            ["START", _] => say("ERROR only 15"),
            ["INFO", ..] | ["BOARD"] => {}
            ["END"] if setting("lock").is_none() => exit(0),
            ["END"] => sleep(Duration::from_secs(120)),
            ["BEGIN" | "DONE"] | ["-1", "-1"] => self.answer(),
            ["TURN", x, y] | [y, x] => {
                self.stones.push(point(x, y));
                self.answer();
            }
            [x, y, _] => self.stones.push(point(x, y)),
            _ => panic!("unknown command {line}"),
        }
    }
}

#[allow(dead_code, reason = "the tests hold this module only to have it formatted and linted")]
#[allow(clippy::zombie_processes, reason = "the runner has to end the child")]
fn main() {
    let lock = setting("lock").map(|path| File::open(path).unwrap());
    if let Some(file) = &lock {
        file.lock_shared().unwrap();
        if setting("on").is_none_or(|on| on != "0") {
            let lock = format!("lock={}", setting("lock").unwrap());
            let program = std::env::current_exe().unwrap();
            let mut child = Command::new(program);
            child.args([&lock, "on=0", "do=hang"]).stdout(file.try_clone().unwrap());
            child.stderr(std::process::Stdio::null()).spawn().unwrap();
        }
    }
    log("LAUNCH");
    let mut puppet = Puppet::default();
    puppet.misbehave();
    for line in stdin().lines().map(Result::unwrap) {
        log(&line);
        puppet.hear(&line);
    }
}
