//! The threat layer: each cell where a threat can be made looks along its lines for a follow-up.
//!
//! Each of its units takes the greatest of one channel among the linked cells, after adding a bias
//! for the link's class. It adds what the cell itself offers, and clips the sum. A dense layer then
//! mixes the units. Each side's threat cells have a layer of their own.

use std::array::from_fn;
use std::hint::black_box;

use super::accumulator::View;
use super::experts::Expert;
use super::layer::{CHANNEL_SUM_ONE, Layer, bias, narrow};
use super::layout::{self, THREAT_OUTPUTS, THREAT_UNITS, ThreatParts, WEIGHT_ONE};
use super::links::{self, AROUND, LinkRows, LinkTable, Links};
use super::row::ACTIVATION_ONE;
use crate::eval::features::Variant;
use crate::game::Color;
use crate::pattern::{Cell, Position};
use crate::simd::Cpu;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Units([i16; THREAT_UNITS]);

/// One threat cell on its way through the layer.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct ThreatCell {
    pub(super) outputs: [i16; THREAT_OUTPUTS],
    units: Units,
    pub(super) links: Links,
    pub(super) cell: Cell,
    is_sharp: bool,
}

/// What each side's layer found in one position.
pub(super) type ThreatCells = [Vec<ThreatCell>; 2];

pub(super) struct ThreatLayer {
    links: LinkTable,
    /// For each side to move, and each expert.
    link_biases: [[LinkRows<THREAT_UNITS>; 2]; 2],
    biases: [Units; layout::THREAT_CELL_FEATURES],
    scales: Units,
    mixes: [Layer<THREAT_UNITS, THREAT_OUTPUTS>; 2],
    mix_bias: [i32; THREAT_OUTPUTS],
}

impl Units {
    const ZERO: Units = Units([0; _]);

    /// Takes a row of weights to the scale of the channels.
    fn new(matrix: &[i16], row: usize) -> Units {
        const STEP: i32 = WEIGHT_ONE / ACTIVATION_ONE as i32;
        let weights = &matrix[row * THREAT_UNITS..];
        Units(from_fn(|unit| ((i32::from(weights[unit]) + STEP / 2) >> STEP.ilog2()) as i16))
    }

    #[inline(always)]
    fn load(numbers: &[i16]) -> Units {
        Units(*numbers.first_chunk().expect("there is room for a row"))
    }

    #[inline(always)]
    fn plus(self, other: Units) -> Units {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    fn max(self, other: Units) -> Units {
        self.zip(other, i16::max)
    }

    #[inline(always)]
    fn zip(mut self, other: Units, combine: impl Fn(i16, i16) -> i16) -> Units {
        for (unit, other) in self.0.iter_mut().zip(other.0) {
            *unit = combine(*unit, other);
        }
        self
    }
}

impl ThreatLayer {
    /// Smaller weights may have none.
    pub(super) fn new(weights: &[i16], parts: &ThreatParts, variant: Variant) -> Option<Box<Self>> {
        let (experts, biases) = (Expert::pair(variant), &weights[parts.bias.clone()]);
        let link_biases = |viewer: Color, expert: Expert| {
            let [broad, fine] = parts.link_biases.each_ref().map(|it| expert.matrix(weights, it));
            // No channel can make up for this blank, so a cell with no link counts for nothing.
            LinkRows::new(viewer, i16::MIN, |class| {
                Units::new(&broad, links::broad(class)).plus(Units::new(&fine, class)).0
            })
        };
        let mix = |expert: Expert| {
            let mut mix = expert.matrix(weights, &parts.mix);
            for weight in mix.iter_mut().step_by(THREAT_OUTPUTS + 1) {
                *weight = weight.saturating_add(WEIGHT_ONE as i16);
            }
            Layer::new(&mix)
        };
        biases.iter().any(|&weight| weight != 0).then(|| {
            Box::new(ThreatLayer {
                links: LinkTable::new(),
                link_biases: Color::ALL.map(|viewer| experts.map(|it| link_biases(viewer, it))),
                biases: from_fn(|feature| Units::new(biases, feature)),
                scales: Units::load(&weights[parts.scale.clone()]),
                mixes: experts.map(mix),
                mix_bias: bias(&weights[parts.mix_bias.clone()], CHANNEL_SUM_ONE),
            })
        })
    }

    /// Lists each threat cell with its outputs. `parts` are those that the layer was made from.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        (cpu, parts): (Cpu, &ThreatParts),
        (position, view): (&Position, View),
        found: &mut Vec<ThreatCell>,
    ) {
        // In short passes, so that the processor can work on several cells at once.
        found.clear();
        for cell in parts.cells(position) {
            let own = Units::load(&view.sum(cell).0[parts.own_channel..]);
            let mut units = self.scales.zip(own, |scale, sum| {
                let product = (i32::from(scale) * i32::from(sum)) >> WEIGHT_ONE.ilog2();
                product.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            });
            let (features, biases) = (layout::threat_cell_features(position, cell), &self.biases);
            units = units.plus(biases[features[0]]).plus(biases[features[1]]);
            units = units.plus(biases[features[2]]).plus(biases[features[3]]);
            units = units.plus(biases[features[4]]).plus(biases[features[5]]);
            let is_sharp = Expert::of_cell(position, cell, parts.is_for_mover) == 1;
            let links = self.links.around(position, cell);
            found.push(ThreatCell { outputs: [0; _], units, links, cell, is_sharp });
        }
        let link_biases = &self.link_biases[position.to_move().index()];
        let strides = links::strides(position);
        for threat in found.iter_mut() {
            let biases = &link_biases[usize::from(threat.is_sharp)];
            let best = follow_up(view, threat, strides, biases, parts.linked_channel);
            threat.units =
                threat.units.zip(best, |a, b| a.saturating_add(b).clamp(0, ACTIVATION_ONE - 1));
        }
        for threat in found {
            let mix = &self.mixes[usize::from(threat.is_sharp)];
            let sums = mix.apply(cpu, &threat.units.0, self.mix_bias);
            // Left in memory, the sums are narrowed by vector code.
            let whole = narrow(black_box(&sums), WEIGHT_ONE, 0);
            for (output, whole) in threat.outputs.iter_mut().zip(whole) {
                *output = whole.min(ACTIVATION_ONE - 1);
            }
        }
    }
}

#[inline(always)]
fn follow_up(
    view: View,
    threat: &ThreatCell,
    strides: [isize; 4],
    biases: &LinkRows<THREAT_UNITS>,
    channel: usize,
) -> Units {
    // Cells with no link are read too, even off the board, since a branch would cost more.
    let term = {
        #[inline(always)]
        |direction: usize, at: usize| {
            let sums = view.sum_beyond(threat.cell, AROUND[at] as isize * strides[direction]);
            let bias = Units(biases.of(threat.links[direction][at], AROUND[at]));
            bias.plus(Units::load(&sums.0[channel..]))
        }
    };
    // Written out, since the compiler would keep the loops, at three times the cost.
    let line = {
        #[inline(always)]
        |it: usize| {
            let before = term(it, 0).max(term(it, 1)).max(term(it, 2)).max(term(it, 3));
            before.max(term(it, 4)).max(term(it, 5)).max(term(it, 6)).max(term(it, 7))
        }
    };
    Units::ZERO.max(line(0)).max(line(1)).max(line(2)).max(line(3))
}
