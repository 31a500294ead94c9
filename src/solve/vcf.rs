//! Victory by continuous fours (VCF): a quick search, its exact replay, and its relevance zone.

use super::prover::Prover;
use super::store::{Cover, Win};
use crate::game::Rule;
use crate::pattern::{Cell, CellSet, Lane, Shape, ShapeTable, Threats};

/// The search deepens in these steps, since short wins make small proofs.
const DEPTHS: [u32; 4] = [1, 2, 4, 12];
const MAX_NODES: u64 = 300;
/// A cap stands this far from the point that completes a five, at most.
const CAP_REACH: i32 = 5;

struct VcfSearch {
    deadline: u64,
    cut_short: bool,
}

impl Prover<'_> {
    /// A VCF of at most `most` fours, each building on the last. It may overlook one.
    pub(super) fn find_vcf(&mut self, most: u32) -> Option<Win> {
        let deadline = self.budget.nodes + MAX_NODES;
        let most = most.min(self.moves_left().saturating_sub(1));
        for depth in DEPTHS.map(|depth| depth.min(most)) {
            let mut search = VcfSearch { deadline, cut_short: false };
            let win = self.vcf(depth, None, &mut search);
            if win.is_some() || !search.cut_short || depth == most {
                return win;
            }
        }
        None
    }

    fn vcf(&mut self, depth: u32, last: Option<Cell>, search: &mut VcfSearch) -> Option<Win> {
        if let Some(five) = self.five() {
            return Some(five);
        }
        let us = self.aim.attacker;
        // Any four may win against a side that can be forced onto a foul.
        let traps = self.position.rule().has_fouls(!us);
        let forced = self.can_make(!us, Threats::FIVE);
        let kind = match (traps || forced, depth) {
            (_, 0) => return None,
            (true, _) => Threats::FOUR,
            (false, _) => Threats::BUILDING_FOUR,
        };
        let mut moves = self.cells_making(us, kind);
        let open = self.cells_making(us, Threats::OPEN_FOUR);
        if forced {
            moves &= self.position.cells_making(!us, Threats::FIVE);
        } else if let Some(last) = last {
            moves = moves & self.position.star(last) | open;
        }
        if depth == 1 {
            search.cut_short |= !moves.is_empty();
            if !traps {
                moves &= open;
            }
        }
        let mut ordered = (moves & open).into_iter().chain(moves - open);
        ordered.find_map(|attack| {
            if self.budget.nodes >= search.deadline || !self.may_play(attack) {
                return None;
            }
            let cover =
                self.after(attack, |prover| prover.cover_four(depth - 1, attack, search))?;
            Some(Win { attack, cover })
        })
    }

    fn cover_four(&mut self, depth: u32, four: Cell, search: &mut VcfSearch) -> Option<Cover> {
        let five = self.five().filter(|_| !self.can_make(!self.aim.attacker, Threats::FIVE))?;
        let mut replies = Vec::new();
        for block in self.spoilers(five.attack) {
            if self.may_play(block) {
                replies.push((
                    block,
                    self.after(block, |prover| prover.vcf(depth, Some(four), search))?,
                ));
            }
        }
        self.add_cover(&replies, Some(five))
    }

    /// The cells where a defender's stone could stop the attacker's five on `five`.
    pub(super) fn spoilers(&self, five: Cell) -> CellSet {
        let shapes = ShapeTable::of(self.position.rule());
        let mut cells = CellSet::from_iter([five]);
        for lane in self.cappable_lanes(five) {
            let spoils = |&gap: &i32| {
                shapes.shape(lane.toggled(gap, !self.aim.attacker).window(0), self.aim.attacker)
                    != Shape::Five
            };
            lane.gaps(CAP_REACH).filter(spoils).for_each(|gap| cells.insert(lane.cell(gap)));
        }
        cells
    }

    fn cappable_lanes(&self, five: Cell) -> impl Iterator<Item = Lane> {
        let directions = 0..if self.position.rule().has_caps() { 4 } else { 0 };
        directions
            .filter(move |&d| self.position.cross(five, self.aim.attacker).shape(d) == Shape::Five)
            .map(move |direction| self.position.lane(five, direction))
    }

    /// Whether `win` consists of fours, and holds here exactly as it stands. `visit` sees every
    /// position on the way: the attacker's with its move, and the defender's with the five due.
    pub(super) fn replay(&mut self, win: Win, visit: &mut impl FnMut(&Self, Cell)) -> bool {
        let Win { attack, cover } = win;
        if !self.may_play(attack) || self.moves_left() == 0 {
            return false;
        }
        visit(self, attack);
        let is_five = |prover: &Self, cell| {
            prover.position.threats_at(cell, prover.aim.attacker).has(Threats::FIVE)
        };
        if is_five(self, attack) {
            return true;
        }
        let Some(five) = self.common.proofs.otherwise(cover).map(|win| win.attack) else {
            return false;
        };
        self.after(attack, |prover| {
            let is_too_late =
                prover.can_make(!prover.aim.attacker, Threats::FIVE) || prover.moves_left() == 0;
            if is_too_late || !is_five(prover, five) {
                return false;
            }
            visit(prover, five);
            let listed: CellSet =
                prover.common.proofs.replies(cover).map(|(cell, _)| cell).collect();
            (prover.spoilers(five) | listed).into_iter().all(|block| {
                let answer = prover.common.proofs.listed(cover, block);
                !prover.may_play(block)
                    || answer
                        .is_some_and(|win| prover.after(block, |prover| prover.replay(win, visit)))
            })
        })
    }

    /// The cells where one more defender's stone could upset the VCF `win`, if it holds.
    /// The defender has just played `null_move`, which that stone would replace.
    pub(super) fn relevance_zone(&mut self, win: Win, null_move: Cell) -> Option<CellSet> {
        let everywhere = self.empty;
        let mut zone = CellSet::EMPTY;
        let holds = self.replay(win, &mut |prover, cell| {
            let (position, mover) = (&prover.position, prover.position.to_move());
            zone.insert(cell);
            for lane in prover.cappable_lanes(cell) {
                lane.gaps(CAP_REACH).for_each(|gap| zone.insert(lane.cell(gap)));
            }
            if mover != prover.aim.attacker {
                zone |= prover.cells_making(mover, Threats::FOUR | Threats::SUSPECT);
            }
            // A stone anywhere can make or unmake a foul. Likewise, the null move may have been
            // hiding a foul or making an overline if two others stand on its lines.
            let rests_on_fouls = if mover == prover.aim.attacker {
                position.threats_at(cell, mover).has(Threats::SUSPECT)
            } else {
                !position.is_legal(cell, mover)
            };
            let null_move_matters =
                || (position.star(null_move) - prover.empty).into_iter().nth(2).is_some();
            if rests_on_fouls || position.rule() != Rule::Freestyle && null_move_matters() {
                zone = everywhere;
            }
        });
        holds.then_some(zone & everywhere)
    }
}
