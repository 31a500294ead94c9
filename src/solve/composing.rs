//! What a composer asks of a problem: its shortest win, and every first move that wins.

use super::guided::Guide;
use super::prover::{Attacks, Prover};
use super::rounds::{FIRST_EFFORT, Round, grow, round};
use super::solutions::Combination;
use super::solver::Goal;
use super::store::Win;
use super::table::Status;
use crate::pattern::{Cell, Threats};
use crate::proof::Proof;

/// The first round over all first moves gives each this small a part of the usual effort.
const MOVE_SHARE: u64 = 20;
/// Few first moves win, so shortening one may take this many times the effort of trying one.
const SHORTENING_SHARE: u64 = 8;

/// What is known of a first move.
enum Trial {
    Wins(Win),
    Fails,
    Undecided,
}

/// A first move that may still need work.
struct Start {
    cell: Cell,
    /// The place of its proof in the list.
    proof: Option<usize>,
}

/// Replaces `proof` by ever shorter ones, for about `nodes`. They begin with `first`, if that is
/// given. Returns whether no forcing win is shorter still.
pub(super) fn shorten(
    prover: &mut Prover,
    proof: &mut Proof,
    first: Option<Cell>,
    nodes: u64,
) -> bool {
    prover.aim.attacker = proof.winner;
    let (end, forcing) = (prover.budget.nodes.saturating_add(nodes), Attacks::Vct);
    let search = |prover: &mut Prover| {
        let left = end.saturating_sub(prover.budget.nodes);
        prover.search_widening(prover.common.broadest.min(forcing), left)
    };
    let mut moves = proof.winning_moves();
    let is_shortest = loop {
        if moves <= 1 {
            break true;
        }
        prover.limit_to(Some(moves - 1));
        let status = match first {
            Some(cell) => prover.after(cell, search),
            None => {
                prover.start_afresh();
                search(prover)
            }
        };
        let Status::Proven(win) = status else { break prover.is_disproof(status) };
        *proof = prover.proof(&proof.game, Win { attack: first.unwrap_or(win.attack), ..win });
        // A proof may list answers that no game reaches, and so seem longer than it is.
        moves = proof.winning_moves().min(moves - 1);
    };
    prover.limit_to(None);
    is_shortest
}

/// Adds to the one in `proofs` a proof for each other first move that wins, and makes each the
/// shortest if that is asked. Returns whether all the rest fail, and nothing is left to shorten.
pub(super) fn find_all_wins(
    prover: &mut Prover,
    guide: &mut Guide,
    goal: Goal,
    proofs: &mut Vec<Proof>,
) -> bool {
    // Idle fours would hide that two wins are one solution, and are quickly shed.
    let shortest = goal.shortest || goal.only == Attacks::Vcf;
    if goal.ends_at_second && !shorten(prover, &mut proofs[0], None, u64::MAX) {
        return false;
    }
    let first = goal.ends_at_second.then(|| Combination::of(&proofs[0]));
    let mut has_second = false;
    let mover = guide.root.to_move();
    let known = proofs[0].first_move().map(|point| prover.position.cell(point));
    let is_allowed = |&cell: &Cell| {
        let is_four = prover.position.threats_at(cell, mover).has(Threats::FIVE | Threats::FOUR);
        prover.may_play(cell) && (is_four || prover.common.broadest > Attacks::Vcf)
    };
    let start = |cell| Start { cell, proof: (Some(cell) == known).then_some(0) };
    let mut open = Vec::from_iter(prover.empty.into_iter().filter(is_allowed).map(start));
    open.sort_by_key(|it| (it.proof.is_none(), std::cmp::Reverse(prover.promise(it.cell, mover))));
    guide.effort = FIRST_EFFORT / MOVE_SHARE;
    loop {
        open.retain_mut(|Start { cell, proof }| {
            if has_second {
                return true;
            }
            if proof.is_none() {
                match try_move(prover, guide, *cell) {
                    Trial::Wins(win) => proofs.push(prover.proof(guide.root, win)),
                    trial => return matches!(trial, Trial::Undecided),
                }
            }
            let place = *proof.get_or_insert(proofs.len() - 1);
            let nodes = SHORTENING_SHARE * guide.effort;
            let is_open = shortest && !shorten(prover, &mut proofs[place], Some(*cell), nodes);
            has_second =
                first.as_ref().is_some_and(|it| !it.is_same(&Combination::of(&proofs[place])));
            is_open
        });
        if open.is_empty() || has_second || !grow(prover, guide) {
            break;
        }
    }
    if shortest {
        proofs.sort_by_cached_key(Proof::winning_moves);
    }
    open.is_empty()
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
        if prover.common.broadest < Attacks::All {
            return match prover.search_widening(prover.common.broadest, guide.effort) {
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
