//! Ctrl-C as a request to stop and report.

use std::fs::File;
use std::process::{self, ExitCode};
use std::time::{Duration, Instant};

use super::tell;
use crate::search::Stop;

/// What shells report for a program ended by Ctrl-C.
const INTERRUPTED: u8 = 130;
/// A signal this long after the first ends the process. Sooner, it may be the same one sent twice.
const GRACE: Duration = Duration::from_secs(2);

/// A signal that Ctrl-C, SIGTERM and SIGHUP raise. Call it once, when the input has been read.
pub(super) fn catch() -> Stop {
    let stop = Stop::default();
    let handler = || {
        let (stop, mut first) = (stop.clone(), None);
        move || {
            if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
                process::exit(INTERRUPTED.into());
            }
            stop.raise();
        }
    };
    // The first try fails if a signal is being ignored, as under `nohup`. That is respected
    // wherever there is a terminal to hang up. Without a handler, a signal ends the process.
    if ctrlc::try_set_handler(handler()).is_err() && File::open("/dev/tty").is_err() {
        let _ = ctrlc::set_handler(handler());
    }
    stop
}

/// Says what an interruption has left, and gives the exit status for it.
pub(super) fn interrupted(what_is_left: &str) -> ExitCode {
    tell(format_args!("interrupted; {what_is_left}"));
    ExitCode::from(INTERRUPTED)
}
