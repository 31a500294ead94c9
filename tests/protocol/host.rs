//! A host for the tests: it runs the binary, and never waits for ever.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use wuzi::Point;

const PATIENCE: Duration = Duration::from_secs(60);

/// Flags for searches that are over in a moment, and the same every time.
pub const QUICK: &str = "--nodes 3000 --hash-mb 1 --seed 1";
/// Flags for searches that only a stop will end.
pub const ENDLESS: &str = "--time-ms 100000000 --hash-mb 1";

/// The binary with these flags, and fixed weights.
pub fn wuzi(flags: &str) -> Command {
    let mut command = crate::binary();
    command.env("WUZI_WEIGHTS", crate::QUICK_WEIGHTS);
    command.args(flags.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The replies to `input` and then the end of input.
pub fn replies(flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let mut lines = all_lines(&mut wuzi(flags), input);
    lines.retain(|line| !is_search_line(line));
    lines
}

/// As [`replies`], with the search lines too.
pub fn all_lines(command: &mut Command, input: impl AsRef<[u8]>) -> Vec<String> {
    let mut host = Host::spawn(command);
    host.write(input);
    host.finish()
}

pub fn is_search_line(line: &str) -> bool {
    line.starts_with("MESSAGE depth ")
}

pub struct Host {
    pub child: Child,
    lines: Receiver<String>,
}

impl Host {
    pub fn new(flags: &str) -> Host {
        Host::spawn(&mut wuzi(flags))
    }

    /// Whether no line comes for so long.
    pub fn is_silent_for(&self, time: Duration) -> bool {
        self.lines.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }

    /// A quick engine that has answered `START size`.
    pub fn started(size: usize, rule: u8) -> Host {
        let mut host = Host::new(QUICK);
        assert_eq!(host.ask(&format!("START {size}\nINFO rule {rule}")), "OK");
        host
    }

    pub fn spawn(command: &mut Command) -> Host {
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Host { child, lines }
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        // An engine that has met END may be gone; the missing replies tell of any other cause.
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).ok();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n"));
    }

    /// The next line; none once the engine has closed its output.
    fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    pub fn line(&mut self) -> String {
        self.next_line().expect("the engine ended without a reply")
    }

    /// The search lines, and the line that follows them.
    pub fn searched(&mut self) -> (Vec<String>, String) {
        let mut search_lines = Vec::new();
        loop {
            match self.line() {
                line if is_search_line(&line) => search_lines.push(line),
                reply => return (search_lines, reply),
            }
        }
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.searched().1
    }

    /// Asks for a Gomocup move.
    pub fn ask_move(&mut self, lines: &str) -> Point {
        xy(&self.ask(lines))
    }

    pub fn status(&mut self) -> Value {
        serde_json::from_str(&self.ask("STATUS")).unwrap()
    }

    /// The remaining lines of an engine that ends by itself, which must be with success and with
    /// nothing on stderr.
    pub fn wait(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        assert_eq!(stderr, "");
        assert!(self.child.wait().unwrap().success());
        lines
    }

    /// As [`Host::wait`], after the end of input.
    pub fn finish(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.wait()
    }

    /// The most memory that the engine has held, in MB.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() / 1024
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn two_numbers(text: &str, separator: char) -> (u8, u8) {
    let numbers = text.split_once(separator).and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    numbers.unwrap_or_else(|| panic!("{text:?} is not a move"))
}

/// A Gomocup move, read strictly.
pub fn xy(text: &str) -> Point {
    let (x, y) = two_numbers(text, ',');
    Point::new(x, y)
}

/// A baseline move, read strictly.
pub fn row_col(text: &str) -> Point {
    let (y, x) = two_numbers(text, ' ');
    Point::new(x, y)
}

/// The points of a string such as `h8i9`.
pub fn points(pos: &str) -> Vec<Point> {
    let starts: Vec<_> = pos.match_indices(char::is_alphabetic).map(|(start, _)| start).collect();
    let ends = starts.iter().skip(1).copied().chain([pos.len()]);
    starts.iter().zip(ends).map(|(&start, end)| pos[start..end].parse().unwrap()).collect()
}

/// The points in a list from STATUS.
pub fn listed(list: &Value) -> Vec<Point> {
    let pairs: Vec<(u8, u8)> = serde_json::from_value(list.clone()).unwrap();
    pairs.into_iter().map(|(x, y)| Point::new(x, y)).collect()
}

/// A command with a list of marked stones.
pub fn stone_list(command: &str, stones: impl IntoIterator<Item = (Point, usize)>) -> String {
    let entry = |(point, mark): (Point, usize)| format!("{},{},{mark}\n", point.x(), point.y());
    format!("{command}\n{}DONE", stones.into_iter().map(entry).collect::<String>())
}

/// BOARD or YXBOARD for a played game, with the side to move marked 1.
pub fn game(command: &str, pos: &str) -> String {
    let moves = points(pos);
    let mark = |index: usize| 1 + (moves.len() - index) % 2;
    stone_list(command, moves.iter().enumerate().map(|(index, &point)| (point, mark(index))))
}

/// BOARD or YXBOARD with the stones marked 1, which are Black's, and then those marked 2.
pub fn puzzle(command: &str, own: &str, other: &str) -> String {
    let marked = |pos, mark| points(pos).into_iter().map(move |point| (point, mark));
    stone_list(command, marked(own, 1).chain(marked(other, 2)))
}

/// The word that follows `key` in a search line.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let value = line.split(' ').skip_while(|&word| word != key).nth(1);
    value.unwrap_or_else(|| panic!("{line:?} has no {key}"))
}

#[track_caller]
pub fn assert_error(reply: &str, cause: &str) {
    assert!(reply.starts_with("ERROR ") && reply.contains(cause), "{reply:?} lacks {cause:?}");
}
