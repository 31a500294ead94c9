//! The sum of each cell's four rows, kept current along the search's line.

use super::layout::CHANNELS;
use super::windows::RowIndex;
use crate::eval::running::Running;
use crate::game::Color;
use crate::pattern::{Cell, MAX_CELLS, Position, Step};
use crate::simd::{self, BATCH, Row, Swap};

/// The clipped sums of all candidate cells, added up.
pub(super) type Pool = [i32; CHANNELS];

/// The state at one ply.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) pool: Pool,
    /// Where each cell's current sum is.
    pub(super) versions: [u16; MAX_CELLS],
    sums_in_use: usize,
}

impl State {
    #[inline(always)]
    fn pool_cell(&mut self, sums: &[Row], cell: Cell, sign: i32) {
        sums[usize::from(self.versions[cell.index()])].pool(&mut self.pool, sign);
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
    index: &'static RowIndex,
    rows: Vec<Row>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(table: &'a [Row], viewer: Color, root: &Position) -> Accumulator<'a> {
        let (index, mut rows) = (RowIndex::of(viewer), Vec::with_capacity(2 * MAX_CELLS));
        let mut state = State { pool: [0; CHANNELS], versions: [0; MAX_CELLS], sums_in_use: 0 };
        for cell in root.empty_cells() {
            let mut sum = Row([0; CHANNELS]);
            for direction in 0..4 {
                let row =
                    &table[usize::from(index.row(root.lane(cell, direction).window(0), direction))];
                sum.0.iter_mut().zip(&row.0).for_each(|(sum, &entry)| *sum += entry);
            }
            state.versions[cell.index()] = rows.len() as u16;
            rows.push(sum);
        }
        state.sums_in_use = rows.len();
        root.candidates().into_iter().for_each(|cell| state.pool_cell(&rows, cell, 1));
        Accumulator { sums: Sums { table, index, rows }, states: Running::new(root, state) }
    }

    /// The state at `position`, and the sums that its versions point into.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) -> (&State, &[Row]) {
        let state = self.states.catch_up(
            position,
            #[inline(always)]
            |state, before, step| self.sums.advance(state, before, step),
        );
        (state, &self.sums.rows)
    }
}

impl Sums<'_> {
    #[inline(always)]
    fn advance(&mut self, state: &mut State, before: &Step, step: &Step) {
        let mut swaps = [Swap::default(); BATCH];
        let (first, mut count) = (state.sums_in_use, 0);
        for cell in step.candidates - before.candidates {
            state.pool_cell(&self.rows, cell, 1);
        }
        if before.candidates.contains(step.cell) {
            state.pool_cell(&self.rows, step.cell, -1);
        }
        for (direction, &lane) in step.lanes.iter().enumerate() {
            let old_lane = lane.toggled(0, step.color);
            for gap in lane.gaps(4) {
                let version = &mut state.versions[lane.cell(gap).index()];
                swaps[count % BATCH] = Swap {
                    sum: std::mem::replace(version, (first + count) as u16),
                    old_row: self.index.row(old_lane.window(gap), direction),
                    new_row: self.index.row(lane.window(gap), direction),
                };
                count += 1;
            }
        }
        state.sums_in_use += count;
        if self.rows.len() < state.sums_in_use {
            self.rows.resize(state.sums_in_use, Row([0; CHANNELS]));
        }
        let (old, new) = self.rows.split_at_mut(first);
        simd::swap_rows(self.table, &swaps[..count], old, new, &mut state.pool);
    }
}
