//! The network's input: the four cells on each side of an empty cell, along one line.
//!
//! Most windows are too rare to learn alone, so a window's row is the sum of rows that it shares
//! with others: those of its shorter parts, and of the shapes that it makes.

use crate::eval::features::Variant;
use crate::game::Color;
use crate::pattern::{Cell, Lines, Shape, ShapeTable, Slot, Step, set_bits};

pub(crate) const REACH: usize = 4;

/// The ways to fill one side up to `reach`: empty, own or enemy, with only walls after a wall.
const fn side_count(reach: usize) -> usize {
    (3_usize.pow(reach as u32 + 1) - 1) / 2
}

/// The unordered pairs of `count` things: a window and its mirror image are one.
const fn pair_count(count: usize) -> usize {
    count * (count + 1) / 2
}

fn pair(a: usize, b: usize) -> usize {
    pair_count(a.max(b)) + a.min(b)
}

const WINDOWS: usize = pair_count(side_count(REACH));
/// Straight lines have the first half of the rows, and diagonals the second.
pub(crate) const ROW_COUNT: usize = 2 * WINDOWS;

/// One side of a window, from the centre outward, with Black as the viewer.
#[derive(Clone, Copy)]
struct Side([Slot; REACH]);

impl Side {
    /// A number below `side_count(reach)` for the nearest `reach` slots.
    fn number(self, reach: usize) -> usize {
        self.0[..reach].iter().rev().fold(0, |further, slot| match slot {
            Slot::Wall => 0,
            Slot::Empty => 3 * further + 1,
            Slot::Stone(color) => 3 * further + 2 + color.index(),
        })
    }

    fn from_number(mut number: usize) -> Side {
        Side(std::array::from_fn(|_| {
            let Some(rest) = number.checked_sub(1) else { return Slot::Wall };
            number = rest / 3;
            [Slot::Empty, Slot::Stone(Color::Black), Slot::Stone(Color::White)][rest % 3]
        }))
    }

    fn seen_by(self, viewer: Color) -> Side {
        Side(self.0.map(|slot| match slot {
            Slot::Stone(color) if viewer == Color::White => Slot::Stone(!color),
            other => other,
        }))
    }
}

/// Slots as the digits of [`Side::number`]: 0 for a wall, 1 if empty, 2 for `viewer`, else 3.
#[inline(always)]
fn digits(slots: u32, viewer: Color) -> u32 {
    const LOW_BITS: u32 = 0x5555_5555;
    !(slots >> viewer.index()) & LOW_BITS | ((slots ^ slots >> 1) & LOW_BITS) << 1
}

/// The numbers of the sides whose four digits come first in `left` and in `right`.
#[inline(always)]
fn side_numbers(left: u16, right: u16) -> [u16; 2] {
    let left = 3 * (left & 0x33) + (left >> 2 & 0x33);
    let right = (right & 0x33) + 3 * (right >> 2 & 0x33);
    [9 * (left & 15) + (left >> 4), (right & 15) + 9 * (right >> 4)]
}

#[inline(always)]
fn window([left, right]: [u16; 2]) -> u16 {
    let greater = left.max(right);
    greater * (greater + 1) / 2 + left.min(right)
}

/// The four rows of each of `cells`. Arithmetic beats a table, which would miss the cache, and is a
/// pass of its own so that it vectorises.
#[inline(always)]
pub(super) fn rows(lines: &Lines, cells: &[Cell], viewer: Color, rows: &mut [[u32; 4]]) {
    for (slots, &cell) in rows.iter_mut().zip(cells) {
        for (direction, slots) in slots.iter_mut().enumerate() {
            *slots = lines.lane(cell, direction).window(0) as u32 >> 2;
        }
    }
    for (at, slots) in (0_u32..).zip(rows.as_flattened_mut()) {
        *slots = row(*slots, at % 4, viewer);
    }
}

/// The row of the window whose nine slots come first in `slots`.
#[inline(always)]
pub(crate) fn row(slots: u32, direction: u32, viewer: Color) -> u32 {
    let digits = digits(slots, viewer);
    let window = window(side_numbers(digits as u16, (digits >> 10) as u16));
    u32::from(window) + direction / 2 * WINDOWS as u32
}

/// A number for each cell within reach of a stone, eight on each line.
type Around = [[u16; 8]; 4];

/// The cells within reach of a new stone, and their rows without and with it.
pub(super) struct Changes {
    cells: Around,
    old_rows: Around,
    new_rows: Around,
    /// Bit 2n is set if the nth cell is empty. The entries of the others mean nothing.
    empty: u64,
}

impl Changes {
    /// Each empty cell, with its old row and its new one.
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, u32, u32)> {
        set_bits(self.empty).map(|bit| {
            let entry = |entries: &Around| u32::from(entries.as_flattened()[bit / 2]);
            (Cell::new(entry(&self.cells) as usize), entry(&self.old_rows), entry(&self.new_rows))
        })
    }

    /// Written for all the cells at once, so that it compiles to vector code.
    #[inline(always)]
    pub(super) fn of(step: &Step, viewer: Color) -> Changes {
        const OFFSETS: [[i16; 8]; 4] = [[-4, -3, -2, -1, 1, 2, 3, 4]; 4];
        // A product stands in for a shift, since few processors shift each lane by its own amount.
        const LIFTS: Around = [[256, 64, 16, 4, 256, 64, 16, 4]; 4];
        // What the stone's digit counts for in each cell's left and right side.
        const IN_LEFT: Around = [[0, 0, 0, 0, 1, 3, 9, 27]; 4];
        const IN_RIGHT: Around = [[27, 9, 3, 1, 0, 0, 0, 0]; 4];
        const FIRST_ROWS: Around = [[0; 8], [0; 8], [WINDOWS as u16; 8], [WINDOWS as u16; 8]];
        let [cells, old_rows, new_rows, mut lefts, mut rights, mut strides]: [Around; 6] =
            Default::default();
        let mut changes = Changes { cells, old_rows, new_rows, empty: 0 };
        for (direction, &lane) in step.lanes.iter().enumerate() {
            lefts[direction] = halves(digits(lane.slots_from(-8), viewer));
            rights[direction] = halves(digits(lane.slots_from(-3), viewer));
            strides[direction] = [lane.stride() as u16; 8];
            let around = lane.slots_from(-4) & 0xff | (lane.slots_from(1) & 0xff) << 8;
            changes.empty |= u64::from(!(around | around >> 1) & 0x5555) << (16 * direction);
        }
        let added = if step.color == viewer { 1 } else { 2 };
        for at in 0..32 {
            let entry = |entries: &Around| entries.as_flattened()[at];
            let side = |digits: &Around| entry(digits).wrapping_mul(entry(&LIFTS)) >> 8;
            let [left, right] = side_numbers(side(&lefts), side(&rights));
            let without = [left - added * entry(&IN_LEFT), right - added * entry(&IN_RIGHT)];
            let away = entry(&strides).wrapping_mul(OFFSETS.as_flattened()[at] as u16);
            changes.cells.as_flattened_mut()[at] = away.wrapping_add(step.cell.index() as u16);
            changes.old_rows.as_flattened_mut()[at] = entry(&FIRST_ROWS) + window(without);
            changes.new_rows.as_flattened_mut()[at] = entry(&FIRST_ROWS) + window([left, right]);
        }
        changes
    }
}

/// The digits for the four cells before a stone, and for the four after it.
#[inline(always)]
fn halves(digits: u32) -> [u16; 8] {
    let (before, after) = (digits as u16, (digits >> 10) as u16);
    [before, before, before, before, after, after, after, after]
}

const SHAPES: usize = Shape::ALL.len();

/// The number of factors of each sort, in the order that [`factors`] lists them.
const SORTS: [usize; 11] = [
    SHAPES,
    SHAPES,
    SHAPES * SHAPES,
    2 * SHAPES * SHAPES,
    Variant::COUNT * SHAPES,
    Variant::COUNT * SHAPES,
    2 * pair_count(side_count(2)),
    side_count(4) * side_count(1),
    side_count(3) * side_count(2),
    pair_count(side_count(3)),
    WINDOWS,
];

/// Where each sort starts, and the last one ends.
const STARTS: [usize; SORTS.len() + 1] = {
    let mut starts = [0; SORTS.len() + 1];
    let mut sort = 0;
    while sort < SORTS.len() {
        starts[sort + 1] = starts[sort] + SORTS[sort];
        sort += 1;
    }
    starts
};

pub(crate) const FACTOR_COUNT: usize = STARTS[SORTS.len()];
/// The factors below this are for one side's shape alone.
pub(crate) const SINGLE_SHAPE_FACTORS: usize = STARTS[2];
/// The factors from here on each belong to a single window.
pub(crate) const FIRST_PRIVATE_FACTOR: usize = STARTS[SORTS.len() - 1];

pub(crate) type Factors = [u16; 13];

/// The factors of every row.
pub(crate) fn factors(variant: Variant) -> Vec<Factors> {
    let (rule, viewer) = variant.example();
    let table = ShapeTable::of(rule);
    let describe = |number| {
        let side = Side::from_number(number);
        let slots = side.seen_by(viewer).0.map(Slot::bits);
        let pack = |bits: usize, slot: &usize| bits << 2 | slot;
        let halves = [slots.iter().fold(0, pack) << 2, slots.iter().rev().fold(0, pack) << 12];
        ([0, 1, 2, 3, 4].map(|reach| side.number(reach)), halves)
    };
    let sides: Vec<_> = (0..side_count(REACH)).map(describe).collect();
    let mut rows = Vec::with_capacity(ROW_COUNT);
    for slant in 0..2 {
        for (index, (a, [left, _])) in sides.iter().enumerate() {
            for (b, [_, right]) in &sides[..=index] {
                let [own, their] =
                    [viewer, !viewer].map(|color| table.shape(left | right, color) as usize);
                let numbered = [
                    (0, own),
                    (1, their),
                    (2, own * SHAPES + their),
                    (3, (slant * SHAPES + own) * SHAPES + their),
                    (4, variant as usize * SHAPES + own),
                    (5, variant as usize * SHAPES + their),
                    (6, 2 * pair(a[2], b[2]) + slant),
                    (7, a[4] * side_count(1) + b[1]),
                    (7, b[4] * side_count(1) + a[1]),
                    (8, a[3] * side_count(2) + b[2]),
                    (8, b[3] * side_count(2) + a[2]),
                    (9, pair(a[3], b[3])),
                    (10, pair(a[4], b[4])),
                ];
                rows.push(numbered.map(|(sort, number)| (STARTS[sort] + number) as u16));
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_numbers_every_side_as_the_definition_does() {
        for (number, viewer) in (0..side_count(REACH)).flat_map(|n| Color::ALL.map(|c| (n, c))) {
            let side = Side::from_number(number);
            let slots = side.seen_by(viewer).0.map(|slot| slot.bits() as u32);
            let pack = |bits: u32, slot: &u32| bits << 2 | slot;
            let (left, right) = (slots.iter().fold(0, pack), slots.iter().rev().fold(0, pack));
            let found = side_numbers(digits(left, viewer) as u16, digits(right, viewer) as u16);
            assert_eq!(found, [side.number(REACH) as u16; 2]);
        }
    }
}
