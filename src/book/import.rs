//! Takes positions and notes from other people's files. They give no score and no proof.

use std::collections::HashMap;
use std::io::BufRead;

use anyhow::{Context, Result};

use super::file::WritableBook;
use super::key::Key;
use super::notes::JoinedNotes;
use super::positions::{Changes, Positions, update};
use super::yixin;
use crate::engine::Notes;
use crate::game::Game;
use crate::record::{Record, RecordError};

/// Notes of more bytes than this are saved once, at the end. Every game may add to the root's.
const LONG_NOTES: usize = 500;

/// What came of one file.
#[derive(Debug, Default)]
pub(crate) struct Imported {
    pub(crate) games: u64,
    pub(crate) positions: u64,
    /// How many of those the book lacked.
    pub(crate) new: u64,
    /// The things that no book can hold, such as illegal moves.
    pub(crate) left_out: Faults,
    /// The games that could not be read to their end.
    pub(crate) broken: Faults,
}

/// How many there were, and the cause of the first.
type Faults = Option<(u64, String)>;

struct Import<'a, 'b> {
    table: &'a mut Changes<'b>,
    imported: Imported,
    long_notes: HashMap<Key, JoinedNotes>,
}

impl WritableBook {
    /// Takes every position of every variation that can be read, or after an error none.
    pub(crate) fn import_records(
        &self,
        records: impl Iterator<Item = Result<Record>>,
    ) -> Result<Imported> {
        self.import(|import| {
            for record in records {
                let Some(record) = count(&mut import.imported.broken, record) else { continue };
                import.imported.games += 1;
                // A library has no end mark, so its reader can only warn.
                let is_cut = |it: &&RecordError| it.coded.iter().any(|it| it.code == "cut_short");
                if let Some(cut) = record.warnings().find(is_cut) {
                    add_fault(&mut import.imported.broken, cut.to_string());
                }
                for position in record.positions() {
                    let Some(position) = import.unless_left_out(position) else { continue };
                    let [label, comment] =
                        [position.label, position.comment].map(Option::unwrap_or_default);
                    import.add(&position.game, &Notes { label, comment, ..Notes::default() })?;
                }
            }
            Ok(())
        })
    }

    /// Takes every position of a Yixin or Rapfi .db, or after an error none.
    pub(crate) fn import_database(&self, file: impl BufRead) -> Result<Imported> {
        self.import(|import| {
            let mut labels = Vec::new();
            yixin::read(file, |position| {
                let Some(position) = import.unless_left_out(position) else { return Ok(()) };
                import.add(&position.game, &position.notes)?;
                // A label goes with the position after its point, which the file may lack.
                for (point, label) in position.labels {
                    let mut game = position.game.clone();
                    if import.unless_left_out(game.play(point).context("a label")).is_some() {
                        labels.push((Key::of(&game), Notes { label, ..Notes::default() }));
                    }
                }
                Ok(())
            })?;
            labels.into_iter().try_for_each(|(key, notes)| import.annotate(key, &notes))
        })
    }

    fn import(&self, read: impl FnOnce(&mut Import) -> Result<()>) -> Result<Imported> {
        self.write(|table| {
            let mut import =
                Import { table, imported: Imported::default(), long_notes: HashMap::new() };
            read(&mut import)?;
            for (key, notes) in import.long_notes {
                update(import.table, &key, |entry| entry.known.notes = notes.finish())?;
            }
            Ok(import.imported)
        })
    }
}

impl Import<'_, '_> {
    fn add(&mut self, game: &Game, notes: &Notes) -> Result<()> {
        let key = Key::of(game);
        let is_new = !self.long_notes.contains_key(&key) && self.table.entry_of(&key)?.is_none();
        self.imported.positions += 1;
        self.imported.new += u64::from(is_new);
        self.annotate(key, notes)
    }

    fn annotate(&mut self, key: Key, notes: &Notes) -> Result<()> {
        if let Some(long) = self.long_notes.get_mut(&key) {
            long.add(notes);
            return Ok(());
        }
        let saved = update(self.table, &key, |entry| {
            entry.annotate(notes);
            let notes = &entry.known.notes;
            if notes.label.len() + notes.comment.len() > LONG_NOTES {
                self.long_notes.insert(key.clone(), JoinedNotes::new(notes));
            }
        });
        saved.map(drop)
    }

    fn unless_left_out<T>(&mut self, found: Result<T>) -> Option<T> {
        count(&mut self.imported.left_out, found)
    }
}

fn count<T>(faults: &mut Faults, found: Result<T>) -> Option<T> {
    found.map_err(|error| add_fault(faults, format!("{error:#}"))).ok()
}

fn add_fault(faults: &mut Faults, cause: String) {
    faults.get_or_insert((0, cause)).0 += 1;
}
