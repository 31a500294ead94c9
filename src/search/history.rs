//! Which moves have lately caused cut-offs.

use crate::game::Color;
use crate::pattern::{Cell, MAX_CELLS};

/// Records stay within plus and minus this.
pub(super) const MAX_RECORD: i32 = 1 << 10;

/// A record for each colour and cell. Defences are kept apart from free moves.
pub(super) struct History([[[i16; MAX_CELLS]; 2]; 2]);

impl History {
    pub(super) fn new() -> History {
        History([[[0; MAX_CELLS]; 2]; 2])
    }

    pub(super) fn records(&self, color: Color, defending: bool) -> &[i16; MAX_CELLS] {
        &self.0[color.index()][usize::from(defending)]
    }

    /// Moves a record by `bonus`, and the less the nearer it already is to that end.
    pub(super) fn adjust(&mut self, color: Color, defending: bool, cell: Cell, bonus: i32) {
        let record = &mut self.0[color.index()][usize::from(defending)][cell.index()];
        let bonus = bonus.clamp(-MAX_RECORD / 2, MAX_RECORD / 2);
        *record += (bonus - i32::from(*record) * bonus.abs() / MAX_RECORD) as i16;
    }
}
