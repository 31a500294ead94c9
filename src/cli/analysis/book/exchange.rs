//! `wuzi book import`, `export` and `merge`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::show::{Place, as_flags};
use crate::book::{BookFile, Imported, WritableBook};
use crate::cli::analysis::convert::{Format, print};
use crate::cli::analysis::input::Source;
use crate::cli::analysis::output::{report, unless_unread};
use crate::cli::engine_flags::BoardFlags;
use crate::cli::tell;

#[derive(clap::Args)]
pub(in crate::cli) struct ImportArgs {
    /// The book, which is made if there is none
    file: PathBuf,
    /// Records in any format, or databases whose names end in .db
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardFlags,
}

impl ImportArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        let book = WritableBook::open_to_write(&self.file)?;
        let mut status = ExitCode::SUCCESS;
        for path in &self.sources {
            let imported = self.import(&book, path).context("nothing was imported");
            if let Err(error) = imported.and_then(|imported| account_for(path, imported)) {
                tell(format_args!("{}: {error:#}", path.display()));
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }

    fn import(&self, book: &WritableBook, path: &Path) -> Result<Imported> {
        // A plain database has no signature to know it by.
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("db")) {
            return book.import_database(BufReader::new(File::open(path)?));
        }
        let source = Source::open(path.as_os_str(), &self.board)?;
        if !source.holds_several() {
            return book.import_records([Ok(source.game(None)?.0)].into_iter());
        }
        book.import_records(source.games())
    }
}

/// Says what was taken from a file, and fails if a part of it was lost.
fn account_for(path: &Path, imported: Imported) -> Result<()> {
    let (name, Imported { games, positions, new, left_out, broken }) = (path.display(), imported);
    unless_unread(report(false, &(), &format!("{name}: {positions} positions, {new} new")))?;
    if let Some((count, cause)) = broken {
        bail!("games imported: {games}; broken: {count}, the first because {cause}");
    }
    if let Some((count, cause)) = left_out {
        let taken = if positions > 0 { "the rest" } else { "nothing" };
        bail!("{count} left out, the first because {cause}; {taken} was imported");
    }
    Ok(())
}

#[derive(clap::Args)]
pub(in crate::cli) struct ExportArgs {
    /// The book
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// The format to print
    #[arg(long, value_name = "FORMAT", default_value = "sgf", ignore_case = true)]
    to: Format,
}

impl ExportArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        let book = BookFile::open(&self.file)?;
        let root = self.place.game_in(&book)?;
        let (record, mut others) = (book.export(&root)?, book.boards()?);
        others.retain(|&board| board != (root.rule(), root.size()));
        if !others.is_empty() {
            tell(format_args!("a record has one board; the book also has {}", as_flags(&others)));
        }
        print(&record, self.to, self.place.board.origin)
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct MergeArgs {
    /// The book to add to, which is made if there is none
    file: PathBuf,
    /// The books to add, which are left as they are
    #[arg(required = true)]
    others: Vec<PathBuf>,
}

impl MergeArgs {
    pub(super) fn run(self) -> Result<ExitCode> {
        let book = WritableBook::open_to_write(&self.file)?;
        for path in &self.others {
            let name = path.display();
            let changed = book.merge(&BookFile::open(path)?);
            let changed = changed.with_context(|| format!("{name} was not merged"))?;
            unless_unread(report(
                false,
                &(),
                &format!("{name}: {changed} positions added or changed"),
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
