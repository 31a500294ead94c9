//! The favourites: the moves whose first logit is near the top.
//!
//! They send a second round of messages, so that a move can gain by serving the aims of several.
//! A message fades as its sender's logit nears the threshold, so the policy has no jumps.

use super::MARGIN;
use super::accumulator::ByCell;
use super::layout::{CHANNELS, FAVOURITE_GAP, WEIGHT_ONE};
use super::links::{LinkTable, Links};
use crate::eval::Policy;
use crate::pattern::{Cell, CellSet, GROUP, Position};

pub(super) struct Favourite {
    pub(super) inputs: [i16; CHANNELS],
    pub(super) links: Links,
    pub(super) cell: Cell,
}

/// Takes the moves' channels and their first logits, which it overwrites.
#[inline(always)]
pub(super) fn find(
    (position, table): (&Position, LinkTable),
    (moves, cells): (CellSet, &ByCell),
    logits: &mut Policy,
    found: &mut Vec<Favourite>,
) {
    // As a constant, this makes the first lane a special case, and scalar code of all.
    let bits: [i32; GROUP] = std::hint::black_box(std::array::from_fn(|lane| 1 << lane));
    let (groups, mut tops) = (logits.as_chunks_mut::<GROUP>().0, [i32::MIN; GROUP]);
    for (group, members) in moves.groups() {
        let mut logits = groups[group];
        for lane in 0..GROUP {
            logits[lane] =
                if i32::from(members) & bits[lane] != 0 { logits[lane] } else { i32::MIN };
            tops[lane] = tops[lane].max(logits[lane]);
        }
        groups[group] = logits;
    }
    let least = tops.into_iter().fold(i32::MIN, i32::max).saturating_sub(FAVOURITE_GAP);
    let mut words = [[0_u8; 8]; 8];
    for (group, _) in moves.groups() {
        let mut above = 0;
        for lane in 0..GROUP {
            above |= if groups[group][lane] > least { bits[lane] } else { 0 };
        }
        words.as_flattened_mut()[group] = above as u8;
    }
    found.clear();
    for cell in CellSet::from_words(words.map(u64::from_le_bytes)) {
        let (lead, mut inputs) =
            (logits[cell.index()] - least, cells[MARGIN + cell.index()].clip().0);
        for input in &mut inputs {
            *input = ((i32::from(*input) * lead) >> WEIGHT_ONE.ilog2()) as i16;
        }
        found.push(Favourite { inputs, links: table.around(position, cell), cell });
    }
}
