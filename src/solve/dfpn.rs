//! Depth-first proof-number search (df-pn): always expand the most-proving node.
//!
//! The attacker moves at OR nodes, and the defender at AND nodes. As in df-pn+, a new node starts
//! with heuristic numbers, and a move has a cost.

use std::sync::atomic::Ordering::Relaxed;

use super::expansion::{Child, Expansion};
use super::prover::{Attacks, Prover};
use super::store::Win;
use super::table::{INFINITE, ProofNumbers, Status};
use crate::pattern::{Cell, Threats, tactics};

const UNBOUNDED: ProofNumbers = ProofNumbers { proof: INFINITE, disproof: INFINITE };
/// Each move costs a little, or the search would drown in fours that lead nowhere.
const EDGE_COST: u32 = 4;
/// A thread leaves the best attack to another for one whose number is up to this many times as high.
const ATTACK_SPREAD: u32 = 2;
/// The same for replies, where it is wider because a proof needs them all.
const REPLY_SPREAD: u32 = 8;
/// How many of an AND node's open replies are searched side by side.
const WINDOW: usize = 4;
/// How many of its siblings' proofs are tried on a reply.
const MODELS: usize = 3;

impl Prover<'_> {
    /// Works on this position until it is settled, or the budget is spent.
    pub(super) fn visit_to_the_end(&mut self) -> Status {
        loop {
            let status = self.visit(UNBOUNDED);
            if status.is_settled() || self.budget.spent() {
                return status;
            }
        }
    }

    /// Works on this position until it is settled, or one of its numbers reaches its threshold.
    fn visit(&mut self, thresholds: ProofNumbers) -> Status {
        let (known, since) = (self.probe(self.position.key()), self.budget.nodes);
        let is_or_node = self.position.to_move() == self.aim.attacker;
        let status = match known {
            Some(status) if status.is_settled() => return status,
            Some(Status::Open(numbers)) if reaches(numbers, thresholds) => {
                return Status::Open(numbers);
            }
            Some(_) => self.work_on(is_or_node, thresholds),
            None => {
                let at_sight = if is_or_node {
                    self.find_vcf(u32::MAX).map(Status::Proven)
                } else {
                    self.put_off(thresholds).map(Status::Open)
                };
                at_sight.unwrap_or_else(|| self.work_on(is_or_node, thresholds))
            }
        };
        self.budget.moot_ply.take_if(|&mut ply| ply >= self.position.ply());
        self.store(status, since)
    }

    /// Finding the replies is slow, so a new AND node waits if its evaluation is poor enough.
    fn put_off(&mut self, thresholds: ProofNumbers) -> Option<ProofNumbers> {
        let is_slow = self.aim.allowed == Attacks::All && self.five().is_none();
        let numbers = is_slow.then(|| self.static_numbers())?;
        reaches(numbers, thresholds).then_some(numbers)
    }

    fn work_on(&mut self, is_or_node: bool, thresholds: ProofNumbers) -> Status {
        let key = self.expansion_key();
        let expansion = self.expansions.take(key);
        let is_new = expansion.is_none();
        let Some(mut node) = expansion.or_else(|| self.expand(is_or_node)) else {
            return Status::DISPROVEN;
        };
        // The test of a threat was cut short, so the node's moves may be too many.
        if is_new && self.aim.allowed == Attacks::Vct && self.budget.spent() {
            return Status::Open(ProofNumbers { proof: 1, disproof: 1 });
        }
        let status = if is_or_node {
            self.or_node(&mut node.children, thresholds)
        } else {
            self.and_node(&mut node, thresholds)
        };
        if !status.is_settled() {
            self.expansions.keep(key, node);
        }
        status
    }

    /// None if the attack has plainly failed.
    fn expand(&mut self, is_or_node: bool) -> Option<Expansion> {
        if is_or_node {
            let attacks = self.attacks();
            return Some(Expansion { children: self.children(attacks), ..Expansion::default() });
        }
        let mut defences = match self.aim.allowed {
            _ if tactics::quick_win(&self.position).is_some() => None,
            _ if self.may_be_quiet() => self.all_defences(None),
            Attacks::Likely => self.defences_to_threat(None),
            _ => self.threatens_vcf().then(|| self.all_defences(None))?,
        }?;
        let mut children = self.children(std::mem::take(&mut defences.open).into_iter().collect());
        children.sort_by_key(|child| child.numbers.disproof);
        Some(Expansion { children, defences, models: Vec::new() })
    }

    fn or_node(&mut self, children: &mut [Child], thresholds: ProofNumbers) -> Status {
        let is_forced = self.can_make(!self.aim.attacker, Threats::FIVE);
        let edge_cost = if is_forced { 0 } else { EDGE_COST };
        let mut is_stale = true;
        loop {
            for child in children.iter_mut().filter(|child| is_stale && child.is_watched) {
                if let Some(win) = self.refresh(child) {
                    return Status::Proven(Win { attack: child.cell, ..win });
                }
            }
            let least = children.iter().map(|child| child.numbers.proof).min().unwrap_or(INFINITE);
            if least == INFINITE {
                return Status::DISPROVEN;
            }
            let disproof = total(children, |numbers| numbers.disproof);
            let own = ProofNumbers { proof: add(least, edge_cost), disproof };
            if reaches(own, thresholds) || self.budget.spent() {
                return Status::Open(own);
            }
            let limit = thresholds.proof - edge_cost;
            let (index, proof) =
                self.choose(children, |numbers| numbers.proof, limit, ATTACK_SPREAD);
            let child = &mut children[index];
            let disproof = thresholds.disproof - (own.disproof - child.numbers.disproof);
            match self.enter(child, |prover| prover.visit(ProofNumbers { proof, disproof })) {
                Some(win) => return Status::Proven(Win { attack: child.cell, ..win }),
                None => is_stale = self.budget.shared.helpers > 0,
            }
        }
    }

    /// Only the likeliest few of the open replies are searched. Most others fall to their proofs.
    fn and_node(&mut self, node: &mut Expansion, thresholds: ProofNumbers) -> Status {
        loop {
            let mut width = 0;
            while width < WINDOW.min(node.children.len()) {
                match self.refresh(&mut node.children[width]) {
                    Some(win) => node.answer(width, win, true),
                    None => width += 1,
                }
            }
            let active = &node.children[..width];
            let Some(disproof) = active.iter().map(|child| child.numbers.disproof).min() else {
                let cover = self.cover(&node.defences);
                return cover.map_or(Status::DISPROVEN, |cover| Status::Proven(cover.into()));
            };
            if disproof == 0 {
                return Status::DISPROVEN;
            }
            let proof = total(&node.children, |numbers| numbers.proof);
            let own = ProofNumbers { proof, disproof };
            if reaches(own, thresholds) || self.budget.spent() {
                return Status::Open(own);
            }
            let (index, disproof) =
                self.choose(active, |numbers| numbers.disproof, thresholds.disproof, REPLY_SPREAD);
            let mut child = active[index];
            let proof = thresholds.proof - (own.proof - child.numbers.proof);
            let (reply, mut seen, mut is_new) = (child.cell, child.models_seen, false);
            let win = self.enter(&mut child, |prover| {
                prover.simulate_siblings(node, reply, &mut seen).map(Status::Proven).unwrap_or_else(
                    || {
                        is_new = true;
                        prover.visit(ProofNumbers { proof, disproof })
                    },
                )
            });
            match win {
                Some(win) => node.answer(index, win, is_new),
                None => node.children[index] = Child { models_seen: seen, ..child },
            }
        }
    }

    /// Tries on `reply`, just played, the answers to its siblings that it has not `seen`.
    fn simulate_siblings(
        &mut self,
        node: &mut Expansion,
        reply: Cell,
        seen: &mut u16,
    ) -> Option<Win> {
        let is_four = self.can_make(!self.aim.attacker, Threats::FIVE);
        let known = if is_four { node.defences.answered.len() } else { node.models.len() };
        let fresh = known - usize::from(std::mem::replace(seen, known as u16));
        if fresh == 0 {
            return None;
        }
        if is_four {
            let model = self.cover(&node.defences)?;
            return self.simulate_answer(model, reply);
        }
        self.simulate_any(&mut node.models[..fresh.min(MODELS)])
    }

    /// Takes a child's numbers from the table, or returns its proof.
    fn refresh(&self, child: &mut Child) -> Option<Win> {
        child.learn(self.probe(self.position.key_after(child.cell))?)
    }

    /// Runs `work` after the child's move, and takes its numbers or returns its proof.
    fn enter(&mut self, child: &mut Child, work: impl FnOnce(&mut Self) -> Status) -> Option<Win> {
        let visitors = self.common.table.visitors(self.position.key_after(child.cell));
        visitors.fetch_add(1, Relaxed);
        let status = self.after(child.cell, work);
        visitors.fetch_sub(1, Relaxed);
        child.learn(status)
    }

    /// The child with the least `number`, and the threshold for that number. A child that another
    /// thread is at gives way to one whose number is below `limit`, and within a factor of `spread`.
    fn choose(
        &self,
        children: &[Child],
        number: impl Fn(ProofNumbers) -> u32,
        limit: u32,
        spread: u32,
    ) -> (usize, u32) {
        let numbers = || children.iter().map(|child| number(child.numbers)).enumerate();
        let (mut best, least) = numbers().min_by_key(|&(_, number)| number).expect("one is open");
        if self.budget.shared.helpers > 0 {
            let reach = limit.min(least.saturating_mul(spread));
            let crowd = |index: usize| {
                self.common
                    .table
                    .visitors(self.position.key_after(children[index].cell))
                    .load(Relaxed)
            };
            let near = numbers().filter(|&(_, number)| number < reach);
            best =
                near.min_by_key(|&(index, number)| (crowd(index), number)).map_or(best, |it| it.0);
        }
        let rival = numbers().filter(|&(index, _)| index != best).map(|(_, number)| number).min();
        let rival = rival.unwrap_or(INFINITE).max(number(children[best].numbers));
        (best, self.one_plus_epsilon(rival).min(limit))
    }

    /// The 1 + ε trick: staying with a child a little after it is overtaken stops thrashing.
    fn one_plus_epsilon(&self, number: u32) -> u32 {
        let slack = if self.aim.allowed == Attacks::All { number / 8 } else { number / 2 };
        number.saturating_add(slack).saturating_add(1)
    }
}

impl Child {
    fn learn(&mut self, status: Status) -> Option<Win> {
        if let Status::Open(numbers) = status {
            (self.numbers, self.is_watched) = (numbers, true);
        }
        status.win()
    }
}

impl Expansion {
    fn answer(&mut self, index: usize, win: Win, is_model: bool) {
        self.defences.answered.push((self.children.remove(index).cell, win));
        if is_model && !self.models.contains(&win) {
            self.models.insert(0, win);
        }
    }
}

fn reaches(numbers: ProofNumbers, thresholds: ProofNumbers) -> bool {
    numbers.proof >= thresholds.proof || numbers.disproof >= thresholds.disproof
}

/// Transpositions are counted many times over, so sums can overflow. They stay far from infinite.
fn add(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(INFINITE / 2)
}

fn total(children: &[Child], number: impl Fn(ProofNumbers) -> u32) -> u32 {
    children.iter().map(|child| number(child.numbers)).fold(0, add)
}
