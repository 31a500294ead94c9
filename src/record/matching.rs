//! What a collection is searched by.

use super::Record;
use crate::game::{Game, canonical_stones};

impl Record {
    /// Whether a player's name has these words, in any case and order.
    ///
    /// ```
    /// let record: wuzi::record::Record = "(;PB[Ada Byron];B[hh])".parse()?;
    /// assert!(record.has_player("byron, ada") && !record.has_player("Bo"));
    /// # Ok::<(), wuzi::record::RecordError>(())
    /// ```
    pub fn has_player(&self, words: &str) -> bool {
        let words = words.to_lowercase();
        let mut names = self.player_names().map(|name| name.to_lowercase());
        names.any(|name| words.split([' ', ',']).all(|word| name.contains(word)))
    }

    /// Whether the game passes through `position`, in any move order, rotation or reflection.
    pub fn reaches(&self, position: &Game) -> bool {
        let (game, stones) = (self.game(), position.stones());
        let shape = |stones| canonical_stones(stones, game.size());
        let start = game.stones().get(..stones.len());
        position.size() == game.size() && start.is_some_and(|start| shape(start) == shape(stones))
    }
}
