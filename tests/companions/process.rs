//! Runs a companion to its end.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::thread;

pub(crate) const CHESS: &str = env!("CARGO_BIN_EXE_wuzi-chess");
pub(crate) const QUEENS: &str = env!("CARGO_BIN_EXE_wuzi-queens");

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Finished {
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, status: i32, cause: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.stderr.contains(cause), "{cause:?} is not in {:?}", self.stderr);
    }
}

pub(crate) fn run(program: &str, args: &[&str], input: &[u8]) -> Finished {
    finish(Command::new(program).args(args).stdout(Stdio::piped()), input)
}

fn finish(command: &mut Command, input: &[u8]) -> Finished {
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may rightly exit before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[test]
fn a_closed_stdout_ends_either_program_quietly() {
    let runs: [(&str, &[&str]); 4] = [
        (CHESS, &[]),
        (CHESS, &["moves", "queen", "d4", "--board"]),
        (QUEENS, &["50000"]),
        (QUEENS, &["count", "6"]),
    ];
    for (program, args) in runs {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let finished = finish(Command::new(program).args(args).stdout(writer), b"uci\ngo\n");
        assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn arguments_that_are_not_utf8_are_refused() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    for (program, command) in [(CHESS, "moves"), (QUEENS, "check")] {
        let args = [OsStr::new(command), OsStr::from_bytes(b"\xff")];
        finish(Command::new(program).args(args), b"").assert_fails(2, "UTF-8");
    }
}
