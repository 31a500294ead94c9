//! The commands under signals, kills, full disks, caps on memory, and damaged input.

mod book;
mod fuzz;
mod interrupts;
mod limits;
mod writing;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Black wins by threes and fours.
const BLACK_WINS: &str = "h8a1i8a15j9o1j10o15";
/// A position that no search settles.
const QUIET: &str = "b2n14";
const PROOF: &str = include_str!("../data/proof-v1.json");
const RESULTS: &str = include_str!("../data/match-v1.jsonl");

/// A scratch folder to run commands in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Finished {
    /// None after a signal.
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `wuzi` with these shell words, after the shell commands in `setup`, such as a `ulimit`.
    fn wuzi(&self, setup: &str, words: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(format!("set -e\n{setup}\nexec \"$0\" {words}"));
        shell.arg(crate::WUZI).current_dir(&self.0).env_clear();
        shell.env("WUZI_WEIGHTS", crate::QUICK_WEIGHTS);
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    fn run(&self, setup: &str, words: &str) -> Finished {
        self.wuzi(setup, words).output().unwrap().into()
    }

    /// Runs it with so many MB of address space, and half a minute of processor time.
    fn run_capped(&self, megabytes: usize, words: &str) -> Finished {
        self.run(&format!("ulimit -v {}; ulimit -t 30", megabytes << 10), words)
    }
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Finished {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Finished { status: output.status.code(), stdout, stderr }
    }
}

impl Finished {
    /// Checks the exit status, and that stdout or stderr holds `text`.
    #[track_caller]
    fn expect(self, status: i32, text: &str) -> Finished {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(self.status == Some(status) && said, "{self:?}");
        self
    }
}
