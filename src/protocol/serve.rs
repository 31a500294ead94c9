//! Choosing the protocol by the first line.

use std::io::{self, BufRead, Cursor, Read, Write};
use std::sync::{Arc, Mutex};

use super::baseline::{self, Request};
use super::lines::{Line, Lines, Opening, Replies};
use super::notation::Notation;
use super::{gomocup, json, quote};
use crate::engine::{Engine, Notebook};
use crate::game::{Game, GameError, Origin};
use crate::search::Limits;

/// For whoever asks for help, or seems to need it.
pub(super) const WHERE_TO_LOOK: &str = "protocol.md lists the commands, and wuzi --help the flags";

/// What the command line and the environment have settled.
pub(crate) struct Setup {
    /// The engine, on an empty board.
    pub(crate) engine: Engine,
    /// Keeps a GUI's comments and labels.
    pub(crate) notebook: Box<dyn Notebook + Send>,
    /// The limits that were given, which may be none.
    pub(crate) limits: Limits,
    /// Whether the table's size was chosen. If not, it may grow to fill a host's `max_memory`.
    pub(crate) is_hash_given: bool,
    /// The answer to a player id; when empty, there is none.
    pub(crate) name: String,
    /// Whether the baseline protocol's swap is taken and guarded against.
    pub(crate) swap: bool,
    /// Whether to think on the opponent's time.
    pub(crate) ponder: bool,
    /// The edge that has row 1 in names such as h8.
    pub(crate) origin: Origin,
}

/// The other end of the conversation.
pub(crate) struct Host {
    pub(crate) input: Box<dyn BufRead + Send>,
    pub(crate) output: Arc<Mutex<dyn Write + Send>>,
}

/// Speaks the protocol that the first line asks for, until the input ends.
pub(crate) fn serve(setup: Setup, Host { input, output }: Host) -> io::Result<()> {
    let (mut lines, mut replies) = (Lines(input), Replies(output));
    while let Some(opening) = lines.opening()? {
        let line = match opening {
            Opening::Json(start) => return serve_json(setup, start, lines, replies),
            Opening::Words(line) => line,
        };
        if gomocup::is_command(&line) {
            return gomocup::run(setup, line, lines, replies);
        }
        match starts_baseline(&line, setup.engine.game(), setup.origin) {
            Ok(()) => return baseline::Session::new(setup, replies).run(line, lines),
            Err(cause) => replies.refuse(format_args!("{cause}; {WHERE_TO_LOOK}"))?,
        }
    }
    Ok(())
}

/// Speaks the JSON or the Gomocup protocol, whichever the `first` line belongs to.
pub(crate) fn serve_program(setup: Setup, first: Line, host: Host) -> io::Result<()> {
    let (lines, replies) = (Lines(host.input), Replies(host.output));
    if first.is_json() {
        serve_json(setup, format!("{}\n", first.text).into(), lines, replies)
    } else {
        gomocup::run(setup, first, lines, replies)
    }
}

/// Hands the input over to the JSON protocol, with the `start` that has been read of it.
fn serve_json(
    setup: Setup,
    start: Vec<u8>,
    Lines(rest): Lines<impl BufRead + Send + 'static>,
    replies: Replies,
) -> io::Result<()> {
    json::run(setup.engine, setup.limits, setup.origin, Cursor::new(start).chain(rest), replies)
}

/// Accepts a player id, or a point on the board.
fn starts_baseline(line: &Line, game: &Game, origin: Origin) -> Result<(), String> {
    let names = origin.on(game.size());
    match Request::read(line) {
        Ok(Request::Stone(written)) if !game.board().contains(written.place(names)) => {
            Err(Notation::RowCol.explain(&GameError::OffBoard(written.place(names), game.size())))
        }
        Ok(Request::NewGame | Request::Stone(_)) => Ok(()),
        Ok(Request::NoStone) | Err(_) => Err(format!(
            "expected a point such as {}, a player id (0 or 1), or a Gomocup command such as \
             START 15, but {}",
            names.of(game.centre()),
            line.flaw.map_or_else(|| format!("got {}", quote(&line.text)), str::to_owned)
        )),
    }
}
