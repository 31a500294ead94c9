//! The book that a GUI's user writes in. Its file is made by the first edit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::file::create;
use super::lookup::Book;
use crate::engine::{Edit, Notebook, Page};
use crate::game::Game;

pub(crate) struct NotebookFile {
    pub(crate) path: PathBuf,
    /// The book at that path, once it is open.
    pub(crate) book: Option<Arc<Book>>,
}

impl Notebook for NotebookFile {
    fn path(&self) -> &Path {
        &self.path
    }

    fn page(&mut self, game: &Game) -> Result<Option<Page>> {
        self.existing()?.map(|book| book.page_as_typed(game)).transpose()
    }

    fn edit(&mut self, game: &Game, edit: Edit) -> Result<()> {
        if !self.path.exists() {
            self.book = None;
            create(&self.path)?;
        }
        self.existing()?.context("it has been deleted")?.edit(game, edit)
    }
}

impl NotebookFile {
    fn existing(&mut self) -> Result<Option<&Book>> {
        if self.book.is_none() && self.path.exists() {
            self.book = Some(Arc::new(Book::open(&self.path)?));
        }
        Ok(self.book.as_deref())
    }
}
