//! The history heuristics: which moves have lately caused cut-offs.

use super::Tunables;
use super::value::PLY;
use crate::pattern::{Cell, MAX_CELLS, Position};

/// Records stay within plus and minus this.
pub(super) const MAX_HISTORY: i32 = 1 << 10;

/// A record for each cell.
type Row = [i16; MAX_CELLS];

/// Each table's records for the moves of one node, and the most that they add to a logit.
pub(super) type Biases<'a> = [(&'a Row, i32); 3];

/// Where each table starts among one colour's rows. The butterfly history has a row for free moves
/// and one for defences.
const BUTTERFLY: usize = 0;
/// The counter-move history has a row for each last move.
const COUNTER_MOVE: usize = BUTTERFLY + 2;
/// The follow-up history has a row for each move before that.
const FOLLOW_UP: usize = COUNTER_MOVE + MAX_CELLS;
const ROWS_PER_COLOR: usize = FOLLOW_UP + MAX_CELLS;

/// One thread's tables, which last from move to move. They take no memory before its first search.
#[derive(Default)]
pub(crate) struct History(Vec<i16>);

impl History {
    /// Readies the tables for a search. Butterfly records go stale fastest, so they fade.
    pub(super) fn begin_search(&mut self, tunables: &Tunables) {
        if self.0.is_empty() {
            // The system supplies zeroed pages only as they are touched.
            self.0 = vec![0; 2 * ROWS_PER_COLOR * MAX_CELLS];
        }
        for rows in self.0.as_chunks_mut::<MAX_CELLS>().0.chunks_mut(ROWS_PER_COLOR) {
            for record in rows[BUTTERFLY..COUNTER_MOVE].as_flattened_mut() {
                *record = (i32::from(*record) * tunables.history_keep / 64) as i16;
            }
        }
    }

    #[inline(always)]
    pub(super) fn biases(
        &self,
        position: &Position,
        defending: bool,
        tunables: &Tunables,
    ) -> Biases<'_> {
        let [butterfly, counter_move, follow_up] = rows(position, defending);
        let records = self.0.as_chunks().0;
        [
            (&records[butterfly], tunables.history_weight),
            (&records[counter_move], tunables.counter_move_weight),
            (&records[follow_up], tunables.follow_up_weight),
        ]
    }

    /// Rewards the move that caused a cut-off at `depth`, and penalises those that `failed` first.
    pub(super) fn update(
        &mut self,
        position: &Position,
        (defending, depth): (bool, i32),
        (best, failed): (Cell, &[Cell]),
        tunables: &Tunables,
    ) {
        let bonus = tunables.history_base + tunables.history_slope * depth / PLY;
        let continuation = bonus * tunables.continuation_rate / 64;
        for (row, bonus) in
            rows(position, defending).into_iter().zip([bonus, continuation, continuation])
        {
            let records: &mut Row = &mut self.0.as_chunks_mut().0[row];
            let bonus = bonus.clamp(0, MAX_HISTORY / 2);
            // With gravity: a record near its limit moves less.
            let mut add = |cell: Cell, change: i32| {
                let record = &mut records[cell.index()];
                *record += (change - i32::from(*record) * bonus / MAX_HISTORY) as i16;
            };
            add(best, bonus);
            failed.iter().for_each(|&cell| add(cell, -bonus));
        }
    }
}

#[inline(always)]
fn rows(position: &Position, defending: bool) -> [usize; 3] {
    let mut recent = position.stones().iter().rev().map(|cell| cell.index());
    let (last, previous) = (recent.next().unwrap_or(0), recent.next().unwrap_or(0));
    let first = position.to_move().index() * ROWS_PER_COLOR;
    [
        first + BUTTERFLY + usize::from(defending),
        first + COUNTER_MOVE + last,
        first + FOLLOW_UP + previous,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::samples::played;

    #[test]
    fn a_cut_off_counts_after_the_same_moves_and_lasts_into_the_next_search() {
        let (mut history, tunables) = (History::default(), Tunables::default());
        let position = |moves| Position::new(&played(Rule::Freestyle, moves));
        let (best, failed) = (Cell::new(3), Cell::new(4));
        history.begin_search(&tunables);
        for _ in 0..100 {
            history.update(&position("h8i9j9"), (false, 99 * PLY), (best, &[failed]), &tunables);
        }
        history.begin_search(&tunables);
        let records = |moves, cell: Cell| {
            let biases = history.biases(&position(moves), false, &tunables);
            biases.map(|(row, _)| i32::from(row[cell.index()]))
        };
        let faded = MAX_HISTORY * tunables.history_keep / 64;
        assert_eq!(records("a1a2j9", best), [faded, MAX_HISTORY, 0]);
        assert_eq!(records("a1i9a2", failed), [-faded, 0, -MAX_HISTORY]);
        assert_eq!(records("i9j9", best), [0; 3]);
    }
}
