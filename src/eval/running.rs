//! A total that follows a position lazily.

use crate::pattern::{Position, Step};

/// A value for each ply of the current line, of which only the stale ones are ever recomputed.
pub(super) struct Running<T> {
    plies: Vec<(u64, T)>,
}

impl<T: Copy> Running<T> {
    pub(super) fn new(root: &Position, total: T) -> Running<T> {
        debug_assert_eq!(root.ply(), 0);
        Running { plies: vec![(root.key(), total)] }
    }

    /// Drops the plies that `position` has left.
    #[inline(always)]
    fn rewind(&mut self, position: &Position) {
        let steps = position.steps();
        let mut shared = steps.len().min(self.plies.len());
        while self.plies[shared - 1].0 != steps[shared - 1].key {
            shared -= 1;
        }
        self.plies.truncate(shared);
    }

    /// The total for `position`. `advance` takes a total from one step to the next.
    #[inline(always)]
    pub(super) fn catch_up(
        &mut self,
        position: &Position,
        mut advance: impl FnMut(&mut T, &Step, &Step),
    ) -> &T {
        self.rewind(position);
        let steps = position.steps();
        for ply in self.plies.len()..steps.len() {
            self.plies.extend_from_within(ply - 1..);
            self.plies[ply].0 = steps[ply].key;
            advance(&mut self.plies[ply].1, &steps[ply - 1], &steps[ply]);
        }
        &self.plies[steps.len() - 1].1
    }
}
