//! The attacker's moves.

use super::prover::{Attacks, Prover};
use crate::pattern::{Cell, CellSet, Shape, Threats, tactics};

impl Prover<'_> {
    /// The legal moves of the allowed kind that do not lose at once.
    pub(super) fn attacks(&mut self) -> CellSet {
        let us = self.aim.attacker;
        let allowed = match self.moves_left() {
            // A five needs no search.
            0 | 1 => return CellSet::EMPTY,
            2 => Attacks::Vcf,
            _ => self.aim.allowed,
        };
        let moves = match (allowed, tactics::danger(&self.position)) {
            (Attacks::Vcf, None) => self.cells_making(us, Threats::FOUR),
            (Attacks::Vcf, Some(danger)) => self.cells_making(us, Threats::FOUR) & danger.replies,
            // Even a plain defence may leave an earlier threat standing.
            (_, Some(danger)) => danger.replies,
            (Attacks::Likely, None) => self.likely_threats(),
            (Attacks::Vct, None) => self.possible_threats(),
            (Attacks::All, None) => self.empty,
        };
        moves.into_iter().filter(|&cell| self.may_play(cell)).collect()
    }

    /// Fours, threes, and most moves that could prepare a VCF.
    fn likely_threats(&self) -> CellSet {
        let (position, us) = (&self.position, self.aim.attacker);
        let fours = self.cells_making(us, Threats::FOUR);
        let near_a_four = |cell: Cell, direction: usize| {
            let lane = position.lane(cell, direction);
            lane.gaps(4).any(|gap| fours.contains(lane.cell(gap)))
        };
        let prepares = |&cell: &Cell| {
            let shapes = position.cross(cell, us).shapes();
            (0..4).any(|d| {
                shapes[d] >= Shape::Three || shapes[d] >= Shape::OpenTwo && near_a_four(cell, d)
            })
        };
        position.candidates().into_iter().filter(prepares).collect()
    }
}
