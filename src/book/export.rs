//! Writes the book below a position as a tree of variations.

use std::collections::HashSet;

use anyhow::Result;

use super::file::Book;
use super::key::Key;
use super::positions::Positions;
use crate::engine::{Claim, Known};
use crate::game::Game;
use crate::record::Record;

impl Book {
    /// The best move comes first, and twins once. A position that several lines reach is gone on
    /// from in only one of them.
    pub(crate) fn export(&self, root: &Game) -> Result<Record> {
        let (table, mut record) = (self.read()?, Record::new(root.clone()));
        if let Some(entry) = table.entry_of(&Key::of(root))? {
            record.comment_on(record.present(), &entry.known.notes.comment)?;
        }
        let (mut pending, mut expanded) = (vec![(record.present(), root.clone())], HashSet::new());
        while let Some((parent, game)) = pending.pop() {
            if !expanded.insert(Key::of(&game)) {
                continue;
            }
            let (mut twins, mut children) = (HashSet::new(), Vec::new());
            for (point, known) in table.page(&game)?.moves {
                let mut after = game.clone();
                after.play(point)?;
                if twins.insert(Key::of(&after)) {
                    let node = record.add_move(parent, point, game.to_move(), &label(&known))?;
                    record.comment_on(node, &known.notes.comment)?;
                    children.push((node, after));
                }
            }
            pending.extend(children.into_iter().rev());
        }
        Ok(record)
    }
}

/// `W` or `L` if proved, else the mover's win rate, else what was imported, with claims in
/// small letters.
fn label(known: &Known) -> String {
    let letter = |claim: Claim| claim.name()[..1].to_owned();
    let ours = match (known.proved(), known.score) {
        (Some(result), _) => Some(letter(result).to_uppercase()),
        (None, score) => score.map(|score| format!("{:.0}%", 100.0 * score.win_rate())),
    };
    let imported = Some(known.notes.label.clone()).filter(|label| !label.is_empty());
    let claim = known.notes.claim.filter(|_| ours.is_none()).map(letter);
    Vec::from_iter([ours, claim, imported].into_iter().flatten()).join(" ")
}
