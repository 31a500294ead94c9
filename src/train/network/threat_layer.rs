//! The threat layer in training: from the cells' sums to each threat cell's outputs, and back.

use std::array::from_fn;
use std::ops::Range;

use super::cells::Cells;
use super::links::{LINKS, LinkFinder, Links};
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{self, THREAT_OUTPUTS, THREAT_UNITS, ThreatParts};
use crate::eval::network::links::{self, CLASSES};
use crate::pattern::{Cell, Position};
use crate::train::linear::{Dense, Vector};

type Units = Vector<THREAT_UNITS>;
pub(super) type Outputs = Vector<THREAT_OUTPUTS>;

/// One side's layer, for one batch.
pub(super) struct ThreatLayer<'a> {
    parameters: &'a [f32],
    parts: &'a ThreatParts,
    experts: [ExpertWeights; 2],
    links: LinkFinder,
    /// What it computed for the last position.
    pub(super) passes: Vec<ThreatPass>,
}

/// What differs between the experts.
struct ExpertWeights {
    mix: Dense<THREAT_UNITS, THREAT_OUTPUTS>,
    /// Those of the broad classes, and of the classes.
    link_terms: [Vec<Range<usize>>; 2],
    link_biases: [Units; CLASSES],
    link_slopes: [Units; CLASSES],
}

/// What the layer computed for one threat cell.
pub(super) struct ThreatPass {
    pub(super) cell: Cell,
    pub(super) outputs: Outputs,
    expert: usize,
    units: Units,
    features: [usize; 6],
    pub(super) links: Links,
    /// Each unit's greatest term, whose last bits are the number of its link.
    follow_up: Units,
}

fn row(start: usize, index: usize) -> usize {
    start + index * THREAT_UNITS
}

impl<'a> ThreatLayer<'a> {
    pub(super) fn new(
        parameters: &'a [f32],
        parts: &'a ThreatParts,
        variant: Variant,
    ) -> ThreatLayer<'a> {
        let weights = |expert: Expert| {
            let link_terms = parts.link_biases.each_ref().map(|part| expert.terms(part));
            let row = |part: usize, class| Units::load_row(parameters, &link_terms[part], class);
            ExpertWeights {
                mix: Dense::new(parameters, expert.terms(&parts.mix)),
                link_biases: from_fn(|class| match class {
                    0 => Vector([-1e9; _]),
                    _ => row(0, links::broad(class)) + row(1, class),
                }),
                link_slopes: [Units::ZERO; _],
                link_terms,
            }
        };
        ThreatLayer {
            parameters,
            parts,
            experts: Expert::pair(variant).map(weights),
            links: LinkFinder::new(),
            passes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, position: &Position, cells: &Cells) {
        self.passes.clear();
        for cell in self.parts.cells(position) {
            let expert = Expert::of_cell(position, cell, self.parts.is_for_mover);
            let weights = &self.experts[expert];
            let (all, mut follow_up) = (self.links.of(position, cell), Units::ZERO);
            for (number, &(far, class)) in (0_u32..).zip(&all) {
                let sums = Units::load(&cells.sums[usize::from(far)].0, self.parts.linked_channel);
                follow_up =
                    follow_up.max(sums.zip(weights.link_biases[usize::from(class)], |a, b| {
                        f32::from_bits((a + b).to_bits() & !(LINKS as u32 - 1) | number)
                    }));
            }
            let own = Units::load(&cells.sums[MARGIN + cell.index()].0, self.parts.own_channel);
            let mut sum = follow_up + self.scales().times(own);
            let features = layout::threat_cell_features(position, cell);
            for feature in features {
                sum += Units::load(self.parameters, row(self.parts.bias.start, feature));
            }
            let units = sum.clip();
            let mut sum = weights.mix.forward(&units)
                + Outputs::load(self.parameters, self.parts.mix_bias.start);
            units.add_to(&mut sum.0, 0);
            self.passes.push(ThreatPass {
                cell,
                outputs: sum.clip(),
                expert,
                units,
                features,
                links: all,
                follow_up,
            });
        }
    }

    #[inline(always)]
    fn scales(&self) -> Units {
        Units::load(self.parameters, self.parts.scale.start)
    }

    /// Passes the slope at each threat cell's outputs back to the layer's weights and the cells.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        mut slope_at: impl FnMut(usize, Cell) -> Outputs,
        cells: &mut Cells,
        gradient: &mut [f32],
    ) {
        for (at, pass) in self.passes.iter().enumerate() {
            let slope = slope_at(at, pass.cell).through_clip(pass.outputs);
            slope.add_to(gradient, self.parts.mix_bias.start);
            let slope = self.experts[pass.expert].mix.backward(&pass.units, slope)
                + Units::load(&slope.0, 0);
            let (slope, own) = (slope.through_clip(pass.units), MARGIN + pass.cell.index());
            for feature in pass.features {
                slope.add_to(gradient, row(self.parts.bias.start, feature));
            }
            let sums = Units::load(&cells.sums[own].0, self.parts.own_channel);
            slope.times(sums).add_to(gradient, self.parts.scale.start);
            slope.times(self.scales()).add_to(&mut cells.slopes[own].0, self.parts.own_channel);
            for (unit, slope) in slope.through_relu(pass.follow_up).0.into_iter().enumerate() {
                let (far, class) = pass.links[pass.follow_up.0[unit].to_bits() as usize % LINKS];
                cells.slopes[usize::from(far)].0[self.parts.linked_channel + unit] += slope;
                self.experts[pass.expert].link_slopes[usize::from(class)].0[unit] += slope;
            }
        }
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        for weights in &self.experts {
            weights.mix.flush(gradient);
            for (class, slope) in weights.link_slopes.iter().enumerate() {
                slope.add_to_row(gradient, &weights.link_terms[0], links::broad(class));
                slope.add_to_row(gradient, &weights.link_terms[1], class);
            }
        }
    }
}
