//! Kawano's simulation: proves a position by following the proof of a similar one, which is far
//! cheaper than a search.

use super::expansion::Defences;
use super::prover::{Attacks, Prover};
use super::store::{Cover, Win};
use crate::pattern::{Cell, CellSet, Threats};

impl Prover<'_> {
    /// A proof that plays as `model` does, with the attacker to move.
    pub(super) fn simulate(&mut self, model: Win) -> Option<Win> {
        self.five().or_else(|| {
            self.proven_by(|prover| {
                let attack = model.attack;
                if prover.budget.spent() || !prover.may_play(attack) {
                    return None;
                }
                let copy = |prover: &mut Self| prover.simulate_cover(model.cover).map(Win::from);
                Some(Win { attack, ..prover.after(attack, |prover| prover.proven_by(copy))? })
            })
        })
    }

    /// Tries a VCF and then the `models` in turn, and moves the one that works to the front.
    pub(super) fn simulate_any(&mut self, models: &mut [Win]) -> Option<Win> {
        self.proven_by(|prover| prover.find_vcf(u32::MAX)).or_else(|| {
            let mut tries = models.iter().enumerate();
            let (index, win) = tries.find_map(|(index, &it)| Some((index, self.simulate(it)?)))?;
            models[..=index].rotate_right(1);
            Some(win)
        })
    }

    fn simulate_cover(&mut self, model: Cover) -> Option<Cover> {
        let otherwise = self.common.proofs.otherwise(model);
        let Some(mut defences) = self.defences_to_threat(otherwise) else {
            return self.simulate_quiet_cover(model, otherwise?);
        };
        for reply in std::mem::take(&mut defences.open) {
            let win = self.after(reply, |prover| prover.simulate_answer(model, reply))?;
            defences.answered.push((reply, win));
        }
        self.cover(&defences)
    }

    /// After a quiet move, every reply needs an answer.
    fn simulate_quiet_cover(&mut self, model: Cover, otherwise: Win) -> Option<Cover> {
        if self.aim.allowed < Attacks::All || self.can_make(!self.aim.attacker, Threats::FIVE) {
            return None;
        }
        // To fail early: first the null move, and then the replies that needed their own answers.
        self.after(self.null_move()?, |prover| prover.simulate(otherwise))?;
        let listed: CellSet = self.common.proofs.replies(model).map(|(cell, _)| cell).collect();
        let mut defences = Defences::default();
        for reply in listed.into_iter().chain(self.empty - listed) {
            if self.may_play(reply) {
                let win = self.after(reply, |prover| {
                    let usual =
                        if listed.contains(reply) { None } else { prover.simulate(otherwise) };
                    usual.or_else(|| prover.simulate_answer(model, reply))
                })?;
                defences.answered.push((reply, win));
            }
        }
        self.cover(&defences)
    }

    /// A proof against `reply`, just played, from the answers that `model` has to it and to others.
    pub(super) fn simulate_answer(&mut self, model: Cover, reply: Cell) -> Option<Win> {
        self.proven_by(|prover| {
            let listed =
                prover.common.proofs.listed(model, reply).and_then(|win| prover.simulate(win));
            listed.or_else(|| prover.find_vcf(u32::MAX)).or_else(|| {
                // Most fours only delay: block, and the same defences come up again.
                let block = prover.cells_making(!prover.aim.attacker, Threats::FIVE).first()?;
                prover.simulate(Win { attack: block, cover: model })
            })
        })
    }
}
