//! The book as a playing engine has it. A writer that is paused with the file locked holds up
//! every reader, so the work is done on a thread that the engine need not wait for.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::file::{BookFile, WritableBook, has_writer};
use super::key::Key;
use super::positions::{Positions, update};
use crate::engine::{Edit, OpeningBook, Page};
use crate::game::Game;
use crate::platform::{Instant, Monitor, detach};

/// A thread that has been silent for this long is not waited for again until it answers.
const PATIENCE: Duration = Duration::from_secs(1);
/// An edit also waits for the disk.
const EDIT_PATIENCE: Duration = Duration::from_secs(5);
const HELD_UP: &str = "the book does not answer; a program that writes it may be paused";

type Request = (Game, Errand, mpsc::Sender<Result<Page>>);

enum Errand {
    /// The page with its notes as they are stored.
    Fetch,
    /// The page with its notes as a person reads them.
    Read,
    Edit(Edit),
}

pub(crate) struct Book {
    requests: mpsc::Sender<Request>,
    unanswered_since: Arc<Monitor<Option<Instant>>>,
}

impl Book {
    pub(crate) fn open(path: &Path) -> Result<Book> {
        // Opening can be held up too, and a writer has already checked the file.
        let opened = (!has_writer(path)).then(|| BookFile::open(path)).transpose()?;
        let (requests, asked) = mpsc::channel();
        let book = Book { requests, unanswered_since: Arc::default() };
        let (path, unanswered_since) = (path.to_owned(), Arc::clone(&book.unanswered_since));
        detach(move || {
            let mut opened = opened.or_else(|| BookFile::open(&path).ok());
            let mut serve = |game, errand| {
                let file = match &opened {
                    Some(file) => file,
                    None => opened.insert(BookFile::open(&path)?),
                };
                match errand {
                    Errand::Fetch => file.read()?.page(&game),
                    Errand::Read => file.page(&game),
                    Errand::Edit(edit) => save(&path, &game, edit).map(|()| Page::default()),
                }
            };
            for (game, errand, reply) in asked {
                let page = serve(game, errand);
                *unanswered_since.lock() = None;
                let _ = reply.send(page);
            }
        })?;
        Ok(book)
    }

    /// An edit that is held up stays in line, and is saved once the book answers.
    pub(super) fn edit(&self, game: &Game, edit: Edit) -> Result<()> {
        let (silence, (reply, saved)) = (self.silence(), mpsc::channel());
        ensure!(self.requests.send((game.clone(), Errand::Edit(edit), reply)).is_ok(), HELD_UP);
        saved.recv_timeout(EDIT_PATIENCE.saturating_sub(silence)).ok().context(HELD_UP)?.map(drop)
    }

    /// The page with its notes as the GUI sent them.
    pub(super) fn page_as_typed(&self, game: &Game) -> Result<Page> {
        self.ask(game, Errand::Fetch, PATIENCE)
    }

    fn ask(&self, game: &Game, errand: Errand, wait: Duration) -> Result<Page> {
        let (silence, (reply, page)) = (self.silence(), mpsc::channel());
        let request = (game.clone(), errand, reply);
        ensure!(silence < PATIENCE && self.requests.send(request).is_ok(), HELD_UP);
        page.recv_timeout(wait.min(PATIENCE - silence)).ok().context(HELD_UP)?
    }

    /// How long the thread has owed an answer, counting the one about to be asked for.
    fn silence(&self) -> Duration {
        self.unanswered_since.lock().get_or_insert_with(Instant::now).elapsed()
    }
}

/// The file is closed again after each edit, since nobody waits for this thread at the end.
fn save(path: &Path, game: &Game, edit: Edit) -> Result<()> {
    WritableBook::reopen(path)?.write(|table| {
        update(table, &Key::of(game), |entry| edit(&mut entry.known.notes))?;
        // An export finds a note only by the moves that lead to it.
        let mut earlier = game.clone();
        while earlier.undo().is_some() {
            update(table, &Key::of(&earlier), |_| {})?;
        }
        Ok(())
    })
}

impl OpeningBook for Book {
    fn page(&self, game: &Game) -> Result<Page> {
        self.ask(game, Errand::Read, PATIENCE)
    }

    /// A move needs no notes, so none are decoded.
    fn page_within(&self, game: &Game, wait: Duration) -> Result<Page> {
        self.ask(game, Errand::Fetch, wait)
    }
}
