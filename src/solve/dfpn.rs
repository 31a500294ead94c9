//! Depth-first proof-number search (df-pn): always expand the most-proving node.
//!
//! The attacker moves at OR nodes, and the defender at AND nodes. As in df-pn+, a new node starts
//! with heuristic numbers, and a move has a cost.

use super::defences::Defences;
use super::prover::{Attacks, Prover};
use super::store::Win;
use super::table::{INFINITE, ProofNumbers, Status};
use crate::pattern::{Cell, Threats, tactics};

const UNBOUNDED: ProofNumbers = ProofNumbers { proof: INFINITE, disproof: INFINITE };

/// Each move costs a little, or the search would drown in fours that lead nowhere.
const EDGE_COST: u32 = 4;
/// The defender's fours come last: they seldom save the game, and are cheap once the rest is proved.
const COUNTER_FOUR: ProofNumbers = ProofNumbers { proof: 10, disproof: 200 };
/// The first guess for any other reply; a promising one is easier to refute the attack with.
const REPLY: ProofNumbers = ProofNumbers { proof: 20, disproof: 60 };

/// A move, and the numbers of the position after it.
type Child = (Cell, ProofNumbers);

impl Prover<'_> {
    /// Searches this position, whoever is to move, for about `nodes` more nodes.
    pub(super) fn search(&mut self, allowed: Attacks, nodes: u64) -> Status {
        self.allowed = allowed;
        self.budget.allowance = self.budget.nodes.saturating_add(nodes);
        let status = self.visit(UNBOUNDED);
        self.budget.allowance = u64::MAX;
        status
    }

    /// Works on this position until it is settled, or one of its numbers reaches its threshold.
    fn visit(&mut self, thresholds: ProofNumbers) -> Status {
        let (known, since) = (self.probe(self.position.key()), self.budget.nodes);
        let status = match known {
            Some(settled @ (Status::Proven(_) | Status::DISPROVEN)) => return settled,
            _ if self.position.to_move() != self.attacker => self.and_node(thresholds),
            Some(_) => self.or_node(thresholds),
            None => {
                self.find_vcf(u32::MAX).map_or_else(|| self.or_node(thresholds), Status::Proven)
            }
        };
        self.store(status, since)
    }

    fn or_node(&mut self, thresholds: ProofNumbers) -> Status {
        let edge_cost = if self.can_make(!self.attacker, Threats::FIVE) { 0 } else { EDGE_COST };
        let mut children = self.attacks();
        for (attack, numbers) in &mut children {
            match self.probe(self.position.key_after(*attack)) {
                Some(Status::Proven(win)) => return Status::Proven(Win { attack: *attack, ..win }),
                Some(Status::Open(known)) => *numbers = known,
                None => {}
            }
        }
        loop {
            let Some((best, second_best)) = two_least(&children, |numbers| numbers.proof) else {
                return Status::DISPROVEN;
            };
            let (attack, child) = children[best];
            let own = ProofNumbers {
                proof: add(child.proof, edge_cost),
                disproof: total(&children, |n| n.disproof),
            };
            if self.must_leave(own, thresholds) {
                return Status::Open(own);
            }
            let inner = ProofNumbers {
                proof: one_plus_epsilon(second_best).min(thresholds.proof - edge_cost),
                disproof: thresholds.disproof - (own.disproof - child.disproof),
            };
            match self.after(attack, |prover| prover.visit(inner)) {
                Status::Proven(win) => return Status::Proven(Win { attack, ..win }),
                Status::Open(numbers) => children[best].1 = numbers,
            }
        }
    }

    fn and_node(&mut self, thresholds: ProofNumbers) -> Status {
        let defences = match self.allowed {
            _ if tactics::quick_win(&self.position).is_some() => None,
            Attacks::All => self.all_defences(None),
            _ => self.defences_to_threat(None),
        };
        let Some(mut defences) = defences else { return Status::DISPROVEN };
        let mut children = Vec::new();
        for reply in std::mem::take(&mut defences.open) {
            match self.probe(self.position.key_after(reply)) {
                Some(Status::Proven(win)) => defences.answered.push((reply, win)),
                Some(Status::Open(numbers)) => children.push((reply, numbers)),
                None => children.push((reply, self.initial_reply_numbers(reply))),
            }
        }
        while let Some((best, second_best)) = two_least(&children, |numbers| numbers.disproof) {
            let (reply, child) = children[best];
            if child.disproof == 0 {
                return Status::DISPROVEN;
            }
            let own =
                ProofNumbers { proof: total(&children, |n| n.proof), disproof: child.disproof };
            if self.must_leave(own, thresholds) {
                return Status::Open(own);
            }
            let inner = ProofNumbers {
                proof: thresholds.proof - (own.proof - child.proof),
                disproof: one_plus_epsilon(second_best).min(thresholds.disproof),
            };
            let status =
                self.after(reply, |prover| match prover.simulate_siblings(&defences, reply) {
                    Some(win) => Status::Proven(win),
                    None => prover.visit(inner),
                });
            match status {
                Status::Proven(win) => defences.answered.push((children.remove(best).0, win)),
                Status::Open(numbers) => children[best].1 = numbers,
            }
        }
        match self.cover(&defences) {
            Some(cover) => Status::Proven(cover.into()),
            None => Status::DISPROVEN,
        }
    }

    /// On the first visit after `reply`, tries the answers to the replies before it.
    fn simulate_siblings(&mut self, defences: &Defences, reply: Cell) -> Option<Win> {
        let &(_, latest) = defences.answered.last()?;
        if self.probe(self.position.key()).is_some() {
            return None;
        }
        if self.can_make(!self.attacker, Threats::FIVE) {
            let model = self.cover(defences)?;
            self.simulate_answer(model, reply)
        } else {
            self.proven_by(|prover| prover.find_vcf(u32::MAX)).or_else(|| self.simulate(latest))
        }
    }

    fn initial_reply_numbers(&self, reply: Cell) -> ProofNumbers {
        if self.position.threats_at(reply, !self.attacker).has(Threats::FOUR) {
            return COUNTER_FOUR;
        }
        let worth = self.promise(reply, self.attacker) + self.promise(reply, !self.attacker);
        ProofNumbers { disproof: REPLY.disproof.saturating_sub(worth).max(4), ..REPLY }
    }

    fn must_leave(&self, own: ProofNumbers, thresholds: ProofNumbers) -> bool {
        own.proof >= thresholds.proof || own.disproof >= thresholds.disproof || self.budget.spent()
    }
}

/// The index of the child with the least `number`, and the next least number. Children with an
/// infinite number are out of the running.
fn two_least(children: &[Child], number: impl Fn(ProofNumbers) -> u32) -> Option<(usize, u32)> {
    let (mut best, mut least, mut second_best) = (None, INFINITE, INFINITE);
    for (index, &(_, numbers)) in children.iter().enumerate() {
        second_best = second_best.min(least.max(number(numbers)));
        if number(numbers) < least {
            (best, least) = (Some(index), number(numbers));
        }
    }
    Some((best?, second_best))
}

/// Transpositions are counted many times over, so sums can overflow. They stay finite.
fn add(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(INFINITE - 1)
}

fn total(children: &[Child], number: impl Fn(ProofNumbers) -> u32) -> u32 {
    children.iter().fold(0, |sum, &(_, numbers)| add(sum, number(numbers)))
}

/// The 1 + ε trick: staying with a child a little after it is overtaken stops thrashing.
fn one_plus_epsilon(number: u32) -> u32 {
    number.saturating_add(number / 2 + 1)
}
