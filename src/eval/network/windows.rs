//! The network's input: the four cells on each side of an empty cell, along one line.
//!
//! Most windows are too rare to learn alone, so a window's row is the sum of rows that it shares
//! with others: those of its shorter parts, and of the shapes that it makes.

use std::sync::OnceLock;

use crate::eval::features::Variant;
use crate::game::Color;
use crate::pattern::{Shape, ShapeTable, Slot};

const REACH: usize = 4;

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

/// The row of each window of nine slots, as one side sees it.
pub(crate) struct RowIndex(Box<[u16; 1 << 18]>);

impl RowIndex {
    pub(crate) fn of(viewer: Color) -> &'static RowIndex {
        static BUILT: [OnceLock<RowIndex>; 2] = [const { OnceLock::new() }; 2];
        BUILT[viewer.index()].get_or_init(|| {
            let number = |bits: usize, order: [usize; REACH]| {
                Side(order.map(|index| Slot::of(bits, index))).seen_by(viewer).number(REACH)
            };
            let lefts: [usize; 256] = std::array::from_fn(|bits| number(bits, [3, 2, 1, 0]));
            let mut index = RowIndex(vec![0; 1 << 18].try_into().expect("the length is right"));
            for (bits, rows) in index.0.chunks_mut(1 << 10).enumerate() {
                let right = number(bits, [0, 1, 2, 3]);
                rows.iter_mut().zip(lefts).for_each(|(row, left)| *row = pair(left, right) as u16);
            }
            index
        })
    }

    /// The row for a [`Lane::window`](crate::pattern::Lane::window) in `direction`.
    #[inline(always)]
    pub(crate) fn row(&self, window: usize, direction: usize) -> u16 {
        self.0[(window >> 2) % (1 << 18)] + (direction / 2 * WINDOWS) as u16
    }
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
