//! Yixin-Board's database, which here is the comments and labels of a book.

use anyhow::{Result, ensure};

use super::{Answer, Failure, Session};
use crate::game::{Game, Outcome, Point};
use crate::protocol::gomocup::note::{self, LONGEST_COMMENT, Note};

impl Session {
    pub(super) fn serve_note(&mut self, note: Note, moves: &[Point]) -> Answer {
        let like = self.player.game();
        let mut game = Game::from_moves(like.size(), like.rule(), moves)?;
        if let Note::Label(point, _) = note {
            // A label goes with the position after its point.
            game.play(point)?;
        }
        let replies = self.consult(note, &game).map_err(|error| {
            let cause = format!("the notes in {}: {error:#}", self.notebook.path().display());
            Failure::Refused(cause.replace(char::is_control, " "))
        })?;
        Ok(replies.iter().try_for_each(|reply| self.replies.say_bytes(reply))?)
    }

    fn consult(&mut self, note: Note, game: &Game) -> Result<Vec<Vec<u8>>> {
        let is_edit = !matches!(note, Note::Show { .. });
        ensure!(!(is_edit && self.settings.is_read_only), "the database is set to read-only");
        let mut replies = Vec::new();
        match note {
            Note::Comment(text) => {
                ensure!(text.len() <= LONGEST_COMMENT, "the comment is longer than 64 KiB");
                self.notebook
                    .edit(game, Box::new(move |it| it.comment = note::as_stored(&text)))?;
            }
            Note::Label(_, text) => {
                let is_foul = matches!(game.outcome(), Some(Outcome::Foul(_)));
                ensure!(!is_foul, "a forbidden point can have no label");
                self.notebook.edit(game, Box::new(move |it| it.label = note::as_stored(&text)))?;
            }
            Note::Show { labels, comment } => {
                let Some(page) = self.notebook.page(game)? else { return Ok(replies) };
                // The original asks too, but cannot show a label.
                if labels && !self.gui.is_original {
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
        let path = self.notebook.path().display().to_string().replace(char::is_control, " ");
        Ok(self.replies.say(format_args!(
            "MESSAGE {command} does nothing: wuzi keeps only comments and labels, and saves each \
             at once in {path}"
        ))?)
    }
}
