//! What a composer asks of a problem: its shortest win, and every first move that wins.

use super::guided::Guide;
use super::proof::Proof;
use super::prover::{Attacks, Prover};
use super::rounds::{FIRST_EFFORT, Round, grow, round};
use super::store::Win;
use super::table::Status;
use crate::game::Point;
use crate::pattern::{Cell, Threats};

/// The first round over all first moves gives each this small a part of the usual effort.
const MOVE_SHARE: u64 = 20;

/// What is known of a first move.
enum Trial {
    Wins(Win),
    Fails,
    Undecided,
}

/// Replaces `proof` by ever shorter ones, and returns whether no forcing win is shorter still.
/// The prover's horizon is left at its length.
pub(super) fn shorten(prover: &mut Prover, proof: &mut Proof) -> bool {
    prover.aim.attacker = proof.winner;
    let mut moves = proof.winning_moves();
    let is_shortest = loop {
        prover.limit_to(moves - 1);
        match prover.search(prover.common.broadest.min(Attacks::Vct), u64::MAX) {
            Status::Proven(win) => *proof = prover.proof(&proof.game, win),
            status => break prover.is_disproof(status),
        }
        // A proof may list answers that no game reaches, and so seem longer than it is.
        moves = proof.winning_moves().min(moves - 1);
    };
    prover.limit_to(moves);
    is_shortest
}

/// Adds a proof for each winning first move but the `known` one. Returns whether all the rest fail.
pub(super) fn find_other_wins(
    prover: &mut Prover,
    guide: &mut Guide,
    known: Point,
    proofs: &mut Vec<Proof>,
) -> bool {
    let (mover, known) = (guide.root.to_move(), prover.position.cell(known));
    let is_allowed = |&cell: &Cell| {
        let is_four = prover.position.threats_at(cell, mover).has(Threats::FIVE | Threats::FOUR);
        cell != known && prover.may_play(cell) && (is_four || prover.common.broadest > Attacks::Vcf)
    };
    let mut open = Vec::from_iter(prover.empty.into_iter().filter(is_allowed));
    open.sort_by_key(|&cell| std::cmp::Reverse(prover.promise(cell, mover)));
    guide.effort = FIRST_EFFORT / MOVE_SHARE;
    loop {
        open.retain(|&cell| {
            let trial = try_move(prover, guide, cell);
            if let Trial::Wins(win) = trial {
                proofs.push(prover.proof(guide.root, win));
            }
            matches!(trial, Trial::Undecided)
        });
        if open.is_empty() || !grow(prover, guide) {
            return open.is_empty();
        }
    }
}

fn try_move(prover: &mut Prover, guide: &mut Guide, attack: Cell) -> Trial {
    let mover = guide.root.to_move();
    prover.aim.attacker = mover;
    if prover.position.threats_at(attack, mover).has(Threats::FIVE) {
        return Trial::Wins(Win::five(attack));
    }
    if prover.budget.spent() {
        return Trial::Undecided;
    }
    prover.after(attack, |prover| {
        if prover.common.broadest < Attacks::All || prover.has_horizon() {
            return match prover.search(prover.common.broadest.min(Attacks::Vct), guide.effort) {
                Status::Proven(win) => Trial::Wins(Win { attack, ..win }),
                status if prover.is_disproof(status) => Trial::Fails,
                _ => Trial::Undecided,
            };
        }
        match round(prover, guide, None) {
            Round::Proved(win) if prover.aim.attacker == mover => {
                Trial::Wins(Win { attack, ..win })
            }
            Round::Proved(_) | Round::NoWin => Trial::Fails,
            Round::Undecided => Trial::Undecided,
        }
    })
}
