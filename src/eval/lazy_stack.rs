//! Lazy updates: incremental state that catches up with the position only when it is read.

use crate::pattern::{Position, Step};

/// A value for each ply of the current line, of which only the stale ones are ever recomputed.
pub(super) struct LazyStack<T> {
    /// Those past `known` are kept for reuse.
    plies: Vec<(u64, T)>,
    known: usize,
}

impl<T: Copy> LazyStack<T> {
    pub(super) fn new(root: &Position, total: T) -> LazyStack<T> {
        assert_eq!(root.ply(), 0);
        LazyStack { plies: vec![(root.key(), total)], known: 1 }
    }

    /// The total for `position`. `advance` writes a total from the one before, given both their steps.
    #[inline(always)]
    pub(super) fn catch_up(
        &mut self,
        position: &Position,
        mut advance: impl FnMut(&T, &mut T, &Step, &Step),
    ) -> &T {
        let steps = position.steps();
        if self.plies.len() < steps.len() {
            self.plies.resize(steps.len(), self.plies[0]);
        }
        let mut shared = steps.len().min(self.known);
        while self.plies[shared - 1].0 != steps[shared - 1].key {
            shared -= 1;
        }
        for ply in shared..steps.len() {
            let [(_, before), (key, total), ..] = &mut self.plies[ply - 1..] else {
                unreachable!("there is a total for each step")
            };
            *key = steps[ply].key;
            advance(before, total, &steps[ply - 1], &steps[ply]);
        }
        self.known = steps.len();
        &self.plies[steps.len() - 1].1
    }
}
