//! Links: what two empty cells on one line could make together.
//!
//! A link has a *level* for each side. That is 0 if no five of the side's can pass through both
//! cells. Otherwise it is one more than the most stones that the side has in such a five. The link
//! is *open* if two such fives lie one step apart.

use std::array::from_fn;
use std::sync::OnceLock;

use crate::game::{Color, DIRECTIONS, MAX_SIZE};
use crate::pattern::{Cell, Lane, Position};

/// The offsets of the cells on one line that could share a five with a cell.
pub(crate) const AROUND: [i32; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
const LEVELS: usize = 5;
/// A link's grade is twice its level, less one if it is closed. The top level counts as closed.
const GRADES: usize = 8;
/// Links are told apart by their two grades and their length.
pub(crate) const CLASSES: usize = GRADES * GRADES * 4;
/// Those that differ only in openness share a broad class.
pub(crate) const BROAD_CLASSES: usize = LEVELS * LEVELS * 4;

pub(crate) fn broad(class: usize) -> usize {
    let [own, their] = [class / 4 / GRADES, class / 4 % GRADES].map(|grade| grade.div_ceil(2));
    (own * LEVELS + their) * 4 + class % 4
}

/// What a step along each line adds to a cell's number.
#[inline(always)]
pub(super) fn strides(position: &Position) -> [isize; 4] {
    // The limit changes nothing, but shows the compiler that every step stays in bounds.
    let size = position.size().min(MAX_SIZE) as isize;
    DIRECTIONS.map(|(dx, dy)| dx as isize + dy as isize * size)
}

/// The number of a pair of grades, Black's and White's, times [`Link::SPACING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub(crate) u8);

impl Link {
    const COUNT: usize = GRADES * GRADES;
    /// With this, a processor gets from a link to its row of weights without a shift.
    const SPACING: usize = 4;

    /// The class as `viewer` sees it, unless neither side has a five through both cells.
    pub(crate) fn class(self, viewer: Color, offset: i32) -> Option<usize> {
        let number = usize::from(self.0) / Link::SPACING;
        let (grades, length) = ([number / GRADES, number % GRADES], offset.unsigned_abs() as usize);
        let class = (grades[viewer.index()] * GRADES + grades[(!viewer).index()]) * 4 + length - 1;
        (number > 0).then_some(class)
    }
}

/// A cell's links on each of its lines.
pub(super) type Links = [[Link; 8]; 4];

/// A row of weights for each length and link. A spare one keeps any byte in bounds.
#[repr(align(64))]
pub(super) struct LinkRows<const N: usize>([[i16; N]; CLASSES + 1]);

impl<const N: usize> LinkRows<N> {
    /// A link with no class gets a row of `blank`.
    pub(super) fn new(viewer: Color, blank: i16, of_class: impl Fn(usize) -> [i16; N]) -> Self {
        LinkRows(from_fn(|row| {
            let link = Link((row % Link::COUNT * Link::SPACING) as u8);
            link.class(viewer, (row / Link::COUNT) as i32 + 1).map_or([blank; N], &of_class)
        }))
    }

    #[inline(always)]
    pub(super) fn of(&self, link: Link, offset: i32) -> [i16; N] {
        let first = (offset.unsigned_abs() as usize - 1) * Link::COUNT * N;
        let rest = &self.0.as_flattened()[first + usize::from(link.0) * (N / Link::SPACING)..];
        *rest.first_chunk().expect("there is room for a row")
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
            // A grade is the length of two runs: the level's, and one that is shorter if it is closed.
            let by_runs: [u8; 256] = from_fn(|runs| {
                let [black, white] = [runs & 15, runs >> 4].map(|run| run.count_ones() as usize);
                ((black * GRADES + white) * Link::SPACING) as u8
            });
            let links = |around: usize| {
                let fives: [u64; 5] = from_fn(|first| {
                    u64::from(IN_FIVE[around >> (2 * first) & 0xff]) << (8 * first)
                });
                let once = fives.iter().fold(0, |all, levels| all | levels);
                let twice = fives.windows(2).fold(0, |all, pair| all | pair[0] & pair[1]);
                let open = (twice | once >> 1) & 0x7777_7777_7777_7777;
                let (once, open) = (once.to_le_bytes(), open.to_le_bytes());
                from_fn(|at| Link(by_runs[usize::from(once[at])] + by_runs[usize::from(open[at])]))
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

    #[inline(always)]
    pub(super) fn around(self, position: &Position, cell: Cell) -> Links {
        let mut links = [[Link(0); 8]; 4];
        for (direction, links) in links.iter_mut().enumerate() {
            *links = *self.of(position.lane(cell, direction));
        }
        links
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::samples::{crowded_games, for_all};
    use crate::pattern::Slot;

    fn defined_grade(lane: Lane, offset: i32, color: Color) -> usize {
        let slot = |offset: i32| Slot::of(lane.window(0), (offset + 5) as usize);
        let levels = Vec::from_iter((offset.max(0) - 4..=offset.min(0)).map(|first| {
            let count = |wanted| (first..first + 5).filter(|&at| slot(at) == wanted).count();
            let stones = count(Slot::Stone(color));
            let is_possible = slot(offset) == Slot::Empty && stones + count(Slot::Empty) == 5;
            if is_possible { stones + 1 } else { 0 }
        }));
        match *levels.iter().max().unwrap() {
            level @ ..4 if level == 0 || levels.windows(2).any(|it| it == [level; 2]) => 2 * level,
            level => 2 * level - 1,
        }
    }

    #[test]
    fn every_link_has_the_class_that_the_definition_gives() {
        for_all(20, crowded_games(5..=15, 0..40), |game| {
            let (position, viewer) = (Position::new(&game), game.to_move());
            for (cell, direction) in position.empty_cells().into_iter().zip((0..4).cycle()) {
                let lane = position.lane(cell, direction);
                for (link, offset) in LinkTable::new().of(lane).iter().zip(AROUND) {
                    let [own, their] =
                        [viewer, !viewer].map(|color| defined_grade(lane, offset, color));
                    let class = (own * GRADES + their) * 4 + offset.unsigned_abs() as usize - 1;
                    assert_eq!(link.class(viewer, offset), (own + their > 0).then_some(class));
                }
            }
            Ok(())
        });
    }
}
