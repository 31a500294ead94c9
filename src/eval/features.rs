//! Inputs that the fitted evaluations and their trainers share.

use crate::game::{Color, Point, Rule};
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
/// An upper bound on the classes that [`Recent::offsets`] returns.
pub(crate) const OFFSETS: usize = 64;

/// The last two stones, which replies tend to stay near.
#[derive(Clone, Copy)]
pub(crate) struct Recent([usize; 2]);

/// Spreads points out so that the difference of two names their offset.
fn spread(point: Point) -> usize {
    usize::from(point.y()) * 64 + usize::from(point.x())
}

const NO_OFFSET: usize = 32 * 64 + 32;

static OFFSET_CLASSES: [u8; 64 * 64] = {
    const fn capped(coordinate: usize) -> usize {
        let distance = coordinate.abs_diff(32);
        if distance < FAR { distance } else { FAR }
    }
    let mut classes = [0; 64 * 64];
    let mut index = 0;
    while index < classes.len() {
        let (a, b) = (capped(index / 64), capped(index % 64));
        classes[index] = if a < b { a * (FAR + 1) + b } else { b * (FAR + 1) + a } as u8;
        index += 1;
    }
    classes
};

impl Recent {
    pub(crate) fn of(position: &Position) -> Recent {
        let stones = position.stones();
        let back = |count: usize| {
            stones.get(stones.len().saturating_sub(count)).copied().unwrap_or_default()
        };
        Recent([1, 2].map(|count| NO_OFFSET - spread(position.point(back(count)))))
    }

    /// The class, up to symmetry, of the offset from the last stone and from the one before.
    #[inline(always)]
    pub(crate) fn offsets(self, position: &Position, cell: Cell) -> [usize; 2] {
        let here = spread(position.point(cell));
        self.0.map(|origin| usize::from(OFFSET_CLASSES[(origin + here) % (64 * 64)]) % OFFSETS)
    }
}
