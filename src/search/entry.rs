//! What the table holds of one position, packed into a word.

use super::value::{PLY, is_forced, is_loss, is_win};
use crate::pattern::Cell;

/// The searches that an entry's age tells apart.
pub(super) const AGES: u8 = 32;

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    AtLeast,
    AtMost,
    Exact,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Cell>,
    /// The evaluation's own value.
    pub(super) estimate: i32,
    /// A VCF search has been made, and found nothing.
    pub(super) lacks_vcf: bool,
}

/// Depth is stored in sixteenths of a ply.
const DEPTH_GRAIN: i32 = PLY / 16;

impl Entry {
    /// Whether the value settles a search of the window from `alpha` to `beta`.
    pub(super) fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Exact => true,
        }
    }

    /// Whether the value is a forced result, which holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => is_win(self.value),
            Bound::AtMost => is_loss(self.value),
            Bound::Exact => is_forced(self.value),
        }
    }

    pub(super) fn pack(self, age: u8) -> u64 {
        u64::from(self.value as u16)
            | u64::from(self.estimate as u16) << 16
            | self.best.map_or(0, |cell| cell.index() as u64 + 1) << 32
            | (((self.depth + DEPTH_GRAIN - 1) / DEPTH_GRAIN).clamp(0, 0x3fff) as u64) << 42
            | (self.bound as u64) << 56
            | u64::from(self.lacks_vcf) << 58
            | u64::from(age) << 59
    }

    pub(super) fn unpack(data: u64) -> Entry {
        Entry {
            value: (data as i16).into(),
            estimate: ((data >> 16) as i16).into(),
            best: ((data >> 32 & 0x3ff) as usize).checked_sub(1).map(Cell::new),
            depth: (data >> 42 & 0x3fff) as i32 * DEPTH_GRAIN,
            bound: [Bound::None, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [(data >> 56 & 3) as usize],
            lacks_vcf: data >> 58 & 1 == 1,
        }
    }

    /// The age that [`pack`](Entry::pack) was given.
    pub(super) fn age_of(data: u64) -> u8 {
        (data >> 59) as u8
    }
}
