//! What the transposition table holds of one position, packed into a word and a few spare bits.

use super::value::{MAX_EVAL, PLY, is_forced, is_loss, is_win};
use crate::eval::StaticEval;
use crate::pattern::Cell;

/// The searches that an entry's age tells apart.
pub(super) const AGES: u8 = 32;
/// The bits that an entry takes beyond its word: half for the upside, and half for the downside.
pub(super) const SPARE_BITS: u32 = 14;
const SWING_STEPS: i32 = 1 << (SPARE_BITS / 2);
const SWING_GRAIN: i32 = 8;

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    None,
    Lower,
    Upper,
    Exact,
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Cell>,
    /// The evaluation's own opinion.
    pub(super) static_eval: StaticEval,
    /// A VCF search has been made, and found nothing.
    pub(super) lacks_vcf: bool,
}

/// Depth is stored in sixteenths of a ply.
const DEPTH_GRAIN: i32 = PLY / 16;

/// The nearest static eval that an entry can hold, so that a stored one equals a fresh one.
pub(super) fn storable(StaticEval { value, upside, downside }: StaticEval) -> StaticEval {
    let round = |swing: i32| {
        ((swing + SWING_GRAIN / 2) / SWING_GRAIN).clamp(0, SWING_STEPS - 1) * SWING_GRAIN
    };
    StaticEval {
        value: value.clamp(-MAX_EVAL, MAX_EVAL),
        upside: round(upside),
        downside: round(downside),
    }
}

impl Entry {
    pub(super) fn unsearched(static_eval: StaticEval) -> Entry {
        Entry { value: 0, bound: Bound::None, depth: 0, best: None, static_eval, lacks_vcf: false }
    }

    /// Whether the value settles a search of the window from `alpha` to `beta`.
    pub(super) fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Lower => self.value >= beta,
            Bound::Upper => self.value <= alpha,
            Bound::Exact => true,
        }
    }

    /// Whether the value is a better guess than `static_eval`.
    pub(super) fn overrules(&self, static_eval: i32) -> bool {
        self.settles(static_eval, static_eval)
    }

    /// Whether the value is a forced result, which holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Lower => is_win(self.value),
            Bound::Upper => is_loss(self.value),
            Bound::Exact => is_forced(self.value),
        }
    }

    /// The word, and the spare bits.
    pub(super) fn pack(self, age: u8) -> (u64, u64) {
        let StaticEval { value: static_eval, upside, downside } = self.static_eval;
        let data = u64::from(self.value as u16)
            | u64::from(static_eval as u16) << 16
            | self.best.map_or(0, |cell| cell.index() as u64 + 1) << 32
            | (((self.depth + DEPTH_GRAIN - 1) / DEPTH_GRAIN).clamp(0, 0x3fff) as u64) << 42
            | (self.bound as u64) << 56
            | u64::from(self.lacks_vcf) << 58
            | u64::from(age) << 59;
        (data, (upside / SWING_GRAIN * SWING_STEPS + downside / SWING_GRAIN) as u64)
    }

    pub(super) fn unpack(data: u64, spare: u64) -> Entry {
        let swing = |bits: u64| (bits % SWING_STEPS as u64) as i32 * SWING_GRAIN;
        Entry {
            value: (data as i16).into(),
            static_eval: StaticEval {
                value: ((data >> 16) as i16).into(),
                upside: swing(spare / SWING_STEPS as u64),
                downside: swing(spare),
            },
            best: ((data >> 32 & 0x3ff) as usize).checked_sub(1).map(Cell::new),
            depth: (data >> 42 & 0x3fff) as i32 * DEPTH_GRAIN,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(data >> 56 & 3) as usize],
            lacks_vcf: data >> 58 & 1 == 1,
        }
    }

    /// The age that [`pack`](Entry::pack) was given.
    pub(super) fn age_of(data: u64) -> u8 {
        (data >> 59) as u8
    }
}
