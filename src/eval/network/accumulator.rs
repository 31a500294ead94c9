//! The sum of each cell's four rows, kept current along the search's line.

use super::layout::Row;
use super::regions::{MAX_REGIONS, Regions};
use super::windows::{self, Changes};
use crate::eval::lazy_stack::LazyStack;
use crate::game::Color;
use crate::pattern::{Cell, GROUP, MAX_CELLS, Position, Step, set_bits};
use crate::simd::{self, Swap};

/// The most sums that one move changes.
const MAX_CHANGES: usize = 32;

/// The state at one ply.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct State {
    /// The clipped sums of each region's candidate cells, added up.
    pools: [Row; MAX_REGIONS],

    /// Where each empty cell's current sum is. The other cells point at some sum too.
    pub(super) versions: [u16; MAX_CELLS],
    sums_in_use: usize,
    regions: usize,
}

impl State {
    #[inline(always)]
    pub(super) fn pools(&self) -> &[Row] {
        &self.pools[..self.regions]
    }

    #[inline(always)]
    fn sum<'a>(&self, sums: &'a [Row], cell: Cell) -> &'a Row {
        &sums[usize::from(self.versions[cell.index()])]
    }
}

/// The board as one side sees it.
pub(super) struct Accumulator<'a> {
    sums: Sums<'a>,
    states: LazyStack<State>,
}

/// A move appends new versions of the sums that it changes, so taking it back costs nothing.
struct Sums<'a> {
    table: &'a [Row],
    viewer: Color,
    regions: Regions,
    /// The versions that are ever read.
    cells: usize,
    rows: Vec<Row>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(table: &'a [Row], viewer: Color, root: &Position) -> Accumulator<'a> {
        let mut rows = Vec::with_capacity(2 * MAX_CELLS);
        let regions = Regions::new(root.size());
        let mut state = State {
            pools: [Row::ZERO; _],
            regions: regions.count,
            versions: [0; MAX_CELLS],
            sums_in_use: 0,
        };
        for cell in root.empty_cells() {
            let mut sum = Row::ZERO;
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
            let sum = *state.sum(&rows, cell);
            sum.pool(&mut state.pools[regions.of(cell)], 1);
        }
        let cells = root.size().pow(2).next_multiple_of(GROUP);
        Accumulator {
            sums: Sums { table, viewer, regions, cells, rows },
            states: LazyStack::new(root, state),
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
        state.pools[..earlier.regions].copy_from_slice(earlier.pools());
        let regions = &self.regions;
        for cell in step.candidates - before.candidates {
            earlier.sum(&self.rows, cell).pool(&mut state.pools[regions.of(cell)], 1);
        }
        if before.candidates.contains(step.cell) {
            earlier.sum(&self.rows, step.cell).pool(&mut state.pools[regions.of(step.cell)], -1);
        }

        let first = earlier.sums_in_use;
        state.sums_in_use = first + changes.empty.count_ones() as usize;
        if self.rows.len() < first + MAX_CHANGES {
            self.rows.resize(first + MAX_CHANGES, Row::ZERO);
        }
        let (versions, changes) = (&mut state.versions, &changes);
        let swaps = set_bits(changes.empty).enumerate().map(move |(count, bit)| {
            let entry = |entries: &[[u32; 8]; 4]| entries.as_flattened()[bit / 2];
            let cell = Cell::new(entry(&changes.cells) as usize);
            Swap {
                sum: std::mem::replace(&mut versions[cell.index()], (first + count) as u16),
                old_row: entry(&changes.old_rows) as u16,
                new_row: entry(&changes.new_rows) as u16,
                pool: regions.of(cell),
            }
        });
        let (old, new) = self.rows.split_at_mut(first);
        simd::swap_rows(self.table, swaps, old, new, &mut state.pools);
    }
}
