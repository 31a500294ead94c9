//! Progress on long work.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr, which is drawn only at a terminal.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {msg}");
    ProgressBar::new(length as u64).with_style(style.expect("the template is valid"))
}
