//! The accumulator in training: the candidate cells of one sample, with their rows and sums.

use super::Channels;
use super::rows::Rows;
use super::sample::Sample;
use crate::eval::network::windows;
use crate::pattern::{Cell, MAX_CELLS};

#[derive(Clone)]
pub(super) struct Cells {
    /// The moves come first, then the other candidates, and then the fringe.
    pub(super) cells: Vec<Cell>,
    pub(super) moves: usize,
    pub(super) candidates: usize,
    /// Where each of them is in that list.
    places: Vec<u16>,
    /// The places of each cell's four rows.
    pub(super) rows: Vec<[u32; 4]>,
    pub(super) sums: Vec<Channels>,
}

impl Cells {
    pub(super) fn new() -> Cells {
        let (rows, sums) = (vec![[0; 4]; MAX_CELLS], vec![Channels::ZERO; MAX_CELLS]);
        Cells { cells: Vec::new(), moves: 0, candidates: 0, places: vec![0; MAX_CELLS], rows, sums }
    }

    #[inline(always)]
    pub(super) fn place(&self, cell: Cell) -> usize {
        self.places[cell.index()].into()
    }

    #[inline(always)]
    pub(super) fn activations(&self, place: usize) -> Channels {
        self.sums[place].clip()
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, sample: &Sample, rows: &mut Rows, parameters: &[f32]) {
        self.cells.clear();
        self.cells.extend(sample.label.moves);
        self.moves = self.cells.len();
        self.cells.extend(sample.candidates - sample.label.moves);
        self.candidates = self.cells.len();
        self.cells.extend(sample.fringe);
        for (place, cell) in self.cells.iter().enumerate() {
            self.places[cell.index()] = place as u16;
        }

        let places = &mut self.rows[..self.cells.len()];
        windows::rows(&sample.lines, &self.cells, sample.to_move, places);
        rows.place(parameters, places.as_flattened_mut());
        let entries = rows.entries();
        for (sum, &[a, b, c, d]) in self.sums.iter_mut().zip(&*places) {
            let row = |place: u32| entries[place as usize].value;
            *sum = (row(a) + row(b)) + (row(c) + row(d));
        }
    }

    /// Passes the slope at each candidate's activations back to its rows.
    #[inline(always)]
    pub(super) fn backward(&self, rows: &mut Rows, slope_at: impl Fn(usize, Cell) -> Channels) {
        let entries = rows.entries();
        for (index, &cell) in self.cells[..self.candidates].iter().enumerate() {
            let slope = slope_at(index, cell).through_clip(self.sums[index]);
            for place in self.rows[index] {
                entries[place as usize].slope += slope;
            }
        }
    }
}
