//! Move ordering: hands out a node's moves, the most promising first.

use super::history::MAX_HISTORY;
use crate::eval::{Evaluator, Policy};
use crate::pattern::{Cell, CellSet, GROUP, MAX_CELLS, Position};
use crate::simd;

const MAX_LOGIT: i32 = 1 << 20;

/// Most nodes try a handful of their moves, so each is selected when needed rather than sorted.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct MovePicker {
    /// Each move's logit above its cell number, which makes the keys distinct. They come in the
    /// groups of the set of moves, where a cell that is no move has the least key.
    keys: Policy,
    groups: usize,
    last_key: i32,
    top_logit: i32,
}

impl MovePicker {
    pub(super) fn new() -> MovePicker {
        MovePicker { keys: [0; MAX_CELLS], groups: 0, last_key: 0, top_logit: 0 }
    }

    pub(super) fn load(
        &mut self,
        position: &Position,
        evaluator: &mut impl Evaluator,
        moves: CellSet,
        (records, history_weight): (&[i16; MAX_CELLS], i32),
    ) {
        evaluator.policy(position, moves, &mut self.keys);
        let (keys, records) =
            (self.keys.as_chunks_mut::<GROUP>().0, records.as_chunks::<GROUP>().0);
        self.last_key = i32::MAX;
        self.groups = simd::accelerated(
            #[inline(always)]
            || {
                let mut count = 0;
                for (group, members) in moves.groups() {
                    let mut made = keys[group];
                    for (lane, key) in made.iter_mut().enumerate() {
                        let nudge = (i32::from(records[group][lane]) * history_weight)
                            >> MAX_HISTORY.ilog2();
                        let logit = (*key).clamp(-MAX_LOGIT, MAX_LOGIT) + nudge;
                        let ranked = logit * MAX_CELLS as i32 + (group * GROUP + lane) as i32;
                        *key = if i32::from(members) & 1 << lane != 0 { ranked } else { i32::MIN };
                    }
                    keys[count] = made;
                    count += 1;
                }
                count
            },
        );
    }

    /// The next move, and how far its logit is below the first one's.
    pub(super) fn next(&mut self) -> Option<(Cell, i32)> {
        let key = simd::greatest_below(&self.keys.as_chunks().0[..self.groups], self.last_key);
        let logit = key >> MAX_CELLS.ilog2();
        if self.last_key == i32::MAX {
            self.top_logit = logit;
        }
        self.last_key = key;
        (key != i32::MIN).then(|| (Cell::new(key as usize), self.top_logit - logit))
    }
}
