//! Yixin-Board's database, which here is the comments and labels of a book.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};

use super::{Answer, Failure, Session};
use crate::engine::Notebook;
use crate::game::{Game, Outcome, Point, Rule};
use crate::platform;
use crate::protocol::gomocup::command::Command;
use crate::protocol::gomocup::inbox::Inbox;
use crate::protocol::gomocup::note::{self, LONGEST_COMMENT, Note};
use crate::protocol::gomocup::report::Reporter;
use crate::protocol::gomocup::settings::{Key, Setting};
use crate::protocol::lines::Replies;
use crate::search::Stop;

/// All that it takes to serve notes, so that another thread can.
#[derive(Clone)]
pub(super) struct Clerk {
    notebook: Arc<Mutex<Box<dyn Notebook + Send>>>,
    replies: Replies,
    reporter: Reporter,
    size: usize,
    rule: Rule,
    is_read_only: bool,
    /// The original GUI asks too, but cannot show a label.
    shows_labels: bool,
}

impl Session {
    pub(super) fn clerk(&self) -> Clerk {
        Clerk {
            notebook: Arc::clone(&self.notebook),
            replies: self.replies.clone(),
            reporter: self.reporter(),
            size: self.player.game().size(),
            rule: self.player.game().rule(),
            is_read_only: self.settings.is_read_only,
            shows_labels: !self.gui.is_original,
        }
    }
}

impl Clerk {
    /// Until its query is answered, the GUI shows the last position's comment, and one keystroke
    /// would save that as this position's. So notes do not wait for a search.
    pub(super) fn serve_during(self, inbox: &Inbox, search: impl FnOnce() -> Answer) -> Answer {
        let wait = Stop::default();
        let answers = platform::with_helpers(
            0..1,
            |_| Ok(self.serve_out_of_turn(inbox, &wait)?),
            || {
                let answer = catch_unwind(AssertUnwindSafe(search));
                inbox.call_off(&wait);
                answer.unwrap_or_else(|cause| resume_unwind(cause))
            },
        );
        answers.into_iter().collect()
    }

    fn serve_out_of_turn(&self, inbox: &Inbox, wait: &Stop) -> io::Result<()> {
        loop {
            let mut clerk = self.clone();
            let next = inbox.next_note(wait, |overtaken| clerk.heed(overtaken));
            let Some(Command::Note(note, moves)) = next else { return Ok(()) };
            if let Err(failure) = clerk.serve(note, &moves) {
                failure.tell(clerk.reporter, &mut clerk.replies)?;
            }
        }
    }

    /// A note is meant for the board and the settings that were sent before it.
    fn heed(&mut self, command: &Command) {
        match *command {
            Command::Start(size, _) if Game::new(size, self.rule).is_ok() => self.size = size,
            Command::Info(Setting::Rule(rule) | Setting::GuiRule(rule, _)) => self.rule = rule,
            Command::Info(Setting::Number(Key::DatabaseReadonly, value)) => {
                self.is_read_only = value > 0;
            }
            _ => {}
        }
    }

    pub(super) fn serve(&mut self, note: Note, moves: &[Point]) -> Answer {
        let mut game = Game::from_moves(self.size, self.rule, moves)?;
        if let Note::Label(point, _) = note {
            // A label goes with the position after its point.
            game.play(point)?;
        }
        let replies = self.consult(note, &game).map_err(|error| {
            let cause = format!("the notes in {}: {error:#}", self.notebook().path().display());
            Failure::Refused(cause.replace(char::is_control, " "))
        })?;
        Ok(replies.iter().try_for_each(|reply| self.replies.say_bytes(reply))?)
    }

    fn consult(&self, note: Note, game: &Game) -> Result<Vec<Vec<u8>>> {
        let is_edit = !matches!(note, Note::Show { .. });
        ensure!(!(is_edit && self.is_read_only), "the database is set to read-only");
        let mut replies = Vec::new();
        match note {
            Note::Comment(text) => {
                ensure!(text.len() <= LONGEST_COMMENT, "the comment is longer than 64 KiB");
                self.notebook()
                    .edit(game, Box::new(move |it| it.comment = note::as_stored(&text)))?;
            }
            Note::Label(_, text) => {
                let is_foul = matches!(game.outcome(), Some(Outcome::Foul(_)));
                ensure!(!is_foul, "a forbidden point can have no label");
                self.notebook()
                    .edit(game, Box::new(move |it| it.label = note::as_stored(&text)))?;
            }
            Note::Show { labels, comment } => {
                let Some(page) = self.notebook().page(game)? else { return Ok(replies) };
                if labels && self.shows_labels {
                    replies.push("MESSAGE DATABASE REFRESH".into());
                    let moves = page.moves.iter().filter(|(_, it)| !it.notes.label.is_empty());
                    replies.extend(moves.map(|(at, it)| note::label_reply(*at, &it.notes.label)));
                    replies.push("MESSAGE DATABASE DONE".into());
                }
                if comment {
                    let notes = page.position.unwrap_or_default().notes;
                    replies.push(note::comment_reply(&notes.comment));
                }
            }
        }
        Ok(replies)
    }

    pub(super) fn disclaim(&mut self, command: &str) -> Answer {
        let path = self.notebook().path().display().to_string().replace(char::is_control, " ");
        Ok(self.replies.say(format_args!(
            "MESSAGE {command} does nothing: wuzi keeps only comments and labels, and saves each \
             at once in {path}"
        ))?)
    }

    fn notebook(&self) -> MutexGuard<'_, Box<dyn Notebook + Send>> {
        self.notebook.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
