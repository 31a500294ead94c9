//! The network's embedding in training. A row is summed from its factors once for each batch.

use std::sync::Arc;

use super::Channels;
use crate::eval::features::Variant;
use crate::eval::network::layout::CHANNELS;
use crate::eval::network::windows::{self, Factors, ROW_COUNT};

const UNPLACED: u16 = u16::MAX;

/// The rows of one variant that are in use, packed together so that they stay in the cache.
#[derive(Clone)]
pub(super) struct Rows {
    factors: Arc<[Vec<Factors>; Variant::COUNT]>,
    variant: Variant,
    /// Where each row is among the `entries`.
    places: Vec<u16>,
    used: Vec<u16>,
    entries: Vec<Entry>,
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
            factors: Arc::new(Variant::ALL.map(windows::factors)),
            variant: Variant::Freestyle,
            places: vec![UNPLACED; ROW_COUNT],
            used: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// Starts on the samples of one variant.
    pub(super) fn begin(&mut self, variant: Variant) {
        self.variant = variant;
        self.entries.clear();
        self.used.drain(..).for_each(|row| self.places[usize::from(row)] = UNPLACED);
    }

    /// Replaces each row's number by its place.
    #[inline(always)]
    pub(super) fn place(&mut self, parameters: &[f32], rows: &mut [u32]) {
        for row in rows {
            let mut place = self.places[*row as usize];
            if place == UNPLACED {
                let mut value = Channels::ZERO;
                for &factor in &self.factors[self.variant as usize][*row as usize] {
                    value += Channels::load(parameters, usize::from(factor) * CHANNELS);
                }
                place = self.used.len() as u16;
                self.places[*row as usize] = place;
                self.used.push(*row as u16);
                self.entries.push(Entry { value, slope: Channels::ZERO });
            }
            *row = place.into();
        }
    }

    #[inline(always)]
    pub(super) fn entries(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// Passes the rows' slopes back to their factors.
    #[inline(always)]
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        for (&row, entry) in self.used.iter().zip(&self.entries) {
            for &factor in &self.factors[self.variant as usize][usize::from(row)] {
                entry.slope.add_to(gradient, usize::from(factor) * CHANNELS);
            }
        }
    }
}
