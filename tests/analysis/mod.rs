//! The commands that read, review and solve games, run as a user would.

mod collections;
mod files;
mod openings;
mod puzzles;
mod records;
mod review;
mod review_again;
mod review_all;
mod shared_data;
mod solve;
mod trees;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use serde_json::Value;

/// Black wins by threes and fours.
const BLACK_WINS: &str = "h8a1i8a15j9o1j10o15";

fn run(args: &[&str], stdin: &str) -> Output {
    let mut child = crate::binary()
        .env("WUZI_WEIGHTS", crate::STRONG_WEIGHTS)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// The output of a command that must succeed.
fn printed(args: &[&str]) -> String {
    let output = run(args, "");
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The message of a command that must fail.
fn refusal(args: &[&str]) -> String {
    let output = run(args, "");
    assert_eq!(output.status.code(), Some(1), "{args:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn sample(name: &str) -> String {
    in_checkout("tests/data").join(name).to_str().unwrap().to_owned()
}

/// A folder that is removed when it is dropped.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn file(&self, name: &str, content: &str) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}
