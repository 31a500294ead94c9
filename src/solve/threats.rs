//! The exact test of a threat, which a claim that there is no VCT rests on. It tries every four.

use std::collections::HashSet;

use super::prover::Prover;
use crate::pattern::{Cell, CellSet, Shape, Threats};

/// These take a few megabytes. Forgetting the rest only costs time.
const MOST_FAILURES: usize = 1 << 17;

#[derive(Default)]
struct Walk {
    failed: HashSet<u64>,
    /// If wanted: the cells where one more attacker's stone might have changed the result.
    zone: Option<CellSet>,
}

impl Prover<'_> {
    /// Whether the attacker would have a VCF, of any length, if the defender passed.
    pub(super) fn threatens_vcf(&mut self) -> bool {
        self.position.pass();
        let threatens = self.has_vcf(&mut Walk::default());
        self.position.pass();
        threatens
    }

    /// Every move of the attacker's that threatens a VCF, among some that do not.
    pub(super) fn possible_threats(&mut self) -> CellSet {
        let mut walk = Walk { zone: Some(CellSet::EMPTY), ..Walk::default() };
        let has_vcf = self.has_vcf(&mut walk);
        walk.zone.filter(|_| !has_vcf).map_or(self.empty, |zone| zone & self.empty)
    }

    /// Also true once the budget is spent, so that no threat is ever overlooked.
    fn has_vcf(&mut self, walk: &mut Walk) -> bool {
        let (us, key) = (self.aim.attacker, self.position.key());
        if self.can_make(us, Threats::FIVE) || self.budget.spent() {
            return true;
        }
        if walk.failed.contains(&key) {
            return false;
        }
        if let Some(zone) = &mut walk.zone {
            *zone |= self.helpful_cells();
        }
        let mut fours = self.cells_making(us, Threats::FOUR);
        if self.can_make(!us, Threats::FIVE) && !self.position.rule().has_caps() {
            fours &= self.cells_making(!us, Threats::FIVE);
        }
        let open = fours & self.cells_making(us, Threats::OPEN_FOUR);
        let wins = open.into_iter().chain(fours - open).any(|four| {
            self.may_play(four) && self.after(four, |prover| prover.beats_every_block(walk))
        });
        if !wins && walk.failed.len() < MOST_FAILURES {
            walk.failed.insert(key);
        }
        wins
    }

    fn beats_every_block(&mut self, walk: &mut Walk) -> bool {
        let us = self.aim.attacker;
        let five = self.cells_making(us, Threats::FIVE).first();
        five.filter(|_| !self.can_make(!us, Threats::FIVE)).is_some_and(|five| {
            self.spoilers(five).into_iter().all(|block| {
                !self.may_play(block) || self.after(block, |prover| prover.has_vcf(walk))
            })
        })
    }

    /// The cells where a stone would give the attacker a new four here, or let it play an old one.
    fn helpful_cells(&self) -> CellSet {
        let (position, us) = (&self.position, self.aim.attacker);
        let reaches = |cell: Cell, least: Shape| {
            position.cross(cell, us).shapes().into_iter().any(|shape| shape >= least)
        };
        // A distant stone can make or unmake a foul on a four or its block, or take a cap's place.
        let suspects =
            self.cells_making(us, Threats::SUSPECT) | self.cells_making(!us, Threats::SUSPECT);
        let rests_on_fouls = suspects.into_iter().any(|cell| reaches(cell, Shape::Four));
        if rests_on_fouls || position.rule().has_caps() && self.can_make(us, Threats::FOUR) {
            return self.empty;
        }
        let threes = position.candidates().into_iter().filter(|&cell| reaches(cell, Shape::Three));
        threes.collect::<CellSet>() | self.cells_making(!us, Threats::FIVE)
    }
}
