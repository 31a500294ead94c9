//! A cell's channels. The arithmetic wraps, and is in plain loops that compile to vector code.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use super::layout::CHANNELS;

/// A channel of this much stands for 1. Activations are clipped just below it.
pub(super) const ACTIVATION_ONE: i16 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; CHANNELS]);

impl Row {
    pub(super) const ZERO: Row = Row([0; CHANNELS]);

    /// The activations: a clipped ReLU.
    #[inline(always)]
    pub(super) fn clip(self) -> Row {
        self.zip(self, |sum, _| sum.clamp(0, ACTIVATION_ONE - 1))
    }

    #[inline(always)]
    fn zip(mut self, other: Row, combine: impl Fn(i16, i16) -> i16) -> Row {
        for at in 0..CHANNELS {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }
}

impl Add for Row {
    type Output = Row;

    #[inline(always)]
    fn add(self, other: Row) -> Row {
        self.zip(other, i16::wrapping_add)
    }
}

impl Sub for Row {
    type Output = Row;

    #[inline(always)]
    fn sub(self, other: Row) -> Row {
        self.zip(other, i16::wrapping_sub)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Row) {
        *self = *self + other;
    }
}

impl SubAssign for Row {
    #[inline(always)]
    fn sub_assign(&mut self, other: Row) {
        *self = *self - other;
    }
}
