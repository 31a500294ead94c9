//! The readers of records and lists, given doubtful, damaged and very large files.

mod fuzz;
#[cfg(target_os = "linux")]
mod memory;
mod warnings;

use std::process::Command;

/// A command for each reader, which takes the file `input` and does little else.
const CONVERT: &str = "convert input --to json";
const MATCH: &str = "match ./no-engine ./no-engine --openings input";
const BENCH: &str = "bench input --depth 1 --hash-mb 1";

struct Ran {
    /// There is none after a signal, such as an abort's.
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    launch(crate::binary(), arguments, input.as_ref())
}

/// Runs under a cap on address space, and one on processor time that only a hang would reach.
#[cfg(target_os = "linux")]
fn run_capped(mib: usize, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let script = format!("ulimit -v {} && ulimit -t 60 && exec \"$0\" \"$@\"", mib << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, crate::WUZI]);
    launch(shell, arguments, input.as_ref())
}

fn launch(mut command: Command, arguments: &str, input: &[u8]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input"), input).unwrap();
    let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
