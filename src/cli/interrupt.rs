//! Ctrl-C as a request to stop and report.

use std::process::{self, ExitCode};
use std::time::{Duration, Instant};

use super::tell;
use crate::search::Stop;

/// What shells report for a program ended by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
/// A signal this long after the first ends the process. Sooner, it may be the same one sent twice.
const GRACE: Duration = Duration::from_secs(2);

/// A signal that Ctrl-C, SIGTERM and SIGHUP raise. Call it once, when the input has been read,
/// and before any thread is started.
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
    // The first try fails if any of the signals is being ignored.
    if ctrlc::try_set_handler(handler()).is_err() {
        #[cfg(unix)]
        respect_nohup();
        let _ = ctrlc::set_handler(handler());
    }
    stop
}

/// The handler takes all three signals, so a SIGHUP that was ignored is blocked instead.
#[cfg(unix)]
fn respect_nohup() {
    use nix::sys::signal::{SigSet, Signal};

    // A child inherits the signals that are ignored, and is the only safe way to ask.
    let probe = process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    if probe.is_ok_and(|end| end.success()) {
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

/// Says what an interruption has left, and gives the exit status for it.
pub(super) fn interrupted(what_is_left: &str) -> ExitCode {
    tell(format_args!("interrupted; {what_is_left}"));
    ExitCode::from(INTERRUPTED)
}
