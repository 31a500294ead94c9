//! Inputs that the fitted evaluations and their trainers share.

use super::Policy;
use crate::game::{Color, MAX_SIZE, Point, Rule};
use crate::pattern::{Cell, Position};

/// A rule as the side to move experiences it. Each has weights of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
    Caro,
}

impl Variant {
    pub(crate) const ALL: [Variant; 5] = [
        Variant::Freestyle,
        Variant::Standard,
        Variant::RenjuBlack,
        Variant::RenjuWhite,
        Variant::Caro,
    ];
    pub(crate) const COUNT: usize = Variant::ALL.len();

    /// A rule and a side to move that have this variant.
    pub(super) fn example(self) -> (Rule, Color) {
        let mut all = Rule::ALL.into_iter().flat_map(|rule| Color::ALL.map(|color| (rule, color)));
        all.find(|&(rule, color)| Variant::of(rule, color) == self)
            .expect("every variant has a rule")
    }

    pub(crate) fn of(rule: Rule, to_move: Color) -> Variant {
        match (rule, to_move) {
            (Rule::Freestyle, _) => Variant::Freestyle,
            (Rule::Standard, _) => Variant::Standard,
            (Rule::Renju, Color::Black) => Variant::RenjuBlack,
            (Rule::Renju, Color::White) => Variant::RenjuWhite,
            (Rule::Caro | Rule::CaroExact, _) => Variant::Caro,
        }
    }
}

/// Distances along an axis are told apart up to this.
const FAR: usize = 5;
/// An upper bound on the classes that [`offset_classes`] returns.
pub(crate) const OFFSETS: usize = 64;

/// The last stone and the one before it, which replies tend to stay near.
pub(crate) fn recent_stones(position: &Position) -> [Point; 2] {
    let stones = position.stones();
    let back = |count: usize| stones.get(stones.len().saturating_sub(count)).copied();
    [1, 2].map(|count| position.point(back(count).unwrap_or_default()))
}

#[inline(always)]
fn offset_class(across: usize, down: usize) -> usize {
    across.min(down).min(FAR) * (FAR + 1) + across.max(down).min(FAR)
}

/// The class, up to symmetry, of a cell's offset from each of the two recent stones.
pub(crate) fn offset_classes(position: &Position) -> impl Fn(Cell) -> [usize; 2] {
    let [last, previous] = recent_stones(position);
    move |cell| [last, previous].map(|stone| offset_class_between(position.point(cell), stone))
}

#[inline(always)]
pub(crate) fn offset_class_between(a: Point, b: Point) -> usize {
    offset_class(a.x().abs_diff(b.x()).into(), a.y().abs_diff(b.y()).into())
}

/// A board's row, rounded up to whole vectors.
const ROW: usize = MAX_SIZE.next_multiple_of(8);

/// The weights of the offset classes, laid out so that a whole row of cells is looked up at once.
pub(super) struct Nearness(Box<[[[i32; MAX_SIZE + ROW]; FAR + 1]; 2]>);

impl Nearness {
    /// Takes [`OFFSETS`] weights for each of the two recent stones.
    pub(super) fn new(weights: &[i16]) -> Nearness {
        use std::array::from_fn;
        let weight = |stone: usize, down, column: usize| {
            weights[stone * OFFSETS + offset_class(column.abs_diff(MAX_SIZE), down)]
        };
        Nearness(Box::new(from_fn(|stone| {
            from_fn(|down| from_fn(|column| weight(stone, down, column).into()))
        })))
    }

    /// Writes the sum of each cell's two weights.
    #[inline(always)]
    pub(super) fn write(&self, position: &Position, policy: &mut Policy) {
        let (stones, size) = (recent_stones(position), position.size());

        for y in 0..size {
            let row = |stone: usize| -> [i32; ROW] {
                let down = y.abs_diff(stones[stone].y().into()).min(FAR);
                let weights = &self.0[stone][down][MAX_SIZE - usize::from(stones[stone].x())..];
                *weights.first_chunk().expect("a row fits after any column")
            };
            let mut sums = row(0);
            sums.iter_mut().zip(row(1)).for_each(|(sum, weight)| *sum += weight);
            // Each row spills into the next, which then overwrites the excess.
            policy[y * size..][..ROW].copy_from_slice(&sums);
        }
    }
}
