//! The threat layer in training: from the cells' sums to each threat cell's units, and back.

use super::Channels;
use super::cells::Cells;
use super::rows::Rows;
use super::sample::Sample;
use crate::eval::network::layout::{self, CHANNELS, THREAT_UNITS};
use crate::eval::network::links::{AROUND, links};
use crate::train::linear::Vector;

pub(super) type Units = Vector<THREAT_UNITS>;

/// Where the channels that a threat cell reads of itself start.
const OWN: usize = CHANNELS - THREAT_UNITS;
const NO_LINK: u32 = u32::MAX;

/// What the layer computed for one threat cell.
#[derive(Clone)]
pub(super) struct ThreatPass {
    /// Its place among the [`Cells`].
    pub(super) place: usize,
    pub(super) units: Units,
    /// Where each unit found its greatest term: the cell's place, above the link's class.
    sources: [u32; THREAT_UNITS],
}

fn row(start: usize, index: usize) -> usize {
    start + index * THREAT_UNITS
}

#[inline(always)]
pub(super) fn forward(
    parameters: &[f32],
    sample: &Sample,
    cells: &Cells,
    passes: &mut Vec<ThreatPass>,
) {
    passes.clear();
    for &(cell, features) in &sample.threat_cells {
        let (mut best, mut sources) = (Units::ZERO, [NO_LINK; THREAT_UNITS]);
        for direction in 0..4 {
            let lane = sample.lines.lane(cell, direction);
            for (link, &offset) in links(lane).iter().zip(&AROUND) {
                let Some(class) = link.class(sample.to_move, offset) else { continue };
                let place = cells.place(lane.cell(offset));
                let terms = Units::load(&cells.sums[place].0, 0)
                    + Units::load(parameters, row(layout::LINK_BIAS.start, class));
                let this = (place << 16 | class) as u32;
                for (unit, source) in sources.iter_mut().enumerate() {
                    let is_greater = u32::from(terms.0[unit] > best.0[unit]).wrapping_neg();
                    *source ^= (*source ^ this) & is_greater;
                }
                best = terms.max(best);
            }
        }
        let (place, scales) =
            (cells.place(cell), Units::load(parameters, layout::THREAT_SCALE.start));
        best += scales.zip(Units::load(&cells.sums[place].0, OWN), |scale, sum| scale * sum);
        for feature in features {
            best += Units::load(parameters, row(layout::THREAT_BIAS.start, feature.into()));
        }
        passes.push(ThreatPass { place, units: best.clip(), sources });
    }
}

impl ThreatPass {
    /// Passes the `slope` at the units back to the layer's weights and the cells' rows.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        (parameters, features): (&[f32], &[u16]),
        slope: Units,
        (cells, rows): (&Cells, &mut Rows),
        gradient: &mut [f32],
    ) {
        let slope = slope.through_clip(self.units);
        for &feature in features {
            slope.add_to(gradient, row(layout::THREAT_BIAS.start, feature.into()));
        }
        let times_slope = |numbers: Units| numbers.zip(slope, |number, slope| number * slope);
        times_slope(Units::load(&cells.sums[self.place].0, OWN))
            .add_to(gradient, layout::THREAT_SCALE.start);
        let mut own_slope = Channels::ZERO;
        times_slope(Units::load(parameters, layout::THREAT_SCALE.start))
            .add_to(&mut own_slope.0, OWN);
        let entries = rows.entries();
        for entry in cells.rows[self.place] {
            entries[entry as usize].slope += own_slope;
        }
        for (unit, &source) in self.sources.iter().enumerate() {
            if source != NO_LINK && slope.0[unit] != 0.0 {
                gradient[row(layout::LINK_BIAS.start, source as usize & 0xffff) + unit] +=
                    slope.0[unit];
                for entry in cells.rows[source as usize >> 16] {
                    entries[entry as usize].slope.0[unit] += slope.0[unit];
                }
            }
        }
    }
}
