//! The shapes of data that the network's kernels work on.

/// A channel of this much stands for 1. Activations are clipped just below it.
pub(crate) const ACTIVATION_ONE: i16 = 1024;

/// `N` channels, which must be a multiple of 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row<const N: usize>(pub(crate) [i16; N]);

/// Each output's weights for two neighbouring inputs.
pub(crate) type WeightPairs<const OUT: usize> = [[i16; 2]; OUT];

/// An order to make a new sum from an old one, with one of its rows exchanged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swap {
    pub(crate) sum: u16,
    pub(crate) old_row: u16,
    pub(crate) new_row: u16,
    /// The pool that the sum counts in.
    pub(crate) pool: usize,
}

#[inline(always)]
pub(super) fn activation(sum: i16) -> i16 {
    sum.clamp(0, ACTIVATION_ONE - 1)
}

impl<const N: usize> Row<N> {
    pub(crate) const ZERO: Row<N> = Row([0; N]);

    /// Adds this sum's activations, times `sign`, to `pool`, whose channels are read as unsigned.
    #[inline(always)]
    pub(crate) fn pool(&self, pool: &mut Row<N>, sign: i16) {
        for (total, &sum) in pool.0.iter_mut().zip(&self.0) {
            *total = total.wrapping_add(sign * activation(sum));
        }
    }
}
