//! The defender's replies that need an answer of their own.

use std::collections::BTreeMap;

use super::expansion::Defences;
use super::prover::Prover;
use super::store::{Cover, Win};
use crate::pattern::{Cell, Threats};

impl Prover<'_> {
    /// The defences to the attacker's threat of a VCF; none if it has no such threat,
    /// or if the defender wins first. `likely` is a threat to try before searching for one.
    pub(super) fn defences_to_threat(&mut self, likely: Option<Win>) -> Option<Defences> {
        if self.can_make(!self.aim.attacker, Threats::FIVE) {
            return None;
        }
        if let Some(five) = self.five() {
            let open = self.spoilers(five.attack).into_iter().filter(|&cell| self.may_play(cell));
            return Some(Defences {
                threat: Some(five),
                answered: Vec::new(),
                open: open.collect(),
            });
        }
        // The threat is what follows a null move.
        let null_move = self.null_move()?;
        let (threat, zone) = self.after(null_move, |prover| {
            let zoned =
                |prover: &mut Self, win| Some((win, prover.relevance_zone(win, null_move)?));
            let expected = likely.and_then(|win| zoned(prover, win));
            expected.or_else(|| prover.find_vcf(u32::MAX).and_then(|win| zoned(prover, win)))
        })?;
        let mut defences =
            Defences { threat: Some(threat), answered: Vec::new(), open: Vec::new() };
        for reply in zone {
            if !self.may_play(reply) {
                continue;
            }
            self.after(reply, |prover| {
                if !prover.replay(threat, &mut |_, _| {}) {
                    match prover.find_vcf(1) {
                        Some(win) => defences.answered.push((reply, win)),
                        None => defences.open.push(reply),
                    }
                }
            });
        }
        Some(defences)
    }

    /// As [`defences_to_threat`](Self::defences_to_threat), but every legal move if there is none.
    pub(super) fn all_defences(&mut self, likely: Option<Win>) -> Option<Defences> {
        if self.can_make(!self.aim.attacker, Threats::FIVE) || self.empty.is_empty() {
            return None;
        }
        self.defences_to_threat(likely).or_else(|| {
            let open = self.empty.into_iter().filter(|&cell| self.may_play(cell)).collect();
            Some(Defences { threat: None, answered: Vec::new(), open })
        })
    }

    /// Stands in for a pass: a legal move as far from the fight as can be found.
    pub(super) fn null_move(&self) -> Option<Cell> {
        let mut playable = self.remote_cells.iter().copied().filter(|&cell| self.may_play(cell));
        let alone = |&cell: &Cell| (self.position.star(cell) - self.empty).is_empty();
        playable.clone().take(12).find(alone).or_else(|| playable.next())
    }

    /// Stores the answers found so far. It is a proof once no defence is left open.
    pub(super) fn cover(&mut self, defences: &Defences) -> Option<Cover> {
        let otherwise = defences.threat.or_else(|| commonest(&defences.answered));
        let mut replies = defences.answered.clone();
        replies.retain(|&(_, win)| Some(win) != otherwise);
        replies.sort_unstable();
        self.add_cover(&replies, otherwise)
    }
}

fn commonest(answers: &[(Cell, Win)]) -> Option<Win> {
    let mut counts = BTreeMap::new();
    answers.iter().for_each(|&(_, win)| *counts.entry(win).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(win, _)| win)
}
