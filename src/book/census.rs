//! Counts what a book holds, and checks that its scores follow from each other.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use redb::ReadableDatabase;
use serde::Serialize;

use super::file::BookFile;
use super::key::Key;
use super::minimax::minimax;
use super::positions::Positions;
use crate::game::{MAX_SIZE, MIN_SIZE, Rule};

/// The positions of one rule and size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Census {
    pub(crate) rule: &'static str,
    pub(crate) size: usize,
    pub(crate) positions: u64,
    pub(crate) scored: u64,
    pub(crate) proved: u64,
    /// Those with a result or a score from an imported file.
    pub(crate) claimed: u64,
}

impl<D: ReadableDatabase> BookFile<D> {
    /// Fails unless every key is a position in its one orientation, and every score is the minimax
    /// of its moves.
    pub(crate) fn check(&self) -> Result<Vec<Census>> {
        let (table, mut boards) = (self.read()?, BTreeMap::new());
        for pair in table.entries()? {
            let (key, entry) = pair?;
            let game = key.game()?;
            ensure!(Key::of(&game) == key, "a position is stored under the wrong key");
            let follows = !entry.has_score() || minimax(&table, &game, entry.clone())? == entry;
            ensure!(follows, "a score does not follow from those of its moves");

            let (rule, size, notes) = (game.rule().name(), game.size(), &entry.known.notes);
            let empty = Census { rule, size, ..Census::default() };
            let census = boards.entry((rule, size)).or_insert(empty);
            census.positions += 1;
            census.scored += u64::from(entry.has_score());
            census.proved += u64::from(entry.known.is_proved);
            census.claimed += u64::from(notes.claim.is_some() || notes.claimed_score.is_some());
        }
        Ok(boards.into_values().collect())
    }

    /// The rules and sizes that have positions.
    pub(crate) fn boards(&self) -> Result<Vec<(Rule, usize)>> {
        let (table, mut boards) = (self.read()?, Vec::new());
        for (rule, size) in
            Rule::ALL.into_iter().flat_map(|it| (MIN_SIZE..=MAX_SIZE).map(move |size| (it, size)))
        {
            if table.entries_under(&Key::prefix(rule, size))?.next().is_some() {
                boards.push((rule, size));
            }
        }
        Ok(boards)
    }
}
