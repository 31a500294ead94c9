//! The two line protocols on stdin and stdout, as protocol.md describes them.

mod baseline;
mod gomocup;
mod lines;
mod notation;
mod player;
mod swap;
mod terminal;

use std::io::{self, BufReader};

use baseline::Request;
use lines::{Lines, quote, refuse};

use crate::engine::Engine;
use crate::search::Limits;

/// What the command line and the environment have settled.
pub(crate) struct Setup {
    /// The engine, on an empty board.
    pub(crate) engine: Engine,
    /// The limits that were given, which may be none.
    pub(crate) limits: Limits,
    /// The answer to a player id; when empty, there is none.
    pub(crate) name: String,
    /// Whether the baseline protocol's swap is taken and guarded against.
    pub(crate) swap: bool,
}

/// Who is at the other end.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    /// A program, which may never read stderr.
    Host,
    /// A person at a terminal.
    Person { color: bool },
}

/// Speaks the protocol that the first line asks for, until the input ends.
pub(crate) fn serve(setup: Setup, audience: Audience) -> io::Result<()> {
    let mut lines = Lines(BufReader::new(io::stdin()));
    if let Audience::Person { color } = audience {
        let Some(line) = terminal::greet(setup.engine.game(), color, &mut lines)? else {
            return Ok(());
        };
        // Gomocup's BOARD is of no use before START, so the word is the person's.
        if gomocup::is_command(&line) && !line.text.eq_ignore_ascii_case("board") {
            return gomocup::run(setup, line, lines);
        }
        return terminal::run(baseline::Session::new(setup), color, line, lines);
    }
    while let Some(line) = lines.next()? {
        if gomocup::is_command(&line) {
            return gomocup::run(setup, line, lines);
        }
        if Request::read(&line) == Ok(Request::NewGame) {
            return baseline::Session::new(setup).run(line, lines);
        }
        let cause = line.flaw.map_or_else(|| format!("got {}", quote(&line.text)), str::to_owned);
        refuse(format_args!(
            "expected a player id (0 or 1), or a Gomocup command such as START 15, but {cause}"
        ))?;
    }
    Ok(())
}
