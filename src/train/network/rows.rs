//! The network's embedding in training. A row is summed from its factors once for each batch.

use std::sync::Arc;

use super::Channels;
use crate::eval::features::Variant;
use crate::eval::network::layout::CHANNELS;
use crate::eval::network::windows::{self, Factors, ROW_COUNT};

/// The place of a row of zeros, which every cell starts a batch with.
pub(super) const BLANK: u32 = 0;

/// The rows that are in use, packed together so that they stay in the cache.
#[derive(Clone)]
pub(super) struct Rows {
    /// By a row's number: those of one variant after another.
    factors: Arc<[Factors]>,
    /// Where each row is among the `entries`.
    places: Vec<u32>,
    /// The number of each entry after the blank one.
    used: Vec<u32>,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Entry {
    pub(super) value: Channels,
    pub(super) slope: Channels,
}

impl Rows {
    pub(super) fn new() -> Rows {
        Rows {
            factors: Variant::ALL.into_iter().flat_map(windows::factors).collect(),
            places: vec![BLANK; Variant::COUNT * ROW_COUNT],
            used: Vec::new(),
            entries: vec![Entry { value: Channels::ZERO, slope: Channels::ZERO }],
        }
    }

    /// The place of the row with this number.
    #[inline(always)]
    pub(super) fn place(&mut self, parameters: &[f32], number: u32) -> u32 {
        let place = &mut self.places[number as usize];
        if *place == BLANK {
            let mut value = Channels::ZERO;
            for &factor in &self.factors[number as usize] {
                value += Channels::load(parameters, usize::from(factor) * CHANNELS);
            }
            *place = self.entries.len() as u32;
            self.used.push(number);
            self.entries.push(Entry { value, slope: Channels::ZERO });
        }
        *place
    }

    /// Ends the batch: passes the rows' slopes back to their factors.
    #[inline(always)]
    pub(super) fn flush(&mut self, gradient: &mut [f32]) {
        for (&number, entry) in self.used.iter().zip(&self.entries[1..]) {
            self.places[number as usize] = BLANK;
            for &factor in &self.factors[number as usize] {
                entry.slope.add_to(gradient, usize::from(factor) * CHANNELS);
            }
        }
        self.used.clear();
        self.entries.truncate(1);
    }
}
