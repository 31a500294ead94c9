//! The accumulator in training: each cell's sum of rows, and the slope at that sum.
//!
//! Both are incremental. A cell keeps a running total of its slopes, and a row is credited with
//! what that total grew by while the cell had the row.

use super::Channels;
use super::rows::{BLANK, Rows};
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::windows::{self, ROW_COUNT};
use crate::pattern::{Cell, MAX_CELLS, Position};
use crate::simd::prefetch;

/// A vector for each cell, between two margins. Only the empty cells' mean anything.
pub(super) type ByCell = [Channels; MARGIN + MAX_CELLS + MARGIN];

/// The board as one side sees it.
#[derive(Clone)]
pub(super) struct Cells {
    /// The last position's variant and size, and its stones.
    board: Option<(Variant, usize)>,
    stones: Vec<Cell>,
    /// The place of each cell's four rows.
    places: Vec<[u32; 4]>,
    pub(super) sums: Box<ByCell>,
    pub(super) slopes: Box<ByCell>,
    /// Scratch: each stale window, as four times its cell plus its direction, and its new row.
    stale: Vec<u32>,
    fresh: Vec<u32>,
}

impl Cells {
    pub(super) fn new() -> Cells {
        Cells {
            board: None,
            stones: Vec::new(),
            places: vec![[BLANK; 4]; MAX_CELLS],
            sums: Box::new([Channels::ZERO; _]),
            slopes: Box::new([Channels::ZERO; _]),
            stale: Vec::new(),
            fresh: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn activations(&self, cell: Cell) -> Channels {
        self.sums[MARGIN + cell.index()].clip()
    }

    /// Catches up with `position`, at a cost in step with the stones that differ from the last one's.
    #[inline(always)]
    pub(super) fn follow(&mut self, position: &Position, rows: &mut Rows, parameters: &[f32]) {
        let viewer = position.to_move();
        let variant = Variant::of(position.rule(), viewer);
        self.list_stale_windows(position, variant);
        // In passes, so that the first is vector code and the second fills the cache for the third.
        for (row, window) in self.fresh.iter_mut().zip(&self.stale) {
            *row = (variant as usize * ROW_COUNT) as u32 + windows::row(*row, window % 4, viewer);
        }
        for row in &mut self.fresh {
            *row = rows.place(parameters, *row);
            let entry = &rows.entries[*row as usize];
            entry.value.0.iter().step_by(16).for_each(prefetch);
            entry.slope.0.iter().step_by(16).for_each(prefetch);
        }
        let (entries, places) = (&mut rows.entries[..], self.places.as_flattened_mut());
        for (&window, &place) in self.stale.iter().zip(&self.fresh) {
            let cell = MARGIN + window as usize / 4 % MAX_CELLS;
            let old = &mut entries[std::mem::replace(&mut places[window as usize], place) as usize];
            let (total, rest) = (self.slopes[cell], self.sums[cell] - old.value);
            old.slope += total;
            let new = &mut entries[place as usize];
            (new.slope, self.sums[cell]) = (new.slope - total, rest + new.value);
        }
    }

    /// Leaves the slots of each in `fresh`.
    #[inline(always)]
    fn list_stale_windows(&mut self, position: &Position, variant: Variant) {
        let (board, stones) = (Some((variant, position.size())), position.stones());
        self.stale.clear();
        self.fresh.clear();
        let mut list = |cell: Cell, direction: usize, window: usize| {
            self.stale.push((4 * cell.index() + direction) as u32);
            self.fresh.push(window as u32 >> 2);
        };
        let shared = self.stones.iter().zip(stones).take_while(|(old, new)| old == new).count();
        if std::mem::replace(&mut self.board, board) == board && shared > 0 {
            for &stone in self.stones[shared..].iter().chain(&stones[shared..]) {
                for direction in 0..4 {
                    let lane = position.lane(stone, direction);
                    list(stone, direction, lane.window(0));
                    for (cell, window) in lane.gap_windows(windows::REACH as i32) {
                        list(cell, direction, window);
                    }
                }
            }
        } else {
            for cell in position.empty_cells() {
                for direction in 0..4 {
                    list(cell, direction, position.lane(cell, direction).window(0));
                }
            }
        }
        self.stones.clear();
        self.stones.extend(stones);
    }

    /// Ends the batch: passes the slopes back to the rows.
    #[inline(always)]
    pub(super) fn flush(&mut self, rows: &mut Rows) {
        for (places, &total) in self.places.iter_mut().zip(&self.slopes[MARGIN..]) {
            for place in std::mem::replace(places, [BLANK; 4]) {
                rows.entries[place as usize].slope += total;
            }
        }
        self.board = None;
        self.sums.fill(Channels::ZERO);
        self.slopes.fill(Channels::ZERO);
    }
}
