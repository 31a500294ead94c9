//! The sum of each cell's four rows, kept current along the search's line.

use super::layout::CHANNELS;
use super::windows::{self, Changes};
use crate::eval::running::Running;
use crate::game::Color;
use crate::pattern::{Cell, GROUP, MAX_CELLS, Position, Step, set_bits};
use crate::simd::{self, BATCH, Row, Swap};

/// The clipped sums of all candidate cells, added up.
pub(super) type Pool = [i32; CHANNELS];

/// The state at one ply.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct State {
    pub(super) pool: Pool,
    /// Where each empty cell's current sum is. The other cells point at some sum too.
    pub(super) versions: [u16; MAX_CELLS],
    sums_in_use: usize,
}

impl State {
    #[inline(always)]
    fn sum<'a>(&self, sums: &'a [Row], cell: Cell) -> &'a Row {
        &sums[usize::from(self.versions[cell.index()])]
    }
}

/// The board as one side sees it.
pub(super) struct Accumulator<'a> {
    sums: Sums<'a>,
    states: Running<State>,
}

/// A move appends new versions of the sums that it changes, so taking it back costs nothing.
struct Sums<'a> {
    table: &'a [Row],
    viewer: Color,
    /// The versions that are ever read.
    cells: usize,
    rows: Vec<Row>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(table: &'a [Row], viewer: Color, root: &Position) -> Accumulator<'a> {
        let mut rows = Vec::with_capacity(2 * MAX_CELLS);
        let mut state = State { pool: [0; CHANNELS], versions: [0; MAX_CELLS], sums_in_use: 0 };
        for cell in root.empty_cells() {
            let mut sum = Row([0; CHANNELS]);
            for direction in 0..4 {
                let row = &table
                    [usize::from(windows::row(root.lane(cell, direction), direction, viewer))];
                sum.0.iter_mut().zip(&row.0).for_each(|(sum, &entry)| *sum += entry);
            }
            state.versions[cell.index()] = rows.len() as u16;
            rows.push(sum);
        }
        state.sums_in_use = rows.len();
        for cell in root.candidates() {
            state.sum(&rows, cell).pool(&mut state.pool, 1);
        }
        Accumulator {
            sums: Sums { table, viewer, cells: root.size().pow(2).next_multiple_of(GROUP), rows },
            states: Running::new(root, state),
        }
    }

    /// The state at `position`, and the sums that its versions point into.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) -> (&State, &[Row]) {
        let state = self.states.catch_up(
            position,
            #[inline(always)]
            |earlier, state, before, step| self.sums.advance(earlier, state, before, step),
        );
        (state, &self.sums.rows)
    }
}

impl Sums<'_> {
    #[inline(always)]
    fn advance(&mut self, earlier: &State, state: &mut State, before: &Step, step: &Step) {
        state.versions[..self.cells].copy_from_slice(&earlier.versions[..self.cells]);
        let changes = Changes::of(step, self.viewer);
        let mut pool = earlier.pool;
        for cell in step.candidates - before.candidates {
            earlier.sum(&self.rows, cell).pool(&mut pool, 1);
        }
        if before.candidates.contains(step.cell) {
            earlier.sum(&self.rows, step.cell).pool(&mut pool, -1);
        }
        state.pool = pool;

        let first = earlier.sums_in_use;
        state.sums_in_use = first + changes.empty.count_ones() as usize;
        if self.rows.len() < first + BATCH {
            self.rows.resize(first + BATCH, Row([0; CHANNELS]));
        }
        let (versions, changes) = (&mut state.versions, &changes);
        let swaps = set_bits(changes.empty).enumerate().map(move |(count, bit)| {
            let entry = |entries: &[[u32; 8]; 4]| entries.as_flattened()[bit / 2];
            let version = &mut versions[Cell::new(entry(&changes.cells) as usize).index()];
            Swap {
                sum: std::mem::replace(version, (first + count) as u16),
                old_row: entry(&changes.old_rows) as u16,
                new_row: entry(&changes.new_rows) as u16,
            }
        });
        let (old, new) = self.rows.split_at_mut(first);
        simd::swap_rows(self.table, swaps, old, new, &mut state.pool);
    }
}
