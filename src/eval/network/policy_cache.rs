//! The policies that a search has lately asked for. It comes back to a third of its inner nodes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::eval::Policy;
use crate::pattern::{CellSet, GROUP, MAX_CELLS, Position};

/// It starts afresh at either of these, so that it stays within 5 MB.
const MAX_POLICIES: usize = 14_000;
const MAX_GROUPS: usize = (1 << 18) - MAX_CELLS / GROUP;

#[derive(Default)]
pub(super) struct PolicyCache {
    /// Where each key's logits start.
    starts: FxHashMap<u64, u32>,
    /// Only the groups of cells that have a move.
    logits: Vec<[i16; GROUP]>,
}

impl PolicyCache {
    /// A hash of all that the policy depends on, which includes the last two stones.
    #[inline(always)]
    pub(super) fn key(position: &Position, moves: CellSet) -> u64 {
        let recent = position.stones().iter().rev().take(2);
        let recent = recent.fold(0, |all, cell| all * MAX_CELLS + cell.index());
        position.key() ^ FxBuildHasher.hash_one((recent, moves.words()))
    }

    /// Writes the logits of `moves` to `policy`, if it has them.
    #[inline(always)]
    pub(super) fn recall(&self, key: u64, moves: CellSet, policy: &mut Policy) -> bool {
        let Some(&start) = self.starts.get(&key) else { return false };
        let groups = policy.as_chunks_mut::<GROUP>().0;
        for ((group, _), logits) in moves.groups().zip(&self.logits[start as usize..]) {
            groups[group] = logits.map(i32::from);
        }
        true
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, key: u64, moves: CellSet, policy: &Policy) {
        if self.starts.len() >= MAX_POLICIES || self.logits.len() >= MAX_GROUPS {
            self.starts.clear();
            self.logits.clear();
        }
        self.starts.insert(key, self.logits.len() as u32);
        let (groups, narrow) = (policy.as_chunks::<GROUP>().0, |it: i32| {
            it.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        });
        for (group, _) in moves.groups() {
            self.logits.push(groups[group].map(narrow));
        }
    }
}
