//! Ctrl-C as a request to stop and report.

use std::process::{self, Command, ExitCode};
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
    // The first try fails if any of the signals is being ignored, as Ctrl-C is in a script's
    // background job. The handler takes all three, so under `nohup` there is none.
    if ctrlc::try_set_handler(handler()).is_err() && !ignores_hang_ups() {
        let _ = ctrlc::set_handler(handler());
    }
    stop
}

/// A child inherits the signals that are ignored, and is the only safe way to ask.
fn ignores_hang_ups() -> bool {
    Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status().is_ok_and(|end| end.success())
}

/// Says what an interruption has left, and gives the exit status for it.
pub(super) fn interrupted(what_is_left: &str) -> ExitCode {
    tell(format_args!("interrupted; {what_is_left}"));
    ExitCode::from(INTERRUPTED)
}
