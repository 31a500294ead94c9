//! The threat layer in training: from the cells' sums to each threat cell's outputs, and back.

use std::array::from_fn;
use std::ops::Range;

use super::cells::Cells;
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{self, THREAT_OUTPUTS, THREAT_UNITS, ThreatParts};
use crate::eval::network::links::{AROUND, CLASSES, Link, LinkTable};
use crate::game::Color;
use crate::pattern::{Cell, Position};
use crate::train::linear::{Dense, Vector};

type Units = Vector<THREAT_UNITS>;
pub(super) type Outputs = Vector<THREAT_OUTPUTS>;

const LINKS: usize = 4 * AROUND.len();

/// One side's layer, for one batch.
pub(super) struct ThreatLayer<'a> {
    parameters: &'a [f32],
    parts: &'a ThreatParts,
    experts: [ExpertWeights; 2],
    links: LinkTable,
    /// By viewer, length and link. One with no class gets a number beyond them.
    classes: [[[u8; 256]; 4]; 2],
    /// What it computed for the last position.
    pub(super) passes: Vec<ThreatPass>,
}

/// What differs between the experts.
struct ExpertWeights {
    mix: Dense<THREAT_UNITS, THREAT_OUTPUTS>,
    link_terms: Vec<Range<usize>>,
    link_biases: [Units; 256],
    link_slopes: [Units; 256],
}

/// What the layer computed for one threat cell.
pub(super) struct ThreatPass {
    pub(super) cell: Cell,
    pub(super) outputs: Outputs,
    expert: usize,
    units: Units,
    features: [usize; 6],
    /// Each link's far cell, counted from the margin, and its class.
    links: [(u16, u8); LINKS],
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
        let class = |viewer, length: usize, link: usize| {
            Link(link as u8).class(viewer, length as i32 + 1).unwrap_or(CLASSES) as u8
        };
        let weights = |expert: Expert| {
            let link_terms = expert.terms(&parts.link_bias);
            ExpertWeights {
                mix: Dense::new(parameters, expert.terms(&parts.mix)),
                link_biases: from_fn(|class| match class {
                    ..CLASSES => Units::load_row(parameters, &link_terms, class),
                    _ => Vector([-1e9; _]),
                }),
                link_slopes: [Units::ZERO; _],
                link_terms,
            }
        };
        ThreatLayer {
            parameters,
            parts,
            experts: Expert::pair(variant).map(weights),
            links: LinkTable::new(),
            classes: Color::ALL.map(|us| from_fn(|length| from_fn(|link| class(us, length, link)))),
            passes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, position: &Position, cells: &Cells) {
        self.passes.clear();
        let classes = &self.classes[position.to_move().index()];
        for cell in self.parts.cells(position) {
            let expert = Expert::of_cell(position, cell, self.parts.is_for_mover);
            let weights = &self.experts[expert];
            let (mut all, mut follow_up) = ([(0, 0); LINKS], Units::ZERO);
            for (direction, on_line) in all.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let lane = position.lane(cell, direction);
                for ((entry, link), offset) in
                    on_line.iter_mut().zip(self.links.of(lane)).zip(AROUND)
                {
                    let far = (MARGIN + cell.index()) as i16 + offset as i16 * lane.stride();
                    let class = classes[offset.unsigned_abs() as usize - 1][usize::from(link.0)];
                    *entry = (far as u16, class);
                }
            }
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
        slope_at: impl Fn(Cell) -> Outputs,
        cells: &mut Cells,
        gradient: &mut [f32],
    ) {
        for pass in &self.passes {
            let slope = slope_at(pass.cell).through_clip(pass.outputs);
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
            for (class, slope) in weights.link_slopes[..CLASSES].iter().enumerate() {
                slope.add_to_row(gradient, &weights.link_terms, class);
            }
        }
    }
}
