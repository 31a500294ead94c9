//! What a stone would make on one line, derived from the rule by recursion.

use std::sync::OnceLock;

use super::Slot;
use super::lines::MARGIN;
use crate::game::{Color, Rule};

/// What a stone makes on one line. Each shape is defined by what one more stone could make.
///
/// The classes, and the counts that divide the twos and the threes, are Rapfi's classification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can ever pass through here.
    Dead,
    One,
    OpenOne,
    Two,
    /// One or two points make an open three.
    OpenTwo,
    /// Three points do.
    WideTwo,
    /// Four or more do.
    FreeTwo,
    /// One or two points make a four.
    Three,
    /// Three or more do.
    WideThree,
    /// One point makes an open four.
    OpenThree,
    /// Two or more do.
    FreeThree,
    /// A point makes five, and one enemy stone can prevent it.
    Four,
    /// No enemy stone can prevent five.
    OpenFour,
    Five,
    /// An overline or two fours on the line, where that is forbidden.
    Foul,
}

impl Shape {
    #[rustfmt::skip]
    pub(crate) const ALL: [Shape; 15] = {
        use Shape::*;
        [
            Dead, One, OpenOne, Two, OpenTwo, WideTwo, FreeTwo, Three, WideThree,
            OpenThree, FreeThree, Four, OpenFour, Five, Foul,
        ]
    };

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Shape::OpenThree | Shape::FreeThree)
    }

    pub(crate) fn is_four(self) -> bool {
        matches!(self, Shape::Four | Shape::OpenFour)
    }
}

/// One colour's shapes on the four lines through a cell, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cross(u16);

impl Cross {
    pub(crate) const COUNT: usize = 1 << 16;

    pub(crate) fn from_index(index: usize) -> Cross {
        Cross(index as u16)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn shape(self, direction: usize) -> Shape {
        Shape::ALL[(self.index() >> (4 * direction) & 15).min(Shape::ALL.len() - 1)]
    }

    pub(crate) fn shapes(self) -> [Shape; 4] {
        std::array::from_fn(|direction| self.shape(direction))
    }

    #[inline(always)]
    pub(super) fn with(self, direction: usize, shape: Shape) -> Cross {
        Cross(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }
}

/// Black's shape on one line and White's, four bits each.
#[derive(Clone, Copy)]
pub(super) struct ShapePair(u8);

/// Black's cross and White's, packed so that both change at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crosses(u32);

impl Crosses {
    #[inline(always)]
    pub(crate) fn of(self, color: Color) -> Cross {
        Cross((self.0 >> (16 * color.index())) as u16)
    }

    #[inline(always)]
    pub(super) fn with(self, direction: usize, ShapePair(pair): ShapePair) -> Crosses {
        // A load is quicker than the four instructions that would work this out.
        static SPREAD: [[u32; 256]; 4] = {
            let (mut table, mut at) = ([[0; 256]; 4], 0);
            while at < 4 * 256 {
                table[at / 256][at % 256] =
                    ((at as u32 % 256 * 0x1001) & 0xf_000f) << (at / 256 * 4);
                at += 1;
            }
            table
        };
        Crosses(self.0 & !(0xf_000f << (4 * direction)) | SPREAD[direction][usize::from(pair)])
    }
}

const REACH: usize = MARGIN as usize;
const SIDE_BITS: usize = 2 * REACH;
/// An upper bound on [`Side::index`].
const SIDES: usize = 128;

/// One half of a window as one colour sees it: its stones, up to the first obstacle.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    room: usize,
    stones: usize,
    /// The obstacle is an enemy stone, under a rule where that differs from a wall.
    capped: bool,
}

impl Side {
    fn read(outward: impl Iterator<Item = Slot>, color: Color, rule: Rule) -> Side {
        let mut side = Side { room: 0, stones: 0, capped: false };
        for slot in outward {
            match slot {
                Slot::Empty => {}
                Slot::Stone(owner) if owner == color => side.stones |= 1 << side.room,
                obstacle => {
                    return Side { capped: obstacle != Slot::Wall && rule.has_caps(), ..side };
                }
            }
            side.room += 1;
        }
        side
    }

    fn index(self) -> usize {
        usize::from(self.capped) << (REACH + 1) | 1 << self.room | self.stones
    }

    fn run(self) -> usize {
        self.stones.trailing_ones() as usize
    }

    fn gaps(self, reach: usize) -> impl Iterator<Item = usize> {
        (0..self.room.min(reach)).filter(move |gap| self.stones >> gap & 1 == 0)
    }

    fn extensions(self) -> impl Iterator<Item = Side> {
        self.gaps(REACH - 1).map(move |gap| Side { stones: self.stones | 1 << gap, ..self })
    }

    fn blocks(self) -> impl Iterator<Item = Side> {
        let cut = move |room| Side { room, stones: self.stones & ((1 << room) - 1), capped: true };
        self.gaps(REACH).map(cut)
    }
}

/// The windows that differ from this one by `change` on either side.
fn variations<I: Iterator<Item = Side>>(
    [left, right]: [Side; 2],
    change: fn(Side) -> I,
) -> impl Iterator<Item = [Side; 2]> {
    change(left).map(move |side| [side, right]).chain(change(right).map(move |side| [left, side]))
}

struct Derivation {
    rule: Rule,
    color: Color,
    known: Vec<Option<Shape>>,
}

impl Derivation {
    fn shape(&mut self, sides: [Side; 2]) -> Shape {
        let index = sides[0].index() * SIDES + sides[1].index();
        let shape = self.known[index].unwrap_or_else(|| self.derive(sides));
        self.known[index] = Some(shape);
        shape
    }

    fn wins(&self, sides: [Side; 2]) -> bool {
        let capped = sides.iter().all(|side| side.capped && side.run() == side.room);
        self.rule.row_wins(self.color, 1 + sides[0].run() + sides[1].run(), capped)
    }

    fn five_points(&self, sides: [Side; 2]) -> usize {
        variations(sides, Side::extensions).filter(|&next| self.wins(next)).count()
    }

    fn derive(&mut self, sides: [Side; 2]) -> Shape {
        let length = 1 + sides[0].run() + sides[1].run();
        let has_fouls = self.rule.has_fouls(self.color);
        if self.wins(sides) {
            return Shape::Five;
        }
        if length >= 5 {
            return if has_fouls { Shape::Foul } else { Shape::Dead };
        }
        match self.five_points(sides) {
            0 => self.derive_quiet(sides),
            2 if has_fouls && length < 4 => Shape::Foul,
            _ if variations(sides, Side::blocks).all(|next| self.five_points(next) > 0) => {
                Shape::OpenFour
            }
            _ => Shape::Four,
        }
    }

    fn derive_quiet(&mut self, sides: [Side; 2]) -> Shape {
        use Shape::*;
        let mut ways = [0; Shape::ALL.len()];
        for next in variations(sides, Side::extensions) {
            ways[self.shape(next) as usize] += 1;
        }
        let to = |shapes: &[Shape]| shapes.iter().map(|&shape| ways[shape as usize]).sum::<u32>();
        match (to(&[OpenFour]), to(&[Four]), to(&[OpenThree, FreeThree])) {
            (2.., _, _) => FreeThree,
            (1, _, _) => OpenThree,
            (_, 3.., _) => WideThree,
            (_, 1.., _) => Three,
            (_, _, 4..) => FreeTwo,
            (_, _, 3) => WideTwo,
            (_, _, 1..) => OpenTwo,
            _ if to(&[Three, WideThree]) > 0 => Two,
            _ if to(&[OpenTwo, WideTwo, FreeTwo]) > 0 => OpenOne,
            _ if to(&[Two]) > 0 => One,
            _ => Dead,
        }
    }
}

/// The shapes of every window under one rule. Splitting the window keeps it within the L1 cache.
pub(crate) struct ShapeTable {
    /// How far along a line a stone can change a shape.
    pub(super) reach: i32,
    /// What each half of a window adds to its index. Halves that look alike to both colours add the same.
    halves: [[u16; 1 << SIDE_BITS]; 2],
    pairs: [ShapePair; 1 << 16],
}

impl ShapeTable {
    pub(crate) fn of(rule: Rule) -> &'static ShapeTable {
        static BUILT: [OnceLock<Box<ShapeTable>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[rule as usize].get_or_init(|| ShapeTable::build(rule))
    }

    /// What a stone of `color` would make in the centre of a [`Lane::window`](super::Lane::window).
    #[inline(always)]
    pub(crate) fn shape(&self, window: usize, color: Color) -> Shape {
        Cross(self.shapes(window).0.into()).shape(color.index())
    }

    #[inline(always)]
    pub(super) fn shapes(&self, window: usize) -> ShapePair {
        let half = |half: usize, bits: usize| self.halves[half][bits % (1 << SIDE_BITS)];
        self.pairs[usize::from(half(0, window) + half(1, window >> (SIDE_BITS + 2)))]
    }

    fn build(rule: Rule) -> Box<ShapeTable> {
        let reach = if rule == Rule::Freestyle { REACH - 1 } else { REACH };
        let mut table = Box::new(ShapeTable {
            reach: reach as i32,
            halves: [[0; _]; 2],
            pairs: [ShapePair(0); _],
        });
        let mut looks: Vec<[Side; 2]> = Vec::new();
        for (bits, half) in (0..1 << SIDE_BITS).flat_map(|bits| [(bits, 0), (bits, 1)]) {
            let outward = (0..reach).map(|step| Slot::of(bits, [REACH - 1 - step, step][half]));
            let look = Color::ALL.map(|color| Side::read(outward.clone(), color, rule));
            let number = looks.iter().position(|&known| known == look).unwrap_or_else(|| {
                looks.push(look);
                looks.len() - 1
            });
            table.halves[half][bits] = number as u16;
        }
        table.halves[0].iter_mut().for_each(|number| *number *= looks.len() as u16);
        for color in Color::ALL {
            let mut derivation = Derivation { rule, color, known: vec![None; SIDES * SIDES] };
            let sides = || looks.iter().map(|look| look[color.index()]);
            let windows = sides().flat_map(|left| sides().map(move |right| [left, right]));
            for (index, window) in windows.enumerate() {
                table.pairs[index].0 |= (derivation.shape(window) as u8) << (4 * color.index());
            }
        }
        table
    }
}
