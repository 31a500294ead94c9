//! Links: what two empty cells on one line could make together.
//!
//! A link has a *level* for each side. That is 0 if no five of the side's can pass through both
//! cells. Otherwise it is one more than the most stones that the side has in such a five.

use std::sync::OnceLock;

use crate::game::Color;
use crate::pattern::Lane;

/// The offsets of the cells on one line that could share a five with a cell.
pub(crate) const AROUND: [i32; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
const LEVELS: usize = 5;
/// Links are told apart by their two levels and their length.
pub(crate) const CLASSES: usize = LEVELS * LEVELS * 4;

/// The number of a pair of levels, Black's and White's, times [`Link::SPACING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub(crate) u8);

impl Link {
    pub(crate) const COUNT: usize = LEVELS * LEVELS;
    /// With this, a processor gets from a link to its row of weights without a shift.
    pub(super) const SPACING: usize = 4;

    pub(super) fn all() -> impl Iterator<Item = Link> {
        (0..Link::COUNT).map(|number| Link((number * Link::SPACING) as u8))
    }

    /// The class as `viewer` sees it, unless neither side has a five through both cells.
    pub(crate) fn class(self, viewer: Color, offset: i32) -> Option<usize> {
        let number = usize::from(self.0) / Link::SPACING;
        let (levels, length) = ([number / LEVELS, number % LEVELS], offset.unsigned_abs() as usize);
        let class = (levels[viewer.index()] * LEVELS + levels[(!viewer).index()]) * 4 + length - 1;
        (1..Link::COUNT).contains(&number).then_some(class)
    }
}

/// For the other four slots of a five, a byte each: the levels that this five gives an empty one.
/// Black's is in the low four bits. Each is a run of that many ones, so a union takes the greater.
static IN_FIVE: [u32; 256] = {
    let (mut table, mut slots) = ([0; 256], 0_u32);
    while slots < 256 {
        // A wall counts as a stone of both colours, and so stops both.
        let (black, white) = ((slots & 0x55).count_ones(), (slots & 0xaa).count_ones());
        let link = if white == 0 { (2 << black) - 1 } else { 0 }
            | if black == 0 { ((2 << white) - 1) << 4 } else { 0 };
        let mut at = 0;
        while at < 4 {
            if slots >> (2 * at) & 3 == 0 {
                table[slots as usize] |= link << (8 * at);
            }
            at += 1;
        }
        slots += 1;
    }
    table
};

/// The links of every way to fill the slots [`AROUND`] a cell.
#[derive(Clone, Copy)]
pub(crate) struct LinkTable(&'static [[Link; 8]; 1 << 16]);

impl LinkTable {
    pub(crate) fn new() -> LinkTable {
        static BUILT: OnceLock<Vec<[Link; 8]>> = OnceLock::new();
        let table = BUILT.get_or_init(|| {
            let by_levels: [Link; 256] = std::array::from_fn(|runs| {
                let [black, white] = [runs & 15, runs >> 4].map(|run| run.count_ones() as usize);
                Link(((black * LEVELS + white) * Link::SPACING) as u8)
            });
            let links = |around: usize| {
                let in_five =
                    |first: usize| u64::from(IN_FIVE[around >> (2 * first) & 0xff]) << (8 * first);
                let levels = (0..5).map(in_five).fold(0_u64, |all, levels| all | levels);
                levels.to_le_bytes().map(|runs| by_levels[usize::from(runs)])
            };
            (0..1 << 16).map(links).collect()
        });
        LinkTable(table.first_chunk().expect("it has every way"))
    }

    /// The link from a lane's empty cell to each cell around it.
    #[inline(always)]
    pub(crate) fn of(self, lane: Lane) -> &'static [Link; 8] {
        let window = lane.window(0);
        &self.0[window >> 2 & 0xff | window >> 4 & 0xff00]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::{crowded_games, for_all};
    use crate::pattern::{Position, Slot};

    fn defined_level(lane: Lane, offset: i32, color: Color) -> usize {
        let slot = |offset: i32| Slot::of(lane.window(0), (offset + 5) as usize);
        let levels = (offset.max(0) - 4..=offset.min(0)).filter_map(|first| {
            let count = |wanted| (first..first + 5).filter(|&at| slot(at) == wanted).count();
            let stones = count(Slot::Stone(color));
            (slot(offset) == Slot::Empty && stones + count(Slot::Empty) == 5).then_some(stones + 1)
        });
        levels.max().unwrap_or(0)
    }

    #[test]
    fn every_link_has_the_class_that_the_definition_gives() {
        for_all(20, crowded_games(5..=15, 0..40), |game| {
            let (position, viewer) = (Position::new(&game), game.to_move());
            for (cell, direction) in position.empty_cells().into_iter().zip((0..4).cycle()) {
                let lane = position.lane(cell, direction);
                for (link, offset) in LinkTable::new().of(lane).iter().zip(AROUND) {
                    let [own, their] =
                        [viewer, !viewer].map(|color| defined_level(lane, offset, color));
                    let class = (own * LEVELS + their) * 4 + offset.unsigned_abs() as usize - 1;
                    assert_eq!(link.class(viewer, offset), (own + their > 0).then_some(class));
                }
            }
            Ok(())
        });
    }
}
