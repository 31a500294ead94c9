//! A conversation in lines with a program that may do anything.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::played::Offence;
use super::process_group::ProcessGroup;
use crate::search::Stop;

/// More output than this, in one line or before one answer, is a flood.
const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_LINES: usize = 20_000;
/// How long a wait can overlook that the match has been stopped.
const STOP_CHECK: Duration = Duration::from_millis(100);
/// How long a program has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);

/// Why there is no answer.
#[derive(Debug)]
pub(super) enum Failure {
    /// The engine loses the game; the text says what it did.
    Forfeit(Offence, String),
    /// The program could not be launched, so no game means anything.
    Launch(io::Error),
    /// The match is ending.
    Stopped,
}

/// A running program. Threads serve its pipes, so nothing that it does can block the caller.
pub(super) struct Process {
    group: ProcessGroup,
    input: Sender<String>,
    /// Each line, with the time when it arrived.
    output: Receiver<(Instant, String)>,
    /// The last line of stderr, once that is closed.
    last_stderr: Receiver<String>,
    stop: Stop,
}

impl Process {
    pub(super) fn spawn(mut command: Command, stop: &Stop) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)?;
        let mut stdin = group.child.stdin.take().expect("stdin is piped");
        let stdout = group.child.stdout.take().expect("stdout is piped");
        let stderr = group.child.stderr.take().expect("stderr is piped");

        let (input, requests) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(256);
        let (complaints, last_stderr) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            lines(stdout).try_for_each(|line| replies.send((Instant::now(), line)))
        })?;
        thread::Builder::new().spawn(move || {
            let last = lines(stderr).filter(|line| !line.trim().is_empty()).last();
            last.map(|line| complaints.send(line))
        })?;
        Ok(Process { group, input, output, last_stderr, stop: stop.clone() })
    }

    /// Sends `request`, and returns what `interpret` makes of the first line that it does not
    /// skip, with the time that this took. Blank lines are always skipped.
    pub(super) fn ask<T>(
        &mut self,
        request: String,
        timeout: Duration,
        mut interpret: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Failure> {
        log::debug!("{} <- {request:?}", self.group.child.id());
        let asked = Instant::now();
        // A closed pipe shows below, as the end of the output or as silence.
        let _ = self.input.send(request);
        let mut skipped = String::new();
        for _ in 0..MAX_LINES {
            let Some((arrived, line)) = self.receive(asked + timeout)? else {
                let silence = format!("no answer within {} ms", timeout.as_millis());
                return Err(Failure::Forfeit(Offence::Timeout, silence + &quote(&skipped)));
            };
            if line.len() > MAX_LINE_BYTES {
                let detail = format!("a line of over {MAX_LINE_BYTES} bytes");
                return Err(Failure::Forfeit(Offence::Flood, detail));
            }
            let line = line.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                log::debug!("{} -> {line:?}", self.group.child.id());
                match interpret(line) {
                    Some(answer) => return Ok((answer, arrived.saturating_duration_since(asked))),
                    None => line.clone_into(&mut skipped),
                }
            }
        }
        Err(Failure::Forfeit(Offence::Flood, format!("{MAX_LINES} lines with no answer")))
    }

    /// Sends `farewell` and the end of input, and kills whatever has not then ended by itself.
    pub(super) fn close(self, farewell: &str) {
        let Process { group, input, output, .. } = self;
        let _ = input.send(farewell.to_owned());
        drop(input);
        let deadline = Instant::now() + GRACE;
        let left = || deadline.checked_duration_since(Instant::now());
        while left().is_some_and(|left| output.recv_timeout(left).is_ok()) {}
        drop(group);
    }

    /// The next line, if it arrives by the deadline.
    fn receive(&mut self, deadline: Instant) -> Result<Option<(Instant, String)>, Failure> {
        while !self.stop.is_raised() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.output.recv_timeout(left.min(STOP_CHECK)) {
                Ok((arrived, line)) => return Ok((arrived <= deadline).then_some((arrived, line))),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash_report()),
            }
        }
        Err(Failure::Stopped)
    }

    fn crash_report(&mut self) -> Failure {
        // Waiting for stderr to close also lets a dying program reach its own exit status.
        let last_stderr = self.last_stderr.recv_timeout(GRACE).unwrap_or_default();
        let status = self.group.kill().map_or_else(|error| error.to_string(), |s| s.to_string());
        Failure::Forfeit(Offence::Crash, format!("it ended with {status}{}", quote(&last_stderr)))
    }
}

/// The start of an engine's line, quoted and safe to print.
pub(super) fn excerpt(line: &str) -> String {
    format!("{:?}", line.chars().take(120).collect::<String>())
}

fn quote(last_line: &str) -> String {
    if last_line.is_empty() { String::new() } else { format!(", after {}", excerpt(last_line)) }
}

/// Lines ended by LF or CR, as Gomocup allows. An overlong one comes in overlong pieces, at once.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        while line.len() <= MAX_LINE_BYTES {
            let ready = match pipe.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) if line.is_empty() => return None,
                Ok([]) | Err(_) => break,
                Ok(ready) => ready,
            };
            let end = ready.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(ready.len());
            line.extend_from_slice(&ready[..length]);
            pipe.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Some(String::from_utf8_lossy(&line).into_owned())
    })
}
