//! Kawano's simulation: proves a position by following the proof of a similar one, which is far
//! cheaper than a search.

use super::prover::Prover;
use super::store::{Cover, Win};
use crate::pattern::{Cell, Threats};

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

    fn simulate_cover(&mut self, model: Cover) -> Option<Cover> {
        let mut defences = self.defences_to_threat(self.proofs.otherwise(model))?;
        for reply in std::mem::take(&mut defences.open) {
            let win = self.after(reply, |prover| prover.simulate_answer(model, reply))?;
            defences.answered.push((reply, win));
        }
        self.cover(&defences)
    }

    /// A proof against `reply`, just played, from the answers that `model` has to it and to others.
    pub(super) fn simulate_answer(&mut self, model: Cover, reply: Cell) -> Option<Win> {
        self.proven_by(|prover| {
            let listed = prover.proofs.listed(model, reply).and_then(|win| prover.simulate(win));
            listed.or_else(|| prover.find_vcf(u32::MAX)).or_else(|| {
                // Most fours only delay: block, and the same defences come up again.
                let block = prover.cells_making(!prover.attacker, Threats::FIVE).first()?;
                prover.simulate(Win { attack: block, cover: model })
            })
        })
    }
}
