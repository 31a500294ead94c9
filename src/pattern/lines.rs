//! Every row, column and diagonal as a word of two bits a cell, padded with walls.

use super::geometry::Geometry;
use super::{Cell, set_bits};
use crate::game::{Color, MAX_SIZE};

/// The walls before a line's first cell, and how far a window reaches each way.
pub(super) const MARGIN: i32 = 5;
const LINES: usize = 6 * MAX_SIZE - 2;

/// What two bits of a line mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Empty,
    Stone(Color),
    Wall,
}

impl Slot {
    pub(crate) fn bits(self) -> usize {
        match self {
            Slot::Empty => 0,
            Slot::Stone(color) => stone_bits(color) as usize,
            Slot::Wall => 3,
        }
    }

    /// The slot `index` places from the low end of `bits`.
    pub(crate) fn of(bits: usize, index: usize) -> Slot {
        match bits >> (2 * index) & 3 {
            0 => Slot::Empty,
            1 => Slot::Stone(Color::Black),
            2 => Slot::Stone(Color::White),
            _ => Slot::Wall,
        }
    }
}

fn stone_bits(color: Color) -> u64 {
    1 << color.index()
}

#[derive(Clone)]
pub(crate) struct Lines {
    pub(super) geometry: &'static Geometry,
    words: [u64; LINES],
}

impl Lines {
    pub(super) fn new(geometry: &'static Geometry) -> Lines {
        let mut words = [u64::MAX; LINES];
        for place in geometry.places[..geometry.size.pow(2)].as_flattened() {
            words[usize::from(place.line)] &= !(3 << (2 * (i32::from(place.along) + MARGIN)));
        }
        Lines { geometry, words }
    }

    /// Places a stone on an empty cell, or lifts the one that is there.
    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: Cell, color: Color) {
        for place in self.geometry.places[cell.index()] {
            let shift = 2 * (i32::from(place.along) + MARGIN);
            self.words[usize::from(place.line)] ^= stone_bits(color) << shift;
        }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, cell: Cell, direction: usize) -> Lane {
        let place = self.geometry.places[cell.index()][direction];
        Lane {
            word: self.words[usize::from(place.line)],
            along: place.along,
            origin: cell,
            stride: self.geometry.strides[direction] as i16,
        }
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words[..6 * self.geometry.size - 2]
    }
}

/// A copy of one line, seen from one of its cells. Offsets count from that cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lane {
    word: u64,
    along: u8,
    origin: Cell,
    stride: i16,
}

impl Lane {
    #[inline(always)]
    pub(crate) fn cell(self, offset: i32) -> Cell {
        Cell::new((self.origin.index() as i32 + offset * i32::from(self.stride)) as usize)
    }

    /// What a step along the line adds to a cell's number.
    #[inline(always)]
    pub(crate) fn stride(self) -> i16 {
        self.stride
    }

    /// The eleven slots centred on the cell at `offset` in the low bits, and more above them.
    #[inline(always)]
    pub(crate) fn window(self, offset: i32) -> usize {
        (self.word >> (2 * (i32::from(self.along) + offset))) as usize
    }

    /// The whole line, walls included.
    pub(crate) fn word(self) -> u64 {
        self.word
    }

    /// The line with a stone placed on the empty cell at `offset`, or lifted from it.
    #[inline(always)]
    pub(crate) fn toggled(self, offset: i32, color: Color) -> Lane {
        let shift = 2 * (i32::from(self.along) + MARGIN + offset);
        Lane { word: self.word ^ stone_bits(color) << shift, ..self }
    }

    /// The offsets of the other empty cells within `reach`.
    #[inline(always)]
    pub(crate) fn gaps(self, reach: i32) -> impl Iterator<Item = i32> {
        set_bits(self.gap_bits(reach)).map(|bit| bit as i32 / 2 - MARGIN)
    }

    /// The [`cell`](Lane::cell) and [`window`](Lane::window) of each of the [`gaps`](Lane::gaps),
    /// with the arithmetic that they share done once.
    #[inline(always)]
    pub(crate) fn gap_windows(self, reach: i32) -> impl Iterator<Item = (Cell, usize)> {
        let word = self.word.rotate_right(2 * (i32::from(self.along) - MARGIN + 32) as u32);
        let stride = i32::from(self.stride);
        let twice_first = 2 * (self.origin.index() as i32 - MARGIN * stride);
        set_bits(self.gap_bits(reach)).map(move |bit| {
            (Cell::new(((twice_first + bit as i32 * stride) >> 1) as usize), (word >> bit) as usize)
        })
    }

    /// The low bit of each slot of the window that is a gap.
    #[inline(always)]
    fn gap_bits(self, reach: i32) -> u64 {
        let window = self.window(0) as u32;
        let span = ((1 << (4 * reach + 2)) - 1) << (2 * (MARGIN - reach));
        (!(window | window >> 1) & 0x5555_5555 & span & !(1 << (2 * MARGIN))).into()
    }

    /// The slots from `offset` on, in the low bits. Those past the line's margins mean nothing.
    #[inline(always)]
    pub(crate) fn slots_from(self, offset: i32) -> u32 {
        self.word.rotate_right(2 * (i32::from(self.along) + MARGIN + offset + 32) as u32) as u32
    }
}
