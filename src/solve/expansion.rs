//! A node's moves and what is known of each, kept from one visit to the next.

use super::store::Win;
use super::table::ProofNumbers;
use crate::pattern::Cell;

/// These take a few megabytes.
const SLOTS: usize = 1 << 10;

/// A move, and the numbers of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) cell: Cell,
    pub(super) numbers: ProofNumbers,
    /// Whether the table is likely to know it. Probing for every move would be slow.
    pub(super) is_watched: bool,
    /// How many of its siblings' proofs had been found when they were last tried on it.
    pub(super) models_seen: u16,
}

/// The replies in a position with the defender to move, sorted by what is known of them.
#[derive(Default)]
pub(super) struct Defences {
    /// A VCF that answers every legal reply not named below.
    pub(super) threat: Option<Win>,
    pub(super) answered: Vec<(Cell, Win)>,
    pub(super) open: Vec<Cell>,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// The moves that are not yet settled.
    pub(super) children: Vec<Child>,
    /// At an AND node, the replies that are.
    pub(super) defences: Defences,
    /// Answers that took a search, the most useful first.
    pub(super) models: Vec<Win>,
}

/// One thread's latest expansions.
pub(super) struct Expansions(Vec<Option<(u64, Expansion)>>);

impl Expansions {
    pub(super) fn new() -> Expansions {
        Expansions((0..SLOTS).map(|_| None).collect())
    }

    pub(super) fn take(&mut self, key: u64) -> Option<Expansion> {
        Some(self.0[key as usize % SLOTS].take_if(|(stored, _)| *stored == key)?.1)
    }

    pub(super) fn keep(&mut self, key: u64, expansion: Expansion) {
        self.0[key as usize % SLOTS] = Some((key, expansion));
    }
}
