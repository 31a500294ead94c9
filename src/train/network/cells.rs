//! The accumulator in training: the candidate cells of one sample, with their rows and sums.

use super::Channels;
use super::rows::Rows;
use super::sample::Inputs;
use crate::eval::network::windows;
use crate::pattern::{Cell, MAX_CELLS};

#[derive(Clone)]
pub(super) struct Cells {
    /// The moves come first, and then the other candidates.
    pub(super) cells: Vec<Cell>,
    pub(super) moves: usize,
    /// The places of each cell's four rows.
    rows: Vec<[u32; 4]>,
    pub(super) activations: Vec<Channels>,
}

impl Cells {
    pub(super) fn new() -> Cells {
        let (rows, activations) = (vec![[0; 4]; MAX_CELLS], vec![Channels::ZERO; MAX_CELLS]);
        Cells { cells: Vec::new(), moves: 0, rows, activations }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, inputs: &Inputs, rows: &mut Rows, parameters: &[f32]) {
        self.cells.clear();
        self.cells.extend(inputs.label.moves);
        self.moves = self.cells.len();
        self.cells.extend(inputs.candidates - inputs.label.moves);

        let places = &mut self.rows[..self.cells.len()];
        windows::rows(&inputs.lines, &self.cells, inputs.to_move, places);
        rows.place(parameters, places.as_flattened_mut());
        let entries = rows.entries();
        for (activations, &[a, b, c, d]) in self.activations.iter_mut().zip(&*places) {
            let row = |place: u32| entries[place as usize].value;
            *activations = ((row(a) + row(b)) + (row(c) + row(d))).clip();
        }
    }

    /// Passes the slope at each cell's activations back to its rows.
    #[inline(always)]
    pub(super) fn backward(&self, rows: &mut Rows, slope_at: impl Fn(usize, Cell) -> Channels) {
        let entries = rows.entries();
        for (index, &cell) in self.cells.iter().enumerate() {
            let slope = slope_at(index, cell).through_clip(self.activations[index]);
            for place in self.rows[index] {
                entries[place as usize].slope += slope;
            }
        }
    }
}
