//! How the progress of training is shown.

use std::io::{self, Write};

use indicatif::ProgressBar;

use crate::cli::progress::progress_bar;
use crate::train::Progress;

const BAR_STEPS: usize = 100;

pub(super) struct Reporter {
    bar: ProgressBar,
    /// Notes go to stderr, since the command has results to print.
    has_results: bool,
}

impl Reporter {
    pub(super) fn of_notes() -> Reporter {
        Reporter { bar: progress_bar(BAR_STEPS), has_results: false }
    }

    pub(super) fn of_results() -> Reporter {
        Reporter { bar: progress_bar(BAR_STEPS), has_results: true }
    }

    /// A closed pipe is no reason to abandon the work.
    pub(super) fn show(&self, progress: Progress) {
        let _ = match progress {
            Progress::Share(share) => {
                return self.bar.set_position((share * BAR_STEPS as f64) as u64);
            }
            Progress::Warning(text) => self.bar.suspend(|| writeln!(io::stderr(), "wuzi: {text}")),
            Progress::Note(text) if self.has_results => {
                self.bar.reset();
                self.bar.suspend(|| writeln!(io::stderr(), "{text}"))
            }
            Progress::Note(text) | Progress::Result(text) => {
                self.bar.suspend(|| writeln!(io::stdout(), "{text}"))
            }
        };
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
