//! Backs scores and proofs up from each position to those before it.

use std::collections::BTreeSet;

use anyhow::Result;

use super::entry::Entry;
use super::key::{Images, Key};
use super::positions::{Changes, Positions, legal_moves, update};
use crate::engine::Claim;
use crate::game::Game;
use crate::search::Score;

/// Mends the `changed` entries and all that rest on them, by whatever order of moves.
pub(super) fn back_up(table: &mut Changes, changed: BTreeSet<Key>) -> Result<()> {
    let mut pending = changed.clone();
    // The last key has the most stones, so each entry is mended once, after its children.
    while let Some(key) = pending.pop_last() {
        let Some(entry) = table.entry_of(&key)?.filter(Entry::has_score) else { continue };
        let game = key.game()?;
        let mended = minimax(table, &game, entry)?;
        if update(table, &key, |entry| *entry = mended)? || changed.contains(&key) {
            pending.extend(Images::of(&game).before());
        }
    }
    Ok(())
}

/// The entry with the score and the state that its children give it.
pub(super) fn minimax(table: &impl Positions, game: &Game, mut entry: Entry) -> Result<Entry> {
    if entry.known.is_proved {
        return Ok(entry);
    }
    let children = table.scored_children(game)?;
    let moves = || children.iter().map(|child| child.entry.known.clone().a_move_earlier());
    let best = moves().max_by_key(|known| known.merit());
    let score = best.as_ref().and_then(|known| known.score);
    let all_lose = || game.outcome().is_none() && legal_moves(game).count() == children.len();
    match (best.map(|known| known.proved()), score) {
        (Some(Some(Claim::Win)), Some(win)) => entry.prove(win),
        // With no legal move, the next stone is a foul.
        (None | Some(Some(Claim::Loss)), loss) if all_lose() => {
            entry.prove(loss.unwrap_or(Score::Loss(1)));
        }
        _ => {
            let scores = moves().filter_map(|known| known.score).chain(entry.rest);
            entry.known.score =
                scores.max_by_key(|score| score.rank()).or(Some(Score::Estimate(0)));
            entry.is_exhausted =
                entry.rest.is_none() && !children.iter().any(|child| child.entry.is_open());
        }
    }
    Ok(entry)
}
