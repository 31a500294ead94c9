//! The network's first layer in training. A row is summed from its factors once per batch.

use super::linear::add_scaled;
use crate::eval::features::Variant;
use crate::eval::network::layout::CHANNELS;
use crate::eval::network::windows::{self, Factors, ROW_COUNT};

pub(super) type Vector = [f32; CHANNELS];

const UNPLACED: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Vector);

/// The rows that the current batch has used, packed together.
pub(super) struct Rows {
    /// By variant and row, as are `places`.
    factors: Vec<Factors>,
    places: Vec<u32>,
    used: Vec<usize>,
    values: Vec<Aligned>,
    slopes: Vec<Aligned>,
}

impl Rows {
    pub(super) fn new() -> Rows {
        let factors: Vec<Factors> = Variant::ALL.into_iter().flat_map(windows::factors).collect();
        let (used, values, slopes) = Default::default();
        Rows { places: vec![UNPLACED; factors.len()], factors, used, values, slopes }
    }

    /// Where the row is kept during this batch.
    #[inline(always)]
    pub(super) fn place(&mut self, parameters: &[f32], variant: Variant, row: u16) -> u32 {
        let key = variant as usize * ROW_COUNT + usize::from(row);
        if self.places[key] == UNPLACED {
            let mut value = [0.0; CHANNELS];
            for factor in self.factors[key] {
                add_scaled(
                    &mut value,
                    &parameters.as_chunks::<CHANNELS>().0[usize::from(factor)],
                    1.0,
                );
            }
            self.places[key] = self.used.len() as u32;
            self.used.push(key);
            self.values.push(Aligned(value));
            self.slopes.push(Aligned([0.0; CHANNELS]));
        }
        self.places[key]
    }

    /// Sets `cell` to the clipped sum of four rows.
    #[inline(always)]
    pub(super) fn activate(&self, [a, b, c, d]: [u32; 4], cell: &mut Vector) {
        let row = |place: u32| &self.values[place as usize].0;
        let (a, b, c, d) = (row(a), row(b), row(c), row(d));
        for (at, channel) in cell.iter_mut().enumerate() {
            *channel = (a[at] + b[at] + c[at] + d[at]).clamp(0.0, 1.0);
        }
    }

    /// Passes the slope at a cell's activations back to its four rows.
    #[inline(always)]
    pub(super) fn backward(&mut self, places: [u32; 4], cell: &Vector, mut slope: Vector) {
        for (slope, &channel) in slope.iter_mut().zip(cell) {
            *slope *= if channel * (1.0 - channel) > 0.0 { 1.0 } else { 0.0 };
        }
        for place in places {
            add_scaled(&mut self.slopes[place as usize].0, &slope, 1.0);
        }
    }

    /// Ends the batch, passing the rows' slopes back to their factors.
    #[inline(always)]
    pub(super) fn flush(&mut self, gradient: &mut [f32]) {
        for (&key, slope) in self.used.iter().zip(&self.slopes) {
            self.places[key] = UNPLACED;
            for factor in self.factors[key] {
                add_scaled(
                    &mut gradient.as_chunks_mut::<CHANNELS>().0[usize::from(factor)],
                    &slope.0,
                    1.0,
                );
            }
        }
        self.used.clear();
        self.values.clear();
        self.slopes.clear();
    }
}
