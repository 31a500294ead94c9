//! The Gomocup protocol, with Yixin's extensions and STATUS.

mod command;
mod inbox;
mod note;
mod position;
mod report;
mod session;
mod settings;
mod unserved;

use std::io::{self, BufRead};

use super::Setup;
use super::lines::{Line, Lines, Replies};

pub(crate) use command::is_command;

/// Carries out `first` and every command after it, in order.
pub(super) fn run(
    setup: Setup,
    first: Line,
    lines: Lines<impl BufRead + Send + 'static>,
    replies: Replies,
) -> io::Result<()> {
    let mut session = session::Session::new(setup, replies);
    let inbox = inbox::Inbox::open(first, lines)?;
    while let Some(request) = inbox.next()? {
        session.answer(request, &inbox)?;
    }
    Ok(())
}
