//! Whether a win by fours exists. The search's own test will not do for a statement of fact: it
//! skips unlikely fours, and lets a double three finish the job.

use std::collections::HashSet;

use crate::pattern::tactics::blocks;
use crate::pattern::{Cell, Position, Threats};

/// The search gives up after this many fours, which take about a millisecond.
const MAX_FOURS: u32 = 2000;

/// How the last four must win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    Any,
    /// Its block is a forbidden point.
    Foul,
}

/// Whether the four that has just been played wins by fours.
pub(super) fn beats_every_block(position: &mut Position, finish: Finish) -> bool {
    Vcf::new(position, finish).defend()
}

/// Whether the side that has just moved would win by fours if the other passed.
pub(super) fn follows_a_pass(position: &mut Position, finish: Finish) -> bool {
    position.pass();
    let wins = Vcf::new(position, finish).attack();
    position.pass();
    wins
}

struct Vcf<'a> {
    position: &'a mut Position,
    finish: Finish,
    fours_left: u32,
    /// Most fours can be played in any order.
    failed: HashSet<u64>,
}

impl Vcf<'_> {
    fn new(position: &mut Position, finish: Finish) -> Vcf<'_> {
        Vcf { position, finish, fours_left: MAX_FOURS, failed: HashSet::new() }
    }

    fn attack(&mut self) -> bool {
        let (us, key) = (self.position.to_move(), self.position.key());
        if self.failed.contains(&key) {
            return false;
        }
        let [open, building, all] = [Threats::OPEN_FOUR, Threats::BUILDING_FOUR, Threats::FOUR]
            .map(|kind| self.position.cells_making(us, kind));
        let wins = [open, building - open, all - building].into_iter().flatten().any(|four| {
            if self.fours_left == 0 || !self.position.is_legal(four, us) {
                return false;
            }
            self.fours_left -= 1;
            self.after(four, Vcf::defend)
        });
        if !wins {
            self.failed.insert(key);
        }
        wins
    }

    fn defend(&mut self) -> bool {
        let defender = self.position.to_move();
        if self.position.threats(defender).has(Threats::FIVE) {
            return false;
        }
        let blocks = blocks(self.position);
        if blocks.is_empty() {
            return self.finish == Finish::Any;
        }
        blocks
            .into_iter()
            .all(|block| !self.position.is_legal(block, defender) || self.after(block, Vcf::attack))
    }

    fn after(&mut self, cell: Cell, then: fn(&mut Self) -> bool) -> bool {
        self.position.play(cell);
        let wins = then(self);
        self.position.undo();
        wins
    }
}
