//! Experts: each variant has matrices of its own, for calm situations and for sharp ones.
//!
//! More weights cost no time, since a position uses only one set. An expert's matrix is stored as
//! a shared one plus deltas, so that a rare variant still learns from the games of the others.

use std::ops::Range;

use super::layout::{self, DELTAS};
use crate::eval::features::Variant;
use crate::pattern::{Cell, Position, Threats};

#[derive(Clone, Copy)]
pub(crate) struct Expert {
    variant: Variant,
    is_sharp: bool,
}

impl Expert {
    /// The calm one and the sharp one.
    pub(crate) fn pair(variant: Variant) -> [Expert; 2] {
        [false, true].map(|is_sharp| Expert { variant, is_sharp })
    }

    /// Which of a pair judges a position. It is sharp if the side to move faces an open three.
    #[inline(always)]
    pub(crate) fn of_position(position: &Position) -> usize {
        position.threats(!position.to_move()).has(Threats::OPEN_FOUR).into()
    }

    /// Which of a pair judges a threat cell. It is sharp if its side would make a four there.
    #[inline(always)]
    pub(crate) fn of_cell(position: &Position, cell: Cell, is_for_mover: bool) -> usize {
        let side = if is_for_mover { position.to_move() } else { !position.to_move() };
        position.threats_at(cell, side).has(Threats::FOUR).into()
    }

    /// The stored matrices that add up to its own for `part`. The shared one comes first.
    pub(crate) fn terms(self, part: &Range<usize>) -> Vec<Range<usize>> {
        let numbers =
            [self.variant as usize].into_iter().chain(self.is_sharp.then_some(DELTAS - 1));
        [part.clone()]
            .into_iter()
            .chain(numbers.map(|number| layout::delta(part, number)))
            .collect()
    }

    /// Its own matrix for `part`.
    pub(super) fn matrix(self, weights: &[i16], part: &Range<usize>) -> Vec<i16> {
        let mut sums = vec![0_i16; part.len()];
        for term in self.terms(part) {
            for (sum, &weight) in sums.iter_mut().zip(&weights[term]) {
                *sum = sum.saturating_add(weight);
            }
        }
        sums
    }
}
