//! Joins one book to another.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use redb::ReadableTableMetadata;

use super::entry::Entry;
use super::file::{BookFile, WritableBook};
use super::minimax::back_up;
use super::positions::{Positions, update};

impl WritableBook {
    /// Adds all that `other` knows, or after an error nothing. Returns how many entries it changed.
    pub(crate) fn merge(&self, other: &BookFile) -> Result<usize> {
        let theirs = other.read()?;
        self.write(|table| {
            if table.is_empty()? {
                // A backup: the scores already follow from each other.
                for pair in theirs.entries()? {
                    let (key, theirs) = pair?;
                    table.insert(&key.0[..], &theirs.to_bytes()[..])?;
                }
                return Ok(table.len()? as usize);
            }
            let mut changed = BTreeSet::new();
            for pair in theirs.entries()? {
                let (key, theirs) = pair?;
                let mut agrees = true;
                if update(table, &key, |ours| agrees = absorb(ours, &theirs))? {
                    changed.insert(key);
                }
                ensure!(agrees, "the books hold opposite proofs of one position");
            }
            let count = changed.len();
            back_up(table, changed).map(|()| count)
        })
    }
}

/// Returns false if the two have proved opposite results.
fn absorb(ours: &mut Entry, theirs: &Entry) -> bool {
    let agrees = ours.known.proved().zip(theirs.known.proved()).is_none_or(|(a, b)| a == b);
    ours.annotate(&theirs.known.notes);
    // Books often share their past, so efforts are not added up.
    let is_deeper =
        !ours.has_score() || ours.rest.is_some() && theirs.known.nodes > ours.known.nodes;
    if theirs.has_score() && (is_deeper || theirs.rest.is_none() && !theirs.known.is_proved) {
        ours.estimate_rest(theirs.rest);
    }
    if let Some(score) = theirs.known.score.filter(|_| theirs.known.is_proved) {
        ours.prove(score);
    }
    ours.known.nodes = ours.known.nodes.max(theirs.known.nodes);
    ours.solver_nodes = ours.solver_nodes.max(theirs.solver_nodes);
    agrees
}
