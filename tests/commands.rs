//! The tests that run the binaries. They are one program, so that it is linked only once.

mod analysis;
mod arena;
mod companions;
mod json;
mod properties;
mod protocol;
mod records;
#[cfg(target_os = "linux")]
mod stress;
mod training;

use std::process::Command;

const WUZI: &str = env!("CARGO_BIN_EXE_wuzi");
/// Weights that do not change with the built-in ones. These search five times as fast.
const QUICK_WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/patterns-v1.weights");
/// And these are for tests that need good judgement.
const STRONG_WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v4.weights");

/// The binary, with none of the tester's own settings.
fn binary() -> Command {
    let mut command = Command::new(WUZI);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("WUZI_") || name == "RUST_LOG" {
            command.env_remove(name);
        }
    }
    command
}
