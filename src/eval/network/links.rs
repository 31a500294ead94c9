//! Links: what two empty cells on one line could make together.
//!
//! A link has a *level* for each side. That is 0 if no five of the side's can pass through both
//! cells. Otherwise it is one more than the most stones that the side has in such a five.

use crate::game::Color;
use crate::pattern::Lane;

/// The offsets of the cells on one line that could share a five with a cell.
pub(crate) const AROUND: [i32; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
const LEVELS: usize = 5;
/// Links are told apart by their two levels and their length.
pub(crate) const CLASSES: usize = LEVELS * LEVELS * 4;

/// Black's level in the low four bits and White's in the high four. Each is a run of that many
/// ones, so that a union takes the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub(crate) u8);

impl Link {
    /// The class as `viewer` sees it, unless neither side has a five through both cells.
    #[inline(always)]
    pub(crate) fn class(self, viewer: Color, offset: i32) -> Option<usize> {
        let level = |color: Color| (self.0 >> (4 * color.index()) & 15).count_ones() as usize;
        let length = offset.unsigned_abs() as usize;
        (self.0 != 0).then(|| (level(viewer) * LEVELS + level(!viewer)) * 4 + length - 1)
    }
}

/// For the other four slots of a five, a byte each: the link that this five gives an empty one.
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

/// The link from a lane's empty cell to each cell [`AROUND`] it.
#[inline(always)]
pub(crate) fn links(lane: Lane) -> [Link; 8] {
    let window = lane.window(0);
    let (around, mut links) = (window >> 2 & 0xff | window >> 4 & 0xff00, 0);
    for first in 0..5 {
        links |= u64::from(IN_FIVE[around >> (2 * first) & 0xff]) << (8 * first);
    }
    links.to_le_bytes().map(Link)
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
                for (link, offset) in links(lane).into_iter().zip(AROUND) {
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
