//! The history heuristic: which moves have lately caused cut-offs.

use super::Tunables;
use crate::game::Color;
use crate::pattern::{Cell, MAX_CELLS, Position};

/// Records stay within plus and minus this.
pub(super) const MAX_HISTORY: i32 = 1 << 10;

/// Each table's records for the moves of one node, and the most that they add to a logit.
pub(super) type Biases<'a> = [(&'a [i16; MAX_CELLS], i32); 1];

/// A record for each colour and cell. Defences are kept apart from free moves.
pub(super) struct History([[[i16; MAX_CELLS]; 2]; 2]);

impl History {
    pub(super) fn new() -> History {
        History([[[0; MAX_CELLS]; 2]; 2])
    }

    pub(super) fn biases(
        &self,
        position: &Position,
        defending: bool,
        tunables: &Tunables,
    ) -> Biases<'_> {
        [(&self.0[position.to_move().index()][usize::from(defending)], tunables.history_weight)]
    }

    /// Adds `bonus` with gravity: a record near its limit moves less.
    pub(super) fn update(&mut self, color: Color, defending: bool, cell: Cell, bonus: i32) {
        let record = &mut self.0[color.index()][usize::from(defending)][cell.index()];
        let bonus = bonus.clamp(-MAX_HISTORY / 2, MAX_HISTORY / 2);
        *record += (bonus - i32::from(*record) * bonus.abs() / MAX_HISTORY) as i16;
    }
}
