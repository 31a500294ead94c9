//! The book as a playing engine has it. A writer that is paused with the file locked holds up
//! every reader, so the reading is done on a thread that the engine need not wait for.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::file::{BookFile, has_writer};
use crate::engine::{OpeningBook, Page};
use crate::game::Game;
use crate::platform::{Instant, Monitor, detach};

/// A thread that has been silent for this long is not waited for again until it answers.
const PATIENCE: Duration = Duration::from_secs(1);
const HELD_UP: &str = "the book does not answer; a program that writes it may be paused";

pub(crate) struct Book {
    requests: mpsc::Sender<(Game, mpsc::Sender<Result<Page>>)>,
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
            let mut look_up = |game| match &opened {
                Some(file) => file.page(&game),
                None => opened.insert(BookFile::open(&path)?).page(&game),
            };
            for (game, reply) in asked {
                let page = look_up(game);
                *unanswered_since.lock() = None;
                let _ = reply.send(page);
            }
        })?;
        Ok(book)
    }
}

impl OpeningBook for Book {
    fn page(&self, game: &Game) -> Result<Page> {
        self.page_within(game, PATIENCE)
    }

    fn page_within(&self, game: &Game, wait: Duration) -> Result<Page> {
        let silence = self.unanswered_since.lock().get_or_insert_with(Instant::now).elapsed();
        let (reply, page) = mpsc::channel();
        ensure!(silence < PATIENCE && self.requests.send((game.clone(), reply)).is_ok(), HELD_UP);
        page.recv_timeout(wait.min(PATIENCE - silence)).ok().context(HELD_UP)?
    }
}
