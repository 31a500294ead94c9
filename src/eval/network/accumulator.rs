//! The sum of each cell's four rows, kept current along the search's line.

use super::layout::CHANNELS;
use super::windows::RowIndex;
use crate::eval::running::Running;
use crate::game::Color;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Position, Step};
use crate::simd::{self, BATCH, Row, Swap};

/// The clipped sums of all candidate cells, added up.
pub(super) type Pool = [i32; CHANNELS];

/// The board as one side sees it.
pub(super) struct Accumulator<'a> {
    cells: Cells<'a>,
    /// Each ply's pool, and the number of sums that existed then.
    plies: Running<(Pool, usize)>,
}

/// A move appends new versions of the sums that it changes, so taking it back copies nothing.
struct Cells<'a> {
    table: &'a [Row],
    index: &'static RowIndex,
    sums: Vec<Row>,
    /// For each sum, its cell and the version that it replaced.
    origins: Vec<(Cell, u16)>,
    versions: [u16; MAX_CELLS],
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(table: &'a [Row], viewer: Color, root: &Position) -> Accumulator<'a> {
        let (sums, origins) =
            (Vec::with_capacity(2 * MAX_CELLS), Vec::with_capacity(2 * MAX_CELLS));
        let mut cells =
            Cells { table, index: RowIndex::of(viewer), sums, origins, versions: [0; _] };
        for cell in root.empty_cells() {
            let mut sum = Row([0; CHANNELS]);
            for direction in 0..4 {
                let row = &table
                    [usize::from(cells.index.row(root.lane(cell, direction).window(0), direction))];
                sum.0
                    .iter_mut()
                    .zip(&row.0)
                    .for_each(|(sum, &entry)| *sum = sum.wrapping_add(entry));
            }
            cells.versions[cell.index()] = cells.sums.len() as u16;
            cells.origins.push((cell, 0));
            cells.sums.push(sum);
        }
        let mut pool = [0; CHANNELS];
        cells.join(root.candidates(), &mut pool);
        Accumulator { plies: Running::new(root, (pool, cells.sums.len())), cells }
    }

    /// Catches up with `position`.
    #[inline(always)]
    pub(super) fn pool(&mut self, position: &Position) -> &Pool {
        let cells = &mut self.cells;
        cells.drop_from(self.plies.rewind(position).1);
        let current = self.plies.catch_up(
            position,
            #[inline(always)]
            |(pool, count), before, step| {
                cells.advance(pool, before, step);
                *count = cells.sums.len();
            },
        );
        &current.0
    }

    pub(super) fn sums(&self) -> &[Row] {
        &self.cells.sums
    }

    /// Where the cell's current sum is in [`sums`](Accumulator::sums).
    pub(super) fn version(&self, cell: Cell) -> u16 {
        self.cells.versions[cell.index()]
    }
}

impl Cells<'_> {
    #[inline(always)]
    fn drop_from(&mut self, count: usize) {
        for &(cell, replaced) in self.origins[count..].iter().rev() {
            self.versions[cell.index()] = replaced;
        }
        self.origins.truncate(count);
        self.sums.truncate(count);
    }

    #[inline(always)]
    fn join(&self, cells: CellSet, pool: &mut Pool) {
        for cell in cells {
            self.sums[usize::from(self.versions[cell.index()])].pool(pool, 1);
        }
    }

    #[inline(always)]
    fn advance(&mut self, pool: &mut Pool, before: &Step, step: &Step) {
        self.join(step.candidates - before.candidates, pool);
        if before.candidates.contains(step.cell) {
            self.sums[usize::from(self.versions[step.cell.index()])].pool(pool, -1);
        }
        let mut swaps = [Swap::default(); BATCH];
        let mut cells = [(Cell::default(), 0); BATCH];
        let (first, mut count) = (self.sums.len(), 0);
        for (direction, &lane) in step.lanes.iter().enumerate() {
            let old_lane = lane.toggled(0, step.color);
            for gap in lane.gaps(4) {
                let cell = lane.cell(gap);
                let sum =
                    std::mem::replace(&mut self.versions[cell.index()], (first + count) as u16);
                let old_row = self.index.row(old_lane.window(gap), direction);
                let new_row = self.index.row(lane.window(gap), direction);
                swaps[count % BATCH] = Swap { sum, old_row, new_row };
                cells[count % BATCH] = (cell, sum);
                count += 1;
            }
        }
        self.origins.extend_from_slice(&cells[..count]);
        simd::swap_rows(self.table, &swaps[..count], &mut self.sums, pool);
    }
}
