//! Cell numbers, and sets of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

/// The length of a per-cell array: the largest board, rounded up to a power of two.
pub(crate) const MAX_CELLS: usize = 512;
/// The cells whose logits fit in one vector.
pub(crate) const GROUP: usize = 8;
const WORDS: usize = MAX_CELLS / 64;

/// A point numbered row by row, for one board size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(u16);

impl Cell {
    pub(crate) const fn new(index: usize) -> Cell {
        Cell((index % MAX_CELLS) as u16)
    }

    /// Provably within a per-cell array, which spares the bounds check.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % MAX_CELLS
    }
}

/// A set of cells, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(pub(super) [u64; WORDS]);

impl CellSet {
    pub(crate) const EMPTY: CellSet = CellSet([0; WORDS]);

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// How many of the cells come before `cell`.
    #[cfg(feature = "cli")]
    pub(crate) fn count_below(&self, cell: Cell) -> usize {
        let (word, bit) = (cell.index() / 64, cell.index() % 64);
        let words = self.0[..word].iter().copied().chain([self.0[word] & ((1 << bit) - 1)]);
        words.map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn from_words(words: [u64; WORDS]) -> CellSet {
        CellSet(words)
    }

    pub(crate) fn words(self) -> [u64; WORDS] {
        self.0
    }

    pub(crate) fn first(&self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// The cells in groups of [`GROUP`]: the number of each group that has any, and a bit for each.
    #[inline(always)]
    pub(crate) fn groups(&self) -> impl Iterator<Item = (usize, u8)> {
        // The product gathers the top bit of each byte.
        let filled_bytes = |word: u64| {
            const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
            let tops = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
            tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
        };
        let filled = self.0.iter().rev().fold(0, |all, &word| all << 8 | filled_bytes(word));
        set_bits(filled).map(|group| (group, (self.0[group / 8] >> (group % 8 * 8)) as u8))
    }

    fn combine(self, other: CellSet, operation: impl Fn(u64, u64) -> u64) -> CellSet {
        CellSet(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl BitOr for CellSet {
    type Output = CellSet;

    fn bitor(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    fn bitand(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    fn sub(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & !b)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: CellSet) {
        *self = *self | other;
    }
}

impl BitAndAssign for CellSet {
    fn bitand_assign(&mut self, other: CellSet) {
        *self = *self & other;
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        let filled = |index: usize| u32::from(self.0[index] != 0) << index;
        Cells { set: self, unread_words: (0..WORDS).map(filled).sum(), bits: 0, base: 0 }
    }
}

/// The cells of a set.
pub(crate) struct Cells {
    set: CellSet,
    unread_words: u32,
    bits: u64,
    base: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            if self.unread_words == 0 {
                return None;
            }
            let word = self.unread_words.trailing_zeros() as usize % WORDS;
            self.unread_words &= self.unread_words - 1;
            (self.bits, self.base) = (self.set.0[word], word * 64);
        }
        let cell = Cell::new(self.base + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits - 1;
        Some(cell)
    }
}
