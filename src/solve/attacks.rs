//! The attacker's moves, and the initial proof numbers of each.

use super::prover::{Attacks, Prover};
use super::table::ProofNumbers;
use crate::game::Color;
use crate::pattern::{Cell, CellSet, Shape, Threats, tactics};

/// A move's first proof number grows with the square of how far its promise falls short of this.
const FULL_PROMISE: u32 = 36;
/// What is added for a move that makes neither a four nor an open three.
const QUIET_COST: u32 = 10;

impl Prover<'_> {
    /// The legal moves of the allowed kind that do not lose at once.
    pub(super) fn attacks(&self) -> Vec<(Cell, ProofNumbers)> {
        let (position, us) = (&self.position, self.attacker);
        let allowed = match self.moves_left() {
            // A five needs no search.
            0 | 1 => return Vec::new(),
            2 => Attacks::Vcf,
            _ => self.allowed,
        };
        let moves = match (allowed, tactics::danger(position)) {
            (Attacks::Vcf, None) => self.cells_making(us, Threats::FOUR),
            (Attacks::Vcf, Some(danger)) => self.cells_making(us, Threats::FOUR) & danger.replies,
            // Even a plain defence may leave an earlier threat standing.
            (_, Some(danger)) => danger.replies,
            (Attacks::Vct, None) => self.threatening_moves(),
            (Attacks::All, None) => self.empty,
        };
        let forced = self.can_make(!us, Threats::FIVE);
        let legal = moves.into_iter().filter(|&cell| self.may_play(cell));
        legal
            .map(|cell| {
                (
                    cell,
                    if forced {
                        ProofNumbers { proof: 1, disproof: 1 }
                    } else {
                        self.initial_numbers(cell)
                    },
                )
            })
            .collect()
    }

    /// Fours, threes, and the moves that could prepare a VCF.
    fn threatening_moves(&self) -> CellSet {
        let (position, us) = (&self.position, self.attacker);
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

    fn initial_numbers(&self, cell: Cell) -> ProofNumbers {
        let us = self.attacker;
        let forcing = self.position.threats_at(cell, us).has(Threats::FOUR | Threats::THREE);
        let promise = self.promise(cell, us) + self.promise(cell, !us) / 4;
        let shortfall = FULL_PROMISE.saturating_sub(promise);
        let proof = 2 + shortfall * shortfall / 16 + if forcing { 0 } else { QUIET_COST };
        ProofNumbers { proof, disproof: 4 }
    }

    /// How much a stone of `color` on `cell` would build.
    pub(super) fn promise(&self, cell: Cell, color: Color) -> u32 {
        let worth = |shape| match shape {
            Shape::Dead | Shape::One | Shape::Foul => 0,
            Shape::OpenOne => 1,
            Shape::Two => 2,
            Shape::OpenTwo => 5,
            Shape::WideTwo | Shape::FreeTwo => 6,
            Shape::Three | Shape::WideThree => 7,
            Shape::Four => 10,
            Shape::OpenThree | Shape::FreeThree => 12,
            Shape::OpenFour | Shape::Five => 30,
        };
        self.position.cross(cell, color).shapes().into_iter().map(worth).sum()
    }
}
