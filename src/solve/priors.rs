//! The initial proof numbers of new moves. They steer, and prove nothing.
//!
//! A search of all moves goes by the evaluation, with weights tuned by SPSA on self-play positions.
//! A search of threats goes by shapes alone, so that it finds the wins that the evaluation misjudges.

use super::expansion::Child;
use super::prover::{Attacks, Prover};
use super::table::ProofNumbers;
use crate::eval::{POLICY_SCALE, SCORE_SCALE};
use crate::game::Color;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Shape, Threats};

/// The policy knows nothing of a point far from every stone, so it counts as this far behind.
const REMOTE_GAP: f32 = 12.0;
/// A move within this many logits of the best is likely to be reached by other orders too.
const WATCHED_GAP: f32 = 5.0;
const FULL_PROMISE: u32 = 36;
const FORCED: ProofNumbers = ProofNumbers { proof: 1, disproof: 1 };
/// What an attack costs if it is neither a four nor a three.
const QUIET_COST: u32 = 10;
/// The defender's fours come last: they seldom save the game, and are cheap once the rest is proved.
const COUNTER_FOUR: ProofNumbers = ProofNumbers { proof: 10, disproof: 200 };
/// The first guess for any other reply; a promising one is easier to refute the attack with.
const REPLY: ProofNumbers = ProofNumbers { proof: 20, disproof: 60 };

/// The logarithms of a proof number and a disproof number.
#[derive(Clone, Copy)]
struct Logs {
    proof: f32,
    disproof: f32,
}

impl Logs {
    fn plus(self, proof: f32, disproof: f32) -> Logs {
        Logs { proof: self.proof + proof, disproof: self.disproof + disproof }
    }

    fn numbers(self) -> ProofNumbers {
        let number = |log: f32| 1 + log.min(16.0).exp() as u32;
        ProofNumbers { proof: number(self.proof), disproof: number(self.disproof) }
    }
}

impl Prover<'_> {
    /// The numbers of an AND node before its replies are known.
    pub(super) fn static_numbers(&mut self) -> ProofNumbers {
        self.outlook().plus(2.0, -0.3).numbers()
    }

    /// A child for each of `moves`, which are legal.
    pub(super) fn children(&mut self, moves: CellSet) -> Vec<Child> {
        let child = |cell, numbers, is_watched| Child { cell, numbers, is_watched, models_seen: 0 };
        if moves.is_empty() || self.can_make(!self.position.to_move(), Threats::FIVE) {
            return moves.into_iter().map(|it| child(it, FORCED, true)).collect();
        }
        if self.aim.allowed < Attacks::All {
            return moves.into_iter().map(|it| child(it, self.by_shapes(it), true)).collect();
        }
        let (outlook, near) = (self.outlook(), moves & self.position.candidates());
        let mut policy = [0; MAX_CELLS];
        self.evaluator.policy(&self.position, near, &mut policy);
        let best = near.into_iter().map(|cell| policy[cell.index()]).max().unwrap_or(0);
        let mut remote = None;
        let rated = |cell: Cell| {
            if !near.contains(cell) {
                let numbers = remote.get_or_insert_with(|| self.prior(outlook, cell, REMOTE_GAP));
                return child(cell, *numbers, false);
            }
            let gap = (best - policy[cell.index()]) as f32 / POLICY_SCALE;
            child(cell, self.prior(outlook, cell, gap), gap < WATCHED_GAP)
        };
        moves.into_iter().map(rated).collect()
    }

    /// What the value head alone says of this position.
    fn outlook(&mut self) -> Logs {
        let value = self.evaluator.evaluate(&self.position).value as f32 / SCORE_SCALE;
        let for_attacker =
            if self.position.to_move() == self.aim.attacker { value } else { -value };
        let odds = for_attacker.clamp(-5.0, 7.0);
        Logs { proof: 4.0 - 0.7 * odds, disproof: 4.0 + 0.9 * odds }
    }

    /// The numbers after a move whose policy logit is `gap` below the best.
    fn prior(&self, outlook: Logs, cell: Cell, gap: f32) -> ProofNumbers {
        let mover = self.position.to_move();
        if mover != self.aim.attacker {
            return outlook.plus(-0.15 * gap, 0.55 * gap).numbers();
        }
        // A four is cheap to try, but it uses up a threat.
        let cost = match self.position.threats_at(cell, mover) {
            threats if threats.has(Threats::FOUR) => 1.6,
            threats if threats.has(Threats::THREE) => 0.9,
            _ => 2.2,
        };
        outlook.plus(cost + 0.55 * gap + 0.04 * self.shortfall(cell) as f32, 0.0).numbers()
    }

    /// The numbers after a move, without the evaluation.
    fn by_shapes(&self, cell: Cell) -> ProofNumbers {
        let mover = self.position.to_move();
        let threats = self.position.threats_at(cell, mover);
        if mover == self.aim.attacker {
            let cost = if threats.has(Threats::FOUR | Threats::THREE) { 0 } else { QUIET_COST };
            ProofNumbers { proof: 2 + self.shortfall(cell).pow(2) / 16 + cost, disproof: 4 }
        } else if threats.has(Threats::FOUR) {
            COUNTER_FOUR
        } else {
            let worth = self.promise(cell, mover) + self.promise(cell, !mover);
            ProofNumbers { disproof: REPLY.disproof.saturating_sub(worth).max(4), ..REPLY }
        }
    }

    /// How far an attack on `cell` is from the most promising kind.
    fn shortfall(&self, cell: Cell) -> u32 {
        let us = self.aim.attacker;
        FULL_PROMISE.saturating_sub(self.promise(cell, us) + self.promise(cell, !us) / 4)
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
