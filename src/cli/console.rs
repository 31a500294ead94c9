//! The terminal and the files of a person who plays by hand.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::interrupt::INTERRUPTED;
use crate::search::Stop;
use crate::terminal::Console;
use crate::{output, record};

/// More than the protocol takes, so that it refuses a line that was cut here.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Terminal {
    editor: Option<DefaultEditor>,
    work: Work,
}

/// What stops the command that is being carried out, if one is.
#[derive(Clone, Default)]
struct Work(Arc<Mutex<Option<Stop>>>);

impl Work {
    fn stop(&self) -> MutexGuard<'_, Option<Stop>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Console for Terminal {
    fn print_line(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stderr(), "{text}")
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Vec<u8>> {
        *self.work.stop() = None;
        let Some(editor) = &mut self.editor else { return read_unedited(prompt) };
        let notice = match editor.readline(prompt) {
            Ok(line) => return Ok((line + "\n").into_bytes()),
            Err(ReadlineError::Eof) => return Ok(Vec::new()),
            Err(ReadlineError::Interrupted) => "Type quit to leave.",
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                "The line is not valid UTF-8."
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        self.print_line(notice).map(|()| b"\n".to_vec())
    }

    fn begin_editing(&mut self, first: &str) {
        let work = self.work.clone();
        // Without a handler, a signal ends the process.
        let _ = ctrlc::try_set_handler(move || match &*work.stop() {
            Some(stop) => stop.raise(),
            None => process::exit(INTERRUPTED.into()),
        });
        // The editor draws on stdout, which must carry only replies if a program may read it.
        if !io::stdout().is_terminal() {
            return;
        }
        // A bracketed paste would make one line of several moves.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        self.editor = DefaultEditor::with_config(config).ok();
        if let Some(editor) = &mut self.editor {
            let _ = editor.add_history_entry(first);
        }
    }

    fn interruption(&mut self) -> Stop {
        self.work.stop().insert(Stop::default()).clone()
    }

    fn has_file(&self, name: &str) -> bool {
        path(name).exists()
    }

    fn read_file(&self, name: &str) -> Result<record::Reader, String> {
        let path = path(name);
        refuse_special(&path, "read")?;
        record::read_file(&path).map_err(|error| format!("{error:#}"))
    }

    fn write_file(&self, name: &str, text: &str) -> Result<(), String> {
        let path = path(name);
        refuse_special(&path, "write")?;
        output::replace(&path, text.as_bytes()).map_err(|error| format!("{error:#}"))
    }
}

fn read_unedited(prompt: &str) -> io::Result<Vec<u8>> {
    write!(io::stderr(), "{prompt}")?;
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    match stdin.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
        // The end of input leaves the cursor after the prompt.
        0 => writeln!(io::stderr())?,
        MAX_LINE_BYTES if !line.ends_with(b"\n") => drop(stdin.skip_until(b'\n')?),
        _ => {}
    }
    Ok(line)
}

/// No shell has expanded `~`, and `-` cannot stand for stdin, which is the keyboard.
fn path(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if name == "-" => Path::new(".").join(name),
        _ => name.into(),
    }
}

/// A pipe or a device could block, and leave no way back to the game.
fn refuse_special(path: &Path, verb: &str) -> Result<(), String> {
    if path.exists() && !path.is_file() {
        return Err(format!("cannot {verb} {}: it is not a regular file", path.display()));
    }
    Ok(())
}
