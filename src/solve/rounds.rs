//! Shares the time between the ways of finding a proof, in rounds of growing effort.

use super::guided::Guide;
use super::prover::{Attacks, Prover};
use super::store::Win;
use super::table::Status;
use crate::game::Color;

pub(super) const FIRST_EFFORT: u64 = 20_000;
/// Only rounds that have run out of things to try ever get this far.
const LAST_EFFORT: u64 = 1 << 50;
/// With no more empty points than this, it is worth trying every move.
const ENDGAME: usize = 36;
/// Quiet moves get most of the effort if the playing search gives one side more than this.
const CLEAR_WIN_RATE: f64 = 0.9;

/// How a round ended.
pub(super) enum Round {
    /// The prover's attacker wins.
    Proved(Win),
    /// Neither side can force a win of the kind that is sought.
    NoWin,
    Undecided,
}

pub(super) fn rounds(prover: &mut Prover, guide: &mut Guide) -> Round {
    if guide.root.is_dead() {
        return Round::NoWin;
    }
    let has_scouts = prover.budget.shared.helpers > 0 && broad(prover) < prover.common.broadest;
    let mut ended = round(prover, guide, None);
    while matches!(ended, Round::Undecided) && grow(prover, guide) {
        // A round leaves the aim with the side that the playing search favours.
        let favourite = prover.aim.attacker;
        ended = if has_scouts {
            let work = |prover: &mut Prover| round(prover, guide, Some(favourite));
            prover.with_scouts(favourite, work).unwrap_or_else(Round::Proved)
        } else {
            round(prover, guide, None)
        };
    }
    ended
}

/// The broadest attacks that are tried for both sides.
fn broad(prover: &Prover) -> Attacks {
    match prover.common.broadest {
        Attacks::All if prover.empty.into_iter().count() > ENDGAME => Attacks::Likely,
        broadest => broadest,
    }
}

/// Raises the effort, and returns whether there may be another round.
pub(super) fn grow(prover: &Prover, guide: &mut Guide) -> bool {
    guide.effort *= 3;
    !prover.budget.spent() && guide.effort < LAST_EFFORT
}

/// Tries each way once, for both sides, on the prover's position. The quiet moves of a `scouted`
/// side are left to other threads.
pub(super) fn round(prover: &mut Prover, guide: &mut Guide, scouted: Option<Color>) -> Round {
    let (mover, effort, broad) = (prover.position.to_move(), guide.effort, broad(prover));
    let mut disproven = [false; 2];
    let attempts =
        [(mover, Attacks::Vcf, effort), (mover, broad, effort), (!mover, broad, effort / 4)];
    for (attacker, allowed, effort) in attempts {
        prover.aim.attacker = attacker;
        match prover.search_widening(allowed, effort) {
            Status::Proven(win) => return Round::Proved(win),
            status => disproven[attacker.index()] = prover.is_disproof(status),
        }
    }
    if disproven == [true; 2] && broad == prover.common.broadest {
        return Round::NoWin;
    }
    if broad == Attacks::Vcf {
        return Round::Undecided;
    }
    let Some(line) = guide.advice(prover, effort, &[]) else { return Round::Undecided };
    let rate = line.score.win_rate();
    prover.aim.attacker = if rate >= 0.5 { mover } else { !mover };
    let quiet_effort = if rate.max(1.0 - rate) > CLEAR_WIN_RATE { 4 * effort } else { effort / 2 };
    if broad < prover.common.broadest
        && scouted != Some(prover.aim.attacker)
        && let Some(win) = prover.search(Attacks::All, quiet_effort).win()
    {
        return Round::Proved(win);
    }
    let win = if prover.aim.attacker == mover {
        guide.attack(prover)
    } else {
        let expected = prover.position.cell(line.moves[0]);
        guide.defend(prover, Some(expected)).map(Win::from)
    };
    win.map_or(Round::Undecided, Round::Proved)
}

impl Prover<'_> {
    /// As [`search`](Prover::search), but tries every threat only once the likely ones have failed.
    pub(super) fn search_widening(&mut self, allowed: Attacks, nodes: u64) -> Status {
        if allowed == Attacks::Vct {
            let status = self.search(Attacks::Likely, nodes);
            if !self.is_disproof(status) {
                return status;
            }
        }
        self.search(allowed, nodes)
    }

    /// A proof that finds no room in the store looks like a disproof.
    pub(super) fn is_disproof(&self, status: Status) -> bool {
        status == Status::DISPROVEN && !self.budget.store_full
    }
}
