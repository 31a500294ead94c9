//! The threat layer: each cell where a threat can be made looks along its lines for a follow-up.
//!
//! Each of its units takes the greatest of one channel among the linked cells, after adding a bias
//! for the link's class. It adds what the cell itself offers, and clips the sum.

use std::array::from_fn;
use std::hint::black_box;

use super::accumulator::View;
use super::layout::{self, OWN_CHANNELS, THREAT_UNITS, WEIGHT_ONE};
use super::links::{AROUND, Link, links};
use super::row::ACTIVATION_ONE;
use crate::game::Color;
use crate::pattern::{Cell, Position};

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Units(pub(super) [i16; THREAT_UNITS]);

pub(super) type ThreatCell = (Cell, Units);

/// A bias for each length of link, and each link.
type LinkBiases = [[Units; 256]; 4];

pub(super) struct ThreatLayer {
    /// As each side sees them.
    link_biases: Box<[LinkBiases; 2]>,
    biases: Box<[Units; layout::THREAT_CELL_FEATURES]>,
    scales: Units,
}

impl Units {
    const ZERO: Units = Units([0; _]);

    /// Takes weights to the scale of the channels.
    fn new(weights: &[i16]) -> Units {
        const STEP: i32 = WEIGHT_ONE / ACTIVATION_ONE as i32;
        Units(from_fn(|unit| ((i32::from(weights[unit]) + STEP / 2) >> STEP.ilog2()) as i16))
    }

    #[inline(always)]
    fn plus(self, other: &[i16]) -> Units {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    fn max(self, other: Units) -> Units {
        self.zip(&other.0, i16::max)
    }

    #[inline(always)]
    fn zip(mut self, other: &[i16], combine: impl Fn(i16, i16) -> i16) -> Units {
        let other: &[i16; THREAT_UNITS] = other.first_chunk().expect("a row has more channels");
        for (unit, &other) in self.0.iter_mut().zip(other) {
            *unit = combine(*unit, other);
        }
        self
    }
}

impl ThreatLayer {
    /// Weights from before version 4 have none.
    pub(super) fn new(weights: &[i16]) -> Option<ThreatLayer> {
        let row = |start: usize, index: usize| Units::new(&weights[start + index * THREAT_UNITS..]);
        let link_bias = |viewer, length: usize, link: usize| {
            let class = Link(link as u8).class(viewer, length as i32 + 1);
            // No channel can make up for this, so a cell with no link counts for nothing.
            class.map_or(Units([i16::MIN; _]), |class| row(layout::LINK_BIAS.start, class))
        };
        weights[layout::THREAT_BIAS].iter().any(|&weight| weight != 0).then(|| ThreatLayer {
            link_biases: Box::new(
                Color::ALL.map(|viewer| {
                    from_fn(|length| from_fn(|link| link_bias(viewer, length, link)))
                }),
            ),
            biases: Box::new(from_fn(|feature| row(layout::THREAT_BIAS.start, feature))),
            scales: Units(from_fn(|unit| weights[layout::THREAT_SCALE][unit])),
        })
    }

    /// Lists each threat cell with its units.
    #[inline(always)]
    pub(super) fn apply(&self, position: &Position, view: View, cells: &mut Vec<ThreatCell>) {
        cells.clear();
        for cell in layout::threat_cells(position) {
            let own = &view.sum(cell).0[OWN_CHANNELS..];
            let mut units = self.scales.zip(own, |scale, sum| {
                let product = (i32::from(scale) * i32::from(sum)) >> WEIGHT_ONE.ilog2();
                product.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            });
            let (features, biases) = (layout::threat_cell_features(position, cell), &self.biases);
            units = units.plus(&biases[features[0]].0).plus(&biases[features[1]].0);
            units = units.plus(&biases[features[2]].0).plus(&biases[features[3]].0);
            units = units.plus(&biases[features[4]].0).plus(&biases[features[5]].0);
            let clipped_sum = |a: i16, b| a.saturating_add(b).clamp(0, ACTIVATION_ONE - 1);
            cells.push((cell, units.zip(&self.follow_up(position, view, cell).0, clipped_sum)));
        }
    }

    #[inline(always)]
    fn follow_up(&self, position: &Position, view: View, cell: Cell) -> Units {
        let mut all = [[Link(0); 8]; 4];
        for (direction, on_line) in all.iter_mut().enumerate() {
            *on_line = links(position.lane(cell, direction));
        }
        // Left in memory, each link is one load. Shifting it out of a word takes longer.
        let all = black_box(&all);
        let biases = &self.link_biases[position.to_move().index()];
        let mut best = Units::ZERO;
        for (direction, links) in all.iter().enumerate() {
            // This changes nothing, but shows the compiler that every step stays in bounds.
            let stride = isize::from(position.lane(cell, direction).stride().clamp(-31, 31));
            // Cells with no link are read too, even off the board, since a branch would cost more.
            let term = {
                #[inline(always)]
                |at: usize| {
                    let offset = AROUND[at] as isize;
                    let bias = biases[offset.unsigned_abs() - 1][usize::from(links[at].0)];
                    bias.plus(&view.sum_beyond(cell, offset * stride).0)
                }
            };
            // Written out, since the compiler would keep a loop, at three times the cost.
            best = best.max(term(0)).max(term(1)).max(term(2)).max(term(3));
            best = best.max(term(4)).max(term(5)).max(term(6)).max(term(7));
        }
        best
    }
}
