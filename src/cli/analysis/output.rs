//! What the commands' reports have in common.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::cli::is_closed_pipe;
pub(super) use crate::study::review::notes::percent;

/// Prints a line for programs if `json` is set, and otherwise the text for people.
pub(super) fn report(json: bool, entry: &impl Serialize, text: &str) -> anyhow::Result<()> {
    let line = if json { &serde_json::to_string(entry)? } else { text };
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Forgives a reader that has gone away, so that the exit status still tells how the work went.
pub(super) fn unless_unread(printed: anyhow::Result<()>) -> anyhow::Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// A line of progress on stderr, which shows only at a terminal and is wiped when dropped.
pub(super) fn progress() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Text from a file must not be able to steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
