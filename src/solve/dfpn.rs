//! Depth-first proof-number search: always expand whatever looks cheapest to settle.

use super::defences::Defences;
use super::prover::{Prover, Repertoire};
use super::store::Win;
use super::table::{INFINITE, Numbers, Status};
use crate::pattern::{Cell, Threats, tactics};

const UNBOUNDED: Numbers = Numbers { proof: INFINITE, disproof: INFINITE };

/// Each move costs a little, or the search would drown in fours that lead nowhere.
const TOLL: u32 = 4;
/// The defender's fours come last: they seldom save the game, and are cheap once the rest is proved.
const COUNTER_FOUR: Numbers = Numbers { proof: 10, disproof: 200 };
/// The first guess for any other reply; a promising one is easier to refute the attack with.
const REPLY: Numbers = Numbers { proof: 20, disproof: 60 };

/// A move, and the numbers of the position after it.
type Child = (Cell, Numbers);

impl Prover<'_> {
    /// Searches this position, whoever is to move, for about `nodes` more nodes.
    pub(super) fn search(&mut self, repertoire: Repertoire, nodes: u64) -> Status {
        self.repertoire = repertoire;
        self.budget.allowance = self.budget.nodes.saturating_add(nodes);
        let status = self.visit(UNBOUNDED);
        self.budget.allowance = u64::MAX;
        status
    }

    /// Works on this position until it is settled, or one of its numbers reaches its bound.
    fn visit(&mut self, bounds: Numbers) -> Status {
        let (known, since) = (self.recall(self.position.key()), self.budget.nodes);
        let status = match known {
            Some(settled @ (Status::Proven(_) | Status::REFUTED)) => return settled,
            _ if self.position.to_move() != self.attacker => self.defend(bounds),
            Some(_) => self.attack(bounds),
            None => self.quick_fours(u32::MAX).map_or_else(|| self.attack(bounds), Status::Proven),
        };
        self.remember(status, since)
    }

    fn attack(&mut self, bounds: Numbers) -> Status {
        let toll = if self.can_make(!self.attacker, Threats::FIVE) { 0 } else { TOLL };
        let mut children = self.attacks();
        for (attack, numbers) in &mut children {
            match self.recall(self.position.key_after(*attack)) {
                Some(Status::Proven(win)) => return Status::Proven(Win { attack: *attack, ..win }),
                Some(Status::Open(known)) => *numbers = known,
                None => {}
            }
        }
        loop {
            let Some((best, runner_up)) = two_least(&children, |numbers| numbers.proof) else {
                return Status::REFUTED;
            };
            let (attack, child) = children[best];
            let own = Numbers {
                proof: add(child.proof, toll),
                disproof: total(&children, |n| n.disproof),
            };
            if self.must_leave(own, bounds) {
                return Status::Open(own);
            }
            let inner = Numbers {
                proof: widen(runner_up).min(bounds.proof - toll),
                disproof: bounds.disproof - (own.disproof - child.disproof),
            };
            match self.after(attack, |prover| prover.visit(inner)) {
                Status::Proven(win) => return Status::Proven(Win { attack, ..win }),
                Status::Open(numbers) => children[best].1 = numbers,
            }
        }
    }

    fn defend(&mut self, bounds: Numbers) -> Status {
        let defences = match self.repertoire {
            _ if tactics::quick_win(&self.position).is_some() => None,
            Repertoire::Everything => self.all_defences(None),
            _ => self.defences_to_threat(None),
        };
        let Some(mut defences) = defences else { return Status::REFUTED };
        let mut children = Vec::new();
        for reply in std::mem::take(&mut defences.open) {
            match self.recall(self.position.key_after(reply)) {
                Some(Status::Proven(win)) => defences.answered.push((reply, win)),
                Some(Status::Open(numbers)) => children.push((reply, numbers)),
                None => children.push((reply, self.guess_for_reply(reply))),
            }
        }
        while let Some((best, runner_up)) = two_least(&children, |numbers| numbers.disproof) {
            let (reply, child) = children[best];
            if child.disproof == 0 {
                return Status::REFUTED;
            }
            let own = Numbers { proof: total(&children, |n| n.proof), disproof: child.disproof };
            if self.must_leave(own, bounds) {
                return Status::Open(own);
            }
            let inner = Numbers {
                proof: bounds.proof - (own.proof - child.proof),
                disproof: widen(runner_up).min(bounds.disproof),
            };
            let status = self.after(reply, |prover| match prover.borrow_answer(&defences, reply) {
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
            None => Status::REFUTED,
        }
    }

    /// On the first visit after `reply`, tries the answers to the replies before it.
    fn borrow_answer(&mut self, defences: &Defences, reply: Cell) -> Option<Win> {
        let &(_, latest) = defences.answered.last()?;
        if self.recall(self.position.key()).is_some() {
            return None;
        }
        if self.can_make(!self.attacker, Threats::FIVE) {
            let model = self.cover(defences)?;
            self.imitate_answer(model, reply)
        } else {
            self.proven_by(|prover| prover.quick_fours(u32::MAX)).or_else(|| self.imitate(latest))
        }
    }

    fn guess_for_reply(&self, reply: Cell) -> Numbers {
        if self.position.threats_at(reply, !self.attacker).has(Threats::FOUR) {
            return COUNTER_FOUR;
        }
        let worth = self.promise(reply, self.attacker) + self.promise(reply, !self.attacker);
        Numbers { disproof: REPLY.disproof.saturating_sub(worth).max(4), ..REPLY }
    }

    fn must_leave(&self, own: Numbers, bounds: Numbers) -> bool {
        own.proof >= bounds.proof || own.disproof >= bounds.disproof || self.budget.spent()
    }
}

/// The index of the child with the least `number`, and the next least number. Children with an
/// infinite number are out of the running.
fn two_least(children: &[Child], number: impl Fn(Numbers) -> u32) -> Option<(usize, u32)> {
    let (mut best, mut least, mut runner_up) = (None, INFINITE, INFINITE);
    for (index, &(_, numbers)) in children.iter().enumerate() {
        runner_up = runner_up.min(least.max(number(numbers)));
        if number(numbers) < least {
            (best, least) = (Some(index), number(numbers));
        }
    }
    Some((best?, runner_up))
}

/// Transpositions are counted many times over, so sums can overflow. They stay finite.
fn add(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(INFINITE - 1)
}

fn total(children: &[Child], number: impl Fn(Numbers) -> u32) -> u32 {
    children.iter().fold(0, |sum, &(_, numbers)| add(sum, number(numbers)))
}

/// Staying with a child somewhat after it is overtaken stops the search from thrashing.
fn widen(number: u32) -> u32 {
    number.saturating_add(number / 2 + 1)
}
