//! The accumulator: the sum of each cell's four rows, kept current along the search's line.

use super::regions::{MAX_REGIONS, Regions};
use super::row::Row;
use super::windows::{self, Changes};
use crate::eval::lazy_stack::LazyStack;
use crate::game::Color;
use crate::pattern::{Cell, GROUP, MAX_CELLS, Position, Step};

/// The most sums that one move changes.
const MAX_CHANGES: usize = 32;

/// The row of every window. Its length is a power of two, so that a mask spares the bounds check.
pub(super) type Embedding = [Row; windows::ROW_COUNT.next_power_of_two()];

/// The state at one ply.
#[derive(Clone, Copy)]
#[repr(C)]
struct State {
    /// The clipped sums of each region's candidate cells, added up and read as unsigned.
    pools: [Row; MAX_REGIONS],
    /// Where each empty cell's current sum is. The other cells point at some sum too.
    versions: [u16; MAX_CELLS],
    sums_in_use: usize,
}

/// The board as one side sees it.
pub(super) struct Accumulator<'a> {
    sums: Sums<'a>,
    states: LazyStack<State>,
}

/// A move appends new versions of the sums that it changes, so taking it back costs nothing.
struct Sums<'a> {
    embedding: &'a Embedding,
    viewer: Color,
    regions: Regions,
    /// The versions that are ever read.
    cells: usize,
    rows: Vec<Row>,
}

/// An accumulator at one position.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    state: &'a State,
    sums: &'a Sums<'a>,
}

impl<'a> Accumulator<'a> {
    #[inline(always)]
    pub(super) fn new(embedding: &'a Embedding, viewer: Color, root: &Position) -> Accumulator<'a> {
        let (regions, cells) = (Regions::new(root.size()), Vec::from_iter(root.empty_cells()));
        let mut numbers = vec![[0; 4]; cells.len()];
        windows::rows(root.lines(), &cells, viewer, &mut numbers);
        let mut rows = Vec::with_capacity(2 * MAX_CELLS);
        let mut state =
            State { pools: [Row::ZERO; _], versions: [0; MAX_CELLS], sums_in_use: cells.len() };
        for (&cell, &[a, b, c, d]) in cells.iter().zip(&numbers) {
            let sum = row(embedding, a) + row(embedding, b) + row(embedding, c) + row(embedding, d);
            if root.candidates().contains(cell) {
                state.pools[regions.of(cell)] += sum.clip();
            }
            state.versions[cell.index()] = rows.len() as u16;
            rows.push(sum);
        }
        let cells = root.size().pow(2).next_multiple_of(GROUP);
        Accumulator {
            sums: Sums { embedding, viewer, regions, cells, rows },
            states: LazyStack::new(root, state),
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) -> View<'_> {
        let state = self.states.catch_up(
            position,
            #[inline(always)]
            |earlier, state, before, step| self.sums.advance(earlier, state, before, step),
        );
        View { state, sums: &self.sums }
    }
}

#[inline(always)]
fn row(embedding: &Embedding, number: u32) -> Row {
    embedding[number as usize % embedding.len()]
}

impl Sums<'_> {
    #[inline(always)]
    fn advance(&mut self, earlier: &State, state: &mut State, before: &Step, step: &Step) {
        let (regions, first) = (&self.regions, earlier.sums_in_use);
        state.versions[..self.cells].copy_from_slice(&earlier.versions[..self.cells]);
        state.pools[..regions.count].copy_from_slice(&earlier.pools[..regions.count]);
        if self.rows.len() < first + MAX_CHANGES {
            self.rows.resize(first + MAX_CHANGES, Row::ZERO);
        }
        let (sums, spare) = self.rows.split_at_mut(first);
        let sum = |cell: Cell| sums[usize::from(earlier.versions[cell.index()])];
        for cell in step.candidates - before.candidates {
            state.pools[regions.of(cell)] += sum(cell).clip();
        }
        if before.candidates.contains(step.cell) {
            state.pools[regions.of(step.cell)] -= sum(step.cell).clip();
        }

        let changes = Changes::of(step, self.viewer);
        let (embedding, spare) = (self.embedding, &mut spare[..MAX_CHANGES]);
        let mut count = 0;
        for (cell, old_row, new_row) in changes.iter() {
            let old = sum(cell);
            let new = old + row(embedding, new_row) - row(embedding, old_row);
            spare[count % MAX_CHANGES] = new;
            state.versions[cell.index()] = (first + count) as u16;
            state.pools[regions.of(cell)] += new.clip() - old.clip();
            count += 1;
        }
        state.sums_in_use = first + count;
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn pools(self) -> &'a [Row] {
        &self.state.pools[..self.sums.regions.count]
    }

    /// The sum of an empty cell's rows.
    #[inline(always)]
    pub(super) fn sum(self, cell: Cell) -> &'a Row {
        &self.sums.rows[usize::from(self.state.versions[cell.index()])]
    }
}
