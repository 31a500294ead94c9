//! Victory by continuous fours (VCF): the quiescence search of Gomoku.

use super::Tunables;
use crate::pattern::tactics::{Win, blocks, quick_win};
use crate::pattern::{Cell, CellSet, Position, Threats};

/// Whether the search would find a win by fours for the side to move, which has no quick win and
/// faces no four.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn wins_by_fours(position: &mut Position) -> bool {
    Vcf::find(position, &mut 0, Tunables::default().vcf_budget).is_some()
}

/// One search for a win by fours. What it finds is certain, but it may miss some.
pub(super) struct Vcf<'a> {
    position: &'a mut Position,
    nodes: &'a mut u64,
    fours_left: i32,
}

impl Vcf<'_> {
    /// A win for the side to move, which has no quick win and faces no four. Each stone tried is added to `nodes`.
    #[inline]
    pub(super) fn find(position: &mut Position, nodes: &mut u64, budget: i32) -> Option<Win> {
        let fours = useful_fours(position)?;
        Vcf { position, nodes, fours_left: budget }.try_fours(fours)
    }

    fn try_fours(&mut self, fours: CellSet) -> Option<Win> {
        let us = self.position.to_move();
        fours.into_iter().find_map(|four| {
            if self.fours_left <= 0 || !self.position.is_legal(four, us) {
                return None;
            }
            self.fours_left -= 1;
            let plies = self.after(four, |vcf| vcf.defend(four))?;
            Some(Win { first: four, plies: plies + 1 })
        })
    }

    /// The plies that the defender of `four` can hold out, unless he escapes.
    fn defend(&mut self, four: Cell) -> Option<i32> {
        let defender = self.position.to_move();
        blocks(self.position).into_iter().try_fold(2, |longest, block| {
            if !self.position.is_legal(block, defender) {
                return Some(longest);
            }
            Some(longest.max(1 + self.after(block, |vcf| vcf.attack(four))?.plies))
        })
    }

    fn attack(&mut self, last_four: Cell) -> Option<Win> {
        let position = &*self.position;
        let us = position.to_move();
        if let Some(win) = quick_win(position) {
            return Some(win);
        }
        let fours = if position.threats(!us).has(Threats::FIVE) {
            blocks(position) & position.cells_making(us, Threats::FOUR)
        } else {
            useful_fours(position)? & position.star(last_four)
        };
        self.try_fours(fours)
    }

    fn after<T>(&mut self, cell: Cell, then: impl FnOnce(&mut Self) -> T) -> T {
        *self.nodes += 1;
        self.position.play(cell);
        let result = then(self);
        self.position.undo();
        result
    }
}

/// A four that builds nothing is worth trying only if its block might be a foul.
fn useful_fours(position: &Position) -> Option<CellSet> {
    let us = position.to_move();
    let kind = if position.threats(!us).has(Threats::SUSPECT) {
        Threats::FOUR
    } else {
        Threats::BUILDING_FOUR
    };
    position.threats(us).has(kind).then(|| position.cells_making(us, kind))
}
