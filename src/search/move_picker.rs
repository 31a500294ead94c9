//! Move ordering: hands out a node's moves, the most promising first.

use std::array::from_fn;
use std::hint::black_box;

use super::history::{Biases, MAX_HISTORY};
use crate::eval::{Evaluator, Policy};
use crate::pattern::{Cell, CellSet, GROUP, MAX_CELLS, Position};
use crate::simd::Cpu;

const MAX_LOGIT: i32 = 1 << 20;
/// The key of a cell that is no move.
const NO_MOVE: i32 = i32::MIN;

/// Most nodes try a handful of their moves, so each is selected when needed rather than sorted.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct MovePicker {
    /// Each move's logit above its cell number, which makes the keys distinct. They come in the
    /// groups of the set of moves.
    keys: Policy,
    groups: usize,
    last_key: i32,
    top_logit: i32,
    cpu: Cpu,
}

impl MovePicker {
    pub(super) fn new(cpu: Cpu) -> MovePicker {
        MovePicker { keys: [0; MAX_CELLS], groups: 0, last_key: 0, top_logit: 0, cpu }
    }

    /// Orders `moves` by the policy and their history.
    pub(super) fn load(
        &mut self,
        position: &Position,
        evaluator: &mut impl Evaluator,
        moves: CellSet,
        history: Biases,
    ) {
        evaluator.policy(position, moves, &mut self.keys);
        let keys = self.keys.as_chunks_mut::<GROUP>().0;
        self.last_key = i32::MAX;
        self.groups = self.cpu.run(
            #[inline(always)]
            |_| {
                // As constants, these make the first lane a special case, and scalar code of all.
                let [lanes, bits]: [[i32; GROUP]; 2] =
                    black_box([from_fn(|lane| lane as i32), from_fn(|lane| 1 << lane)]);
                let mut count = 0;
                for (group, members) in moves.groups() {
                    let (mut made, mut biases) = (keys[group], [0; GROUP]);
                    for (records, weight) in history {
                        for (bias, record) in
                            biases.iter_mut().zip(records.as_chunks::<GROUP>().0[group])
                        {
                            *bias += i32::from(record) * weight;
                        }
                    }
                    for (lane, slot) in made.iter_mut().enumerate() {
                        let logit = (*slot).clamp(-MAX_LOGIT, MAX_LOGIT)
                            + (biases[lane] >> MAX_HISTORY.ilog2());
                        let key = logit * MAX_CELLS as i32 + (group * GROUP) as i32 + lanes[lane];
                        *slot = if i32::from(members) & bits[lane] != 0 { key } else { NO_MOVE };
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
        let key = self.cpu.greatest_below(&self.keys.as_chunks().0[..self.groups], self.last_key);
        let logit = key >> MAX_CELLS.ilog2();
        if self.last_key == i32::MAX {
            self.top_logit = logit;
        }
        self.last_key = key;
        (key != NO_MOVE).then(|| (Cell::new(key as usize), self.top_logit - logit))
    }
}
