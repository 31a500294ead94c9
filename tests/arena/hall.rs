//! A scratch folder in which to hold matches.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;

/// A puppet's arguments for beating `WEAK` with either colour.
pub const STRONG: &str = "play=row";
pub const WEAK: &str = "";

static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("arena puppet{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/arena/puppet.rs");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(
        rustc.arg("--edition=2024").arg(source).arg("-o").arg(&program).status().unwrap().success()
    );
    program
});

/// The command of a puppet. Arguments that begin with `baseline:` choose that protocol.
pub fn puppet(arguments: &str) -> String {
    let (prefix, arguments) =
        arguments.split_at(if arguments.starts_with("baseline:") { 9 } else { 0 });
    format!("{prefix}\"{}\" {arguments}", PUPPET.display())
}

pub struct Hall(tempfile::TempDir);

impl Hall {
    pub fn new() -> Hall {
        Hall(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn wuzi(&self, arguments: &str) -> Command {
        let mut command = crate::binary();
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// A match between two puppets, whose scripts need the empty board if they get no openings.
    pub fn duel(&self, a: &str, b: &str, flags: &str) -> Command {
        let mut command = self.wuzi(&format!("match {flags}"));
        if !flags.contains("--margin-ms") {
            command.arg("--margin-ms=60000");
        }
        if !flags.contains("--openings") {
            command.arg("--empty-board");
        }
        command.args([puppet(a), puppet(b)]);
        command
    }

    /// The games of a results file, in order of number.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        let mut games: Vec<Value> = self.read(name).lines().skip(1).map(parse).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

pub trait Run {
    /// The output of a command that must succeed.
    fn text(&mut self) -> String;

    /// The message of a command that must fail.
    fn refusal(&mut self) -> String;

    fn json(&mut self) -> Value;
}

impl Run for Command {
    fn text(&mut self) -> String {
        let Output { status, stdout, stderr } = self.output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn refusal(&mut self) -> String {
        let Output { status, stderr, .. } = self.output().unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "{status}");
        String::from_utf8(stderr).unwrap()
    }

    fn json(&mut self) -> Value {
        serde_json::from_str(self.arg("--json").text().lines().last().unwrap()).unwrap()
    }
}

/// A's wins, draws and losses.
pub fn score(result: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|key| result[key].as_u64().unwrap())
}

#[track_caller]
pub fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
