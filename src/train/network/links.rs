//! A cell's links, as the trainer lists them.

use std::array::from_fn;

use crate::eval::network::MARGIN;
use crate::eval::network::links::{AROUND, Link, LinkTable};
use crate::game::Color;
use crate::pattern::{Cell, Position};

pub(super) const LINKS: usize = 4 * AROUND.len();

/// Each link's far cell, counted from the margin, and its class. One with no class gets 0.
pub(super) type Links = [(u16, u8); LINKS];

pub(super) struct LinkFinder {
    table: LinkTable,
    /// By viewer, length and link.
    classes: [[[u8; 256]; 4]; 2],
}

impl LinkFinder {
    pub(super) fn new() -> LinkFinder {
        let class = |viewer, length: usize, link: usize| {
            Link(link as u8).class(viewer, length as i32 + 1).unwrap_or(0) as u8
        };
        LinkFinder {
            table: LinkTable::new(),
            classes: Color::ALL.map(|us| from_fn(|length| from_fn(|link| class(us, length, link)))),
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, position: &Position, cell: Cell) -> Links {
        let (classes, mut all) = (&self.classes[position.to_move().index()], [(0, 0); LINKS]);
        for (direction, on_line) in all.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let lane = position.lane(cell, direction);
            for ((entry, link), offset) in on_line.iter_mut().zip(self.table.of(lane)).zip(AROUND) {
                let far = (MARGIN + cell.index()) as i16 + offset as i16 * lane.stride();
                let class = classes[offset.unsigned_abs() as usize - 1][usize::from(link.0)];
                *entry = (far as u16, class);
            }
        }
        all
    }
}
