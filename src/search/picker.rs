//! Hands out a node's moves, the most promising first.

use super::history::MAX_RECORD;
use crate::eval::Evaluator;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Position};
use crate::simd;

const MAX_RANK: i32 = 1 << 20;

/// Most nodes try a handful of their moves, so each is selected when needed rather than sorted.
#[derive(Clone)]
pub(super) struct Picker {
    /// Each move's rank above its cell number, which makes the keys distinct.
    keys: [i32; MAX_CELLS],
    moves: [Cell; MAX_CELLS],
    count: usize,
    last_key: i32,
    top_rank: i32,
}

impl Picker {
    pub(super) fn new() -> Picker {
        Picker {
            keys: [0; MAX_CELLS],
            moves: [Cell::default(); MAX_CELLS],
            count: 0,
            last_key: 0,
            top_rank: 0,
        }
    }

    pub(super) fn load(
        &mut self,
        position: &Position,
        evaluator: &mut impl Evaluator,
        moves: CellSet,
        (records, history_weight): (&[i16; MAX_CELLS], i32),
    ) {
        let mut count = 0;
        for cell in moves {
            self.moves[count % MAX_CELLS] = cell;
            count += 1;
        }
        let (moves, keys) = (&self.moves[..count], &mut self.keys[..count]);
        evaluator.rank(position, moves, keys);
        for (key, cell) in keys.iter_mut().zip(moves) {
            let nudge = (i32::from(records[cell.index()]) * history_weight) >> MAX_RECORD.ilog2();
            *key =
                (*key + nudge).clamp(-MAX_RANK, MAX_RANK) * MAX_CELLS as i32 + cell.index() as i32;
        }
        self.keys[count..count + 8].fill(i32::MIN);
        (self.count, self.last_key) = (count, i32::MAX);
    }

    /// The next move, and how far it ranks below the first.
    pub(super) fn next(&mut self) -> Option<(Cell, i32)> {
        let key =
            simd::greatest_below(&self.keys.as_chunks().0[..self.count.div_ceil(8)], self.last_key);
        let rank = key >> MAX_CELLS.ilog2();
        if self.last_key == i32::MAX {
            self.top_rank = rank;
        }
        self.last_key = key;
        (key != i32::MIN).then(|| (Cell::new(key as usize), self.top_rank - rank))
    }
}
