//! The book's file: a redb database, which any number of processes may read and write at once.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::Bound::{Excluded, Included};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use redb::backends::FileBackend;
use redb::{
    Builder, ConcurrencyMode, Database, DatabaseError, ReadOnlyTable, ReadableDatabase,
    ReadableTable, StorageBackend, StorageError, TableDefinition,
};

use super::positions::{Bytes, Changes, Positions};
use super::typed::make_readable;
use crate::engine::{OpeningBook, Page};
use crate::game::Game;

const VERSION: u32 = 1;
const ABOUT: TableDefinition<&str, u32> = TableDefinition::new("wuzi book");
const POSITIONS: TableDefinition<Bytes, Bytes> = TableDefinition::new("positions");
/// Small, since an engine's memory may be capped and the system caches the file too.
const READER_CACHE: usize = 4 << 20;
const WRITER_CACHE: usize = 256 << 20;
/// The bytes that a writer locks, by redb's design: the header's, and two that stand for writers.
const WRITERS_LOCKS: [Range<u64>; 2] = [0..1, 1 << 62..(1 << 62) + 2];
const FOREIGN: &str = "it is not a wuzi book";

/// A book that is open for reading, or with `BookFile<Database>` also for writing.
pub(crate) struct BookFile<D = redb::ReadOnlyDatabase>(D);

pub(crate) type WritableBook = BookFile<Database>;

impl BookFile {
    /// Checks every page of the file, so that damage is never read as a score.
    pub(crate) fn open(path: &Path) -> Result<BookFile> {
        let read_only = || builder(READER_CACHE).open_read_only(path);
        let open = || {
            let database = match read_only() {
                // A writer was killed. Opening it as one goes back to its last whole transaction.
                Err(DatabaseError::RepairAborted) => {
                    builder(READER_CACHE).open(path).and_then(|_repaired| read_only())
                }
                opened => opened,
            };
            let book = BookFile(database.map_err(explain)?);
            book.check_version().map(|()| book)
        };
        open().with_context(|| format!("cannot read the book {}", path.display()))
    }

    fn check_version(&self) -> Result<()> {
        let about = self.0.begin_read()?.open_table(ABOUT).map_err(|_| anyhow!(FOREIGN))?;
        match about.get("version")?.context(FOREIGN)?.value() {
            VERSION => Ok(()),
            other => bail!("it has version {other}, and this wuzi reads version {VERSION}"),
        }
    }
}

impl WritableBook {
    /// Makes an empty book if there is no such file.
    pub(crate) fn open_to_write(path: &Path) -> Result<WritableBook> {
        let failure = || format!("cannot write the book {}", path.display());
        if !path.exists() {
            create(path).with_context(failure)?;
        }
        // A reader changes nothing, so it is the one to meet a damaged or foreign file.
        BookFile::open(path)?;
        Ok(BookFile(builder(WRITER_CACHE).open(path).map_err(explain).with_context(failure)?))
    }

    /// For a book that a reader has checked. This takes no longer for a large one.
    pub(super) fn reopen(path: &Path) -> Result<WritableBook> {
        let opened = builder(READER_CACHE).set_check_integrity_on_open(false).open(path);
        Ok(BookFile(opened.map_err(explain)?))
    }

    /// Makes all of the changes, or after an error or a kill none.
    pub(super) fn write<T>(&self, change: impl FnOnce(&mut Changes) -> Result<T>) -> Result<T> {
        let transaction = self.0.begin_write()?;
        let result = change(&mut transaction.open_table(POSITIONS)?)?;
        transaction.commit().context("the book cannot be saved")?;
        Ok(result)
    }
}

impl<D: ReadableDatabase> BookFile<D> {
    /// The positions as they are now. Later changes do not show in them.
    pub(super) fn read(&self) -> Result<ReadOnlyTable<Bytes, Bytes>> {
        Ok(self.0.begin_read()?.open_table(POSITIONS)?)
    }
}

impl<D: ReadableDatabase + Send + Sync> OpeningBook for BookFile<D> {
    fn page(&self, game: &Game) -> Result<Page> {
        let table = self.read()?;
        let mut page = table.page(game)?;
        let known = page.position.iter_mut().chain(page.moves.iter_mut().map(|(_, known)| known));
        make_readable(&table, known.flat_map(|it| [&mut it.notes.label, &mut it.notes.comment]))?;
        Ok(page)
    }
}

/// Whether a program has the book open for writing. This never waits for it.
pub(super) fn has_writer(path: &Path) -> bool {
    File::open(path).map(FileBackend::new).is_ok_and(|file| {
        let query =
            |bytes: Range<u64>| file.query_lock_range(Included(bytes.start), Excluded(bytes.end));
        WRITERS_LOCKS.into_iter().any(|bytes| query(bytes).unwrap_or(false))
    })
}

fn builder(cache: usize) -> Builder {
    let mut builder = Builder::new();
    builder.set_concurrency_mode(ConcurrencyMode::MultiWriter).set_cache_size(cache);
    // Without this check, a damaged page makes the database panic.
    builder.set_check_integrity_on_open(true);
    builder
}

/// The file gets its name only once it is a whole book.
pub(super) fn create(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let database = builder(READER_CACHE).create(draft.path())?;
    let transaction = database.begin_write()?;
    transaction.open_table(ABOUT)?.insert("version", VERSION)?;
    transaction.open_table(POSITIONS)?;
    transaction.commit()?;
    database.close()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}

fn explain(error: DatabaseError) -> anyhow::Error {
    match error {
        DatabaseError::Storage(StorageError::Io(error)) => match error.kind() {
            ErrorKind::InvalidData => anyhow!(FOREIGN),
            ErrorKind::UnexpectedEof => anyhow!("it is cut short, or is not a wuzi book"),
            _ => error.into(),
        },
        DatabaseError::Storage(StorageError::Corrupted(cause)) => {
            anyhow!("it is damaged ({cause})")
        }
        other => other.into(),
    }
}
