//! The threat layer: each cell where a threat can be made looks along its lines for a follow-up.
//!
//! Each of its units takes the greatest of one channel among the linked cells, after adding a bias
//! for the link's class. It adds what the cell itself offers, and clips the sum. A dense layer then
//! mixes the units. Each side's threat cells have a layer of their own.

use std::array::from_fn;
use std::hint::black_box;

use super::accumulator::View;
use super::layer::{CHANNEL_SUM_ONE, Layer, bias, narrow};
use super::layout::{self, THREAT_OUTPUTS, THREAT_UNITS, ThreatParts, WEIGHT_ONE};
use super::links::{AROUND, Link, LinkTable};
use super::row::ACTIVATION_ONE;
use crate::game::Color;
use crate::pattern::{Cell, CellSet, Position};
use crate::simd::Cpu;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Units([i16; THREAT_UNITS]);

/// What one layer found for one position.
#[derive(Default)]
pub(super) struct Found {
    pub(super) cells: CellSet,
    units: Vec<Units>,
    /// For each of the cells.
    pub(super) outputs: Vec<Outputs>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Outputs(pub(super) [i16; THREAT_OUTPUTS]);

pub(super) type ThreatCells = [Found; 2];

/// A bias for each length of link, and each link.
type LinkBiases = [[Units; 256]; 4];

pub(super) struct ThreatLayer {
    links: LinkTable,
    /// As each side sees them.
    link_biases: Box<[LinkBiases; 2]>,
    biases: Box<[Units; layout::THREAT_CELL_FEATURES]>,
    scales: Units,
    mix: Layer<THREAT_UNITS, THREAT_OUTPUTS>,
    mix_bias: [i32; THREAT_OUTPUTS],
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
    /// Smaller weights may have none.
    pub(super) fn new(weights: &[i16], parts: &ThreatParts) -> Option<ThreatLayer> {
        let row = |start: usize, index: usize| Units::new(&weights[start + index * THREAT_UNITS..]);
        let link_bias = |viewer, length: usize, link: usize| {
            let class = Link(link as u8).class(viewer, length as i32 + 1);
            // No channel can make up for this, so a cell with no link counts for nothing.
            class.map_or(Units([i16::MIN; _]), |class| row(parts.link_bias.start, class))
        };
        let mut mix = weights[parts.mix.clone()].to_vec();
        for weight in mix.iter_mut().step_by(THREAT_OUTPUTS + 1) {
            *weight = weight.saturating_add(WEIGHT_ONE as i16);
        }
        weights[parts.bias.clone()].iter().any(|&weight| weight != 0).then(|| ThreatLayer {
            links: LinkTable::new(),
            link_biases: Box::new(
                Color::ALL.map(|viewer| {
                    from_fn(|length| from_fn(|link| link_bias(viewer, length, link)))
                }),
            ),
            biases: Box::new(from_fn(|feature| row(parts.bias.start, feature))),
            scales: Units(from_fn(|unit| weights[parts.scale.start + unit])),
            mix: Layer::new(&mix),
            mix_bias: bias(&weights[parts.mix_bias.clone()], CHANNEL_SUM_ONE),
        })
    }

    /// Lists each threat cell with its outputs. `parts` are those that the layer was made from.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        (cpu, parts): (Cpu, &ThreatParts),
        (position, view): (&Position, View),
        found: &mut Found,
    ) {
        found.cells = parts.cells(position);
        found.units.clear();
        for cell in found.cells {
            let own = &view.sum(cell).0[parts.own_channel..];
            let mut units = self.scales.zip(own, |scale, sum| {
                let product = (i32::from(scale) * i32::from(sum)) >> WEIGHT_ONE.ilog2();
                product.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            });
            let (features, biases) = (layout::threat_cell_features(position, cell), &self.biases);
            units = units.plus(&biases[features[0]].0).plus(&biases[features[1]].0);
            units = units.plus(&biases[features[2]].0).plus(&biases[features[3]].0);
            units = units.plus(&biases[features[4]].0).plus(&biases[features[5]].0);
            let clipped_sum = |a: i16, b| a.saturating_add(b).clamp(0, ACTIVATION_ONE - 1);
            units = units
                .zip(&self.follow_up((position, view), cell, parts.linked_channel).0, clipped_sum);
            found.units.push(units);
        }
        // A pass of its own, so that the mix need not wait for the units to be stored.
        found.outputs.resize(found.units.len(), Outputs([0; _]));
        for (units, outputs) in found.units.iter().zip(&mut found.outputs) {
            let sums = self.mix.apply(cpu, &units.0, self.mix_bias);
            // Left in memory, the sums are narrowed by vector code.
            let whole = narrow(black_box(&sums), WEIGHT_ONE, 0);
            for (output, whole) in outputs.0.iter_mut().zip(whole) {
                *output = whole.min(ACTIVATION_ONE - 1);
            }
        }
    }

    #[inline(always)]
    fn follow_up(&self, (position, view): (&Position, View), cell: Cell, channel: usize) -> Units {
        let biases = &self.link_biases[position.to_move().index()];
        let mut best = Units::ZERO;
        for direction in 0..4 {
            let lane = position.lane(cell, direction);
            let links = self.links.of(lane);
            // This changes nothing, but shows the compiler that every step stays in bounds.
            let stride = isize::from(lane.stride().clamp(-31, 31));
            // Cells with no link are read too, even off the board, since a branch would cost more.
            let term = {
                #[inline(always)]
                |at: usize| {
                    let offset = AROUND[at] as isize;
                    let bias = biases[offset.unsigned_abs() - 1][usize::from(links[at].0)];
                    bias.plus(&view.sum_beyond(cell, offset * stride).0[channel..])
                }
            };
            // Written out, since the compiler would keep a loop, at three times the cost.
            best = best.max(term(0)).max(term(1)).max(term(2)).max(term(3));
            best = best.max(term(4)).max(term(5)).max(term(6)).max(term(7));
        }
        best
    }
}
