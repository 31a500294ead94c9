//! The accumulator: the sum of each cell's four rows, kept current along the search's line.

use super::MARGIN;
use super::regions::{MAX_REGIONS, Regions};
use super::row::Row;
use super::windows::{self, Changes};
use crate::eval::lazy_stack::LazyStack;
use crate::game::Color;
use crate::pattern::{Cell, MAX_CELLS, Position, Step};

/// The most sums that one move changes.
const MAX_CHANGES: usize = 32;

/// The row of every window. Its length is a power of two, so that a mask spares the bounds check.
pub(super) type Embedding = [Row; windows::ROW_COUNT.next_power_of_two()];

/// A row for each cell, between two margins.
pub(super) type ByCell = [Row; MARGIN + MAX_CELLS + MARGIN];

/// The state at one ply.
#[derive(Clone, Copy)]
#[repr(C)]
struct State {
    /// The clipped sums of each region's candidate cells, added up and read as unsigned.
    pools: [Row; MAX_REGIONS],
    /// How much of the undo log leads up to this ply.
    logged: usize,
}

/// The board as one side sees it.
pub(super) struct Accumulator<'a> {
    sums: Sums<'a>,
    states: LazyStack<State>,
}

/// The cells' sums at the ply that was last read.
struct Sums<'a> {
    embedding: &'a Embedding,
    viewer: Color,
    regions: Regions,
    /// Only the empty cells' mean anything.
    rows: Box<ByCell>,
    /// The undo log: each cell that a move changed, and the sum that it had.
    changed: Vec<Cell>,
    replaced: Vec<Row>,
    logged: usize,
}

/// An accumulator at one position.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pools: &'a [Row],
    rows: &'a ByCell,
}

impl<'a> Accumulator<'a> {
    #[inline(always)]
    pub(super) fn new(embedding: &'a Embedding, viewer: Color, root: &Position) -> Accumulator<'a> {
        let (regions, cells) = (Regions::new(root.size()), Vec::from_iter(root.empty_cells()));
        let mut numbers = vec![[0; 4]; cells.len()];
        windows::rows(root.lines(), &cells, viewer, &mut numbers);
        let (mut rows, mut pools) = (Box::new([Row::ZERO; _]), [Row::ZERO; _]);
        for (&cell, &[a, b, c, d]) in cells.iter().zip(&numbers) {
            let sum = row(embedding, a) + row(embedding, b) + row(embedding, c) + row(embedding, d);
            if root.candidates().contains(cell) {
                pools[regions.of(cell)] += sum.clip();
            }
            rows[MARGIN + cell.index()] = sum;
        }
        let (changed, replaced) = (Vec::new(), Vec::new());
        Accumulator {
            sums: Sums { embedding, viewer, regions, rows, changed, replaced, logged: 0 },
            states: LazyStack::new(root, State { pools, logged: 0 }),
        }
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: &Position) -> View<'_> {
        let state = self.states.catch_up(
            position,
            #[inline(always)]
            |earlier, state, before, step| self.sums.advance(earlier, state, before, step),
        );
        self.sums.rewind(state);
        View { pools: &state.pools[..self.sums.regions.count], rows: &self.sums.rows }
    }
}

#[inline(always)]
fn row(embedding: &Embedding, number: u32) -> Row {
    embedding[number as usize % embedding.len()]
}

impl Sums<'_> {
    /// Takes back the moves that came after `state`.
    #[inline(always)]
    fn rewind(&mut self, state: &State) {
        let (later, rows) = (state.logged..self.logged, &mut *self.rows);
        for (cell, sum) in self.changed[later.clone()].iter().zip(&self.replaced[later]).rev() {
            rows[MARGIN + cell.index()] = *sum;
        }
        self.logged = state.logged;
    }

    #[inline(always)]
    fn advance(&mut self, earlier: &State, state: &mut State, before: &Step, step: &Step) {
        self.rewind(earlier);
        let (regions, rows, first) = (&self.regions, &mut *self.rows, self.logged);
        state.pools[..regions.count].copy_from_slice(&earlier.pools[..regions.count]);
        for cell in step.candidates - before.candidates {
            state.pools[regions.of(cell)] += rows[MARGIN + cell.index()].clip();
        }
        if before.candidates.contains(step.cell) {
            state.pools[regions.of(step.cell)] -= rows[MARGIN + step.cell.index()].clip();
        }

        if self.changed.len() < first + MAX_CHANGES {
            self.changed.resize(first + MAX_CHANGES, Cell::default());
            self.replaced.resize(first + MAX_CHANGES, Row::ZERO);
        }
        let changed = &mut self.changed[first..][..MAX_CHANGES];
        let replaced = &mut self.replaced[first..][..MAX_CHANGES];
        let (embedding, changes) = (self.embedding, Changes::of(step, self.viewer));
        let mut count = 0;
        for (cell, old_row, new_row) in changes.iter() {
            let old = rows[MARGIN + cell.index()];
            let new = old + row(embedding, new_row) - row(embedding, old_row);
            rows[MARGIN + cell.index()] = new;
            (changed[count % MAX_CHANGES], replaced[count % MAX_CHANGES]) = (cell, old);
            state.pools[regions.of(cell)] += new.clip() - old.clip();
            count += 1;
        }
        self.logged = first + count;
        state.logged = self.logged;
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn pools(self) -> &'a [Row] {
        self.pools
    }

    /// The sum of an empty cell's rows.
    #[inline(always)]
    pub(super) fn sum(self, cell: Cell) -> &'a Row {
        &self.rows[MARGIN + cell.index()]
    }

    /// The same for the cell whose number is `distance` greater. It may lie off the board.
    #[inline(always)]
    pub(super) fn sum_beyond(self, cell: Cell, distance: isize) -> &'a Row {
        &self.rows[(MARGIN + cell.index()).wrapping_add_signed(distance)]
    }
}
