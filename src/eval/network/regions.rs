//! The squares, of about five cells a side, that the board is pooled in.

use crate::game::MAX_SIZE;
use crate::pattern::{Cell, MAX_CELLS};

const SIDE: usize = 5;

const fn bands(size: usize) -> usize {
    (size + SIDE / 2) / SIDE
}

pub(crate) const MAX_REGIONS: usize = bands(MAX_SIZE).pow(2);

/// The regions of one board size.
#[derive(Clone)]
pub(crate) struct Regions {
    pub(crate) count: usize,
    by_cell: [u8; MAX_CELLS],
}

impl Regions {
    pub(crate) fn new(size: usize) -> Regions {
        let bands = bands(size);
        let band: [usize; MAX_SIZE] = std::array::from_fn(|at| (2 * at + 1) * bands / (2 * size));
        let mut by_cell = [0; MAX_CELLS];
        for (y, row) in by_cell.chunks_mut(size).take(size).enumerate() {
            for (x, region) in row.iter_mut().enumerate() {
                *region = (band[y] * bands + band[x]) as u8;
            }
        }
        Regions { count: bands * bands, by_cell }
    }

    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> usize {
        usize::from(self.by_cell[cell.index()]) % MAX_REGIONS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::row::ACTIVATION_ONE;
    use crate::game::MIN_SIZE;

    #[test]
    fn every_region_has_cells_and_its_pool_fits_in_a_u16() {
        for size in MIN_SIZE..=MAX_SIZE {
            let (regions, mut cells) = (Regions::new(size), [0; MAX_REGIONS]);
            (0..size * size).for_each(|index| cells[regions.of(Cell::new(index))] += 1);
            let most = u16::MAX / ACTIVATION_ONE as u16;
            assert!(cells[..regions.count].iter().all(|count| (1..=most).contains(count)));
            assert!(cells[regions.count..].iter().all(|&count| count == 0));
        }
    }
}
