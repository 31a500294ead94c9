//! The shapes of data that the network's kernels work on.

/// The numbers that describe a cell.
pub(crate) const CHANNELS: usize = 32;
/// The outputs of a dense layer.
pub(crate) const HIDDEN: usize = 32;
/// A channel of this much stands for 1. Activations are clipped just below it.
pub(crate) const ACTIVATION_ONE: i16 = 1024;
/// The most swaps in one call: the changes of this many activations still add up within an `i16`.
pub(crate) const BATCH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; CHANNELS]);

/// Each output's weights for two neighbouring inputs.
pub(crate) type WeightPairs = [[i16; 2]; HIDDEN];

/// An order to make a new sum from an old one, with one of its rows exchanged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swap {
    pub(crate) sum: u16,
    pub(crate) old_row: u16,
    pub(crate) new_row: u16,
}

#[inline(always)]
pub(super) fn activation(sum: i16) -> i16 {
    sum.clamp(0, ACTIVATION_ONE - 1)
}

impl Row {
    /// Adds this sum's activations, times `sign`, to `pool`.
    #[inline(always)]
    pub(crate) fn pool(&self, pool: &mut [i32; CHANNELS], sign: i32) {
        for (total, &sum) in pool.iter_mut().zip(&self.0) {
            *total += sign * i32::from(activation(sum));
        }
    }
}
