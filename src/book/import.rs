//! Takes positions and notes from other people's files. They give no score and no proof.

use std::io::BufRead;

use anyhow::Result;

use super::file::WritableBook;
use super::key::Key;
use super::positions::{Changes, Positions, update};
use super::yixin;
use crate::engine::Notes;
use crate::game::Game;
use crate::record::Record;

/// What came of one file.
#[derive(Debug, Default)]
pub(crate) struct Imported {
    pub(crate) positions: u64,
    /// How many of those the book lacked.
    pub(crate) new: u64,
    /// How many things were left out, and why the first was.
    pub(crate) left_out: Option<(u64, String)>,
}

impl WritableBook {
    /// Takes every position of every variation, or after an error none.
    pub(crate) fn import_records(
        &self,
        records: impl Iterator<Item = Result<Record>>,
    ) -> Result<Imported> {
        self.write(|table| {
            let mut imported = Imported::default();
            for record in records {
                let Some(record) = imported.unless_left_out(record) else { continue };
                for position in record.positions() {
                    let Some(position) = imported.unless_left_out(position) else { continue };
                    let [label, comment] =
                        [position.label, position.comment].map(Option::unwrap_or_default);
                    let notes = Notes { label, comment, ..Notes::default() };
                    imported.add(table, &position.game, &notes)?;
                }
            }
            Ok(imported)
        })
    }

    /// Takes every position of a Yixin or Rapfi .db, or after an error none.
    pub(crate) fn import_database(&self, file: impl BufRead) -> Result<Imported> {
        self.write(|table| {
            let (mut imported, mut labels) = (Imported::default(), Vec::new());
            yixin::read(file, |position| {
                let Some(position) = imported.unless_left_out(position) else { return Ok(()) };
                for (point, label) in position.labels {
                    let mut game = position.game.clone();
                    labels.push((game.play(point).ok().map(|()| Key::of(&game)), label));
                }
                imported.add(table, &position.game, &position.notes)
            })?;
            // A label goes with the position after its point, which may have come later in the file.
            for (key, label) in labels {
                match key {
                    Some(key) if table.entry_of(&key)?.is_some() => {
                        let notes = Notes { label, ..Notes::default() };
                        update(table, &key, |entry| entry.annotate(&notes))?;
                    }
                    _ => {
                        imported.leave_out("a label is on a point that leads to no position".into())
                    }
                }
            }
            Ok(imported)
        })
    }
}

impl Imported {
    fn add(&mut self, table: &mut Changes, game: &Game, notes: &Notes) -> Result<()> {
        let key = Key::of(game);
        self.positions += 1;
        self.new += u64::from(table.entry_of(&key)?.is_none());
        update(table, &key, |entry| entry.annotate(notes)).map(drop)
    }

    fn unless_left_out<T>(&mut self, found: Result<T>) -> Option<T> {
        found.map_err(|error| self.leave_out(format!("{error:#}"))).ok()
    }

    fn leave_out(&mut self, cause: String) {
        self.left_out.get_or_insert((0, cause)).0 += 1;
    }
}
