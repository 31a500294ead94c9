//! The threat layer in training: from the cells' sums to each threat cell's units, and back.

use std::array::from_fn;

use super::cells::Cells;
use crate::eval::network::MARGIN;
use crate::eval::network::layout::{self, OWN_CHANNELS, THREAT_UNITS};
use crate::eval::network::links::{AROUND, CLASSES, Link, links};
use crate::game::Color;
use crate::pattern::{Cell, Position};
use crate::train::linear::Vector;

pub(super) type Units = Vector<THREAT_UNITS>;

const LINKS: usize = 4 * AROUND.len();

/// The layer, for one batch.
pub(super) struct ThreatLayer<'a> {
    parameters: &'a [f32],
    /// By viewer, length and link. One with no class gets a number beyond them.
    classes: [[[u8; 256]; 4]; 2],
    link_biases: [Units; 256],
    link_slopes: [Units; 256],
    /// What it computed for the last position.
    pub(super) passes: Vec<ThreatPass>,
}

/// What the layer computed for one threat cell.
pub(super) struct ThreatPass {
    pub(super) cell: Cell,
    pub(super) units: Units,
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
    pub(super) fn new(parameters: &'a [f32]) -> ThreatLayer<'a> {
        let class = |viewer, length: usize, link: usize| {
            Link(link as u8).class(viewer, length as i32 + 1).unwrap_or(CLASSES) as u8
        };
        ThreatLayer {
            parameters,
            classes: Color::ALL.map(|us| from_fn(|length| from_fn(|link| class(us, length, link)))),
            link_biases: from_fn(|class| match class {
                ..CLASSES => Units::load(parameters, row(layout::LINK_BIAS.start, class)),
                _ => Vector([-1e9; _]),
            }),
            link_slopes: [Units::ZERO; _],
            passes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, position: &Position, cells: &Cells) {
        self.passes.clear();
        let classes = &self.classes[position.to_move().index()];
        for cell in layout::threat_cells(position) {
            let (mut all, mut follow_up) = ([(0, 0); LINKS], Units::ZERO);
            for (direction, on_line) in all.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let lane = position.lane(cell, direction);
                for ((entry, link), offset) in on_line.iter_mut().zip(links(lane)).zip(AROUND) {
                    let far = (MARGIN + cell.index()) as i16 + offset as i16 * lane.stride();
                    let class = classes[offset.unsigned_abs() as usize - 1][usize::from(link.0)];
                    *entry = (far as u16, class);
                }
            }
            for (number, &(far, class)) in (0_u32..).zip(&all) {
                let sums = Units::load(&cells.sums[usize::from(far)].0, 0);
                follow_up =
                    follow_up.max(sums.zip(self.link_biases[usize::from(class)], |a, b| {
                        f32::from_bits((a + b).to_bits() & !(LINKS as u32 - 1) | number)
                    }));
            }
            let own = Units::load(&cells.sums[MARGIN + cell.index()].0, OWN_CHANNELS);
            let mut sum = follow_up + self.scales().times(own);
            let features = layout::threat_cell_features(position, cell);
            for feature in features {
                sum += Units::load(self.parameters, row(layout::THREAT_BIAS.start, feature));
            }
            self.passes.push(ThreatPass {
                cell,
                units: sum.clip(),
                features,
                links: all,
                follow_up,
            });
        }
    }

    #[inline(always)]
    fn scales(&self) -> Units {
        Units::load(self.parameters, layout::THREAT_SCALE.start)
    }

    /// Passes the slope at each threat cell's units back to the layer's weights and the cells.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        slope_at: impl Fn(Cell) -> Units,
        cells: &mut Cells,
        gradient: &mut [f32],
    ) {
        for pass in &self.passes {
            let (slope, own) =
                (slope_at(pass.cell).through_clip(pass.units), MARGIN + pass.cell.index());
            for feature in pass.features {
                slope.add_to(gradient, row(layout::THREAT_BIAS.start, feature));
            }
            let sums = Units::load(&cells.sums[own].0, OWN_CHANNELS);
            slope.times(sums).add_to(gradient, layout::THREAT_SCALE.start);
            slope.times(self.scales()).add_to(&mut cells.slopes[own].0, OWN_CHANNELS);
            for (unit, slope) in slope.through_relu(pass.follow_up).0.into_iter().enumerate() {
                let (far, class) = pass.links[pass.follow_up.0[unit].to_bits() as usize % LINKS];
                cells.slopes[usize::from(far)].0[unit] += slope;
                self.link_slopes[usize::from(class)].0[unit] += slope;
            }
        }
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        for (class, slope) in self.link_slopes[..CLASSES].iter().enumerate() {
            slope.add_to(gradient, row(layout::LINK_BIAS.start, class));
        }
    }
}
