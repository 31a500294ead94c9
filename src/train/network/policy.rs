//! The policy head in training: from the queries and the cells to each move's logit, and back.

use std::array::from_fn;

use super::Channels;
use super::cells::Cells;
use super::head::Pass;
use super::threat_layer::{Outputs, ThreatLayer};
use crate::eval::features::{OFFSETS, offset_class_between, recent_stones};
use crate::eval::network::layout::{self, QUIET_FEATURES};
use crate::game::Point;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Position};

/// The side of a grid that holds every offset between two cells.
const GRID: usize = 64;

pub(super) struct PolicyHead<'a> {
    biases: &'a [f32],
    /// The class of each point's offset from the grid's centre.
    offset_classes: [u8; GRID * GRID],
    /// The rest is of the last position. Each move, and its two offset features.
    moves: Vec<(Cell, [u8; 2])>,
    /// Each move that makes or denies a threat, and its two features.
    threats: Vec<(Cell, [usize; 2])>,
    /// Each move's logit, until the loss puts its slope there.
    pub(super) logits: Vec<f32>,
    /// The same numbers, with 0 for the cells that are no moves.
    pub(super) by_cell: [f32; MAX_CELLS],
}

impl<'a> PolicyHead<'a> {
    pub(super) fn new(parameters: &'a [f32]) -> PolicyHead<'a> {
        let point = |at: usize| Point::new((at % GRID) as u8, (at / GRID) as u8);
        let centre = point(GRID / 2 * (GRID + 1));
        PolicyHead {
            biases: &parameters[layout::MOVE_BIAS],
            offset_classes: from_fn(|at| offset_class_between(point(at), centre) as u8),
            moves: Vec::new(),
            threats: Vec::new(),
            logits: Vec::new(),
            by_cell: [0.0; _],
        }
    }

    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        (position, moves): (&Position, CellSet),
        (cells, threat_layers): (&Cells, &[ThreatLayer; 2]),
        pass: &Pass,
    ) {
        let biases = self.biases;
        let quiet_bias = biases[QUIET_FEATURES[0]] + biases[QUIET_FEATURES[1]];
        self.by_cell.fill(0.0);
        self.threats.clear();
        for cell in moves & layout::threat_cells(position) {
            let [made, denied] = layout::threat_features(position, cell);
            self.by_cell[cell.index()] = biases[made] + biases[denied] - quiet_bias;
            self.threats.push((cell, [made, denied]));
        }
        for (layer, query) in threat_layers.iter().zip(pass.threat_queries) {
            for threat in layer.passes.iter().filter(|threat| moves.contains(threat.cell)) {
                self.by_cell[threat.cell.index()] += query.dot(threat.outputs);
            }
        }

        let on_grid = |point: Point| usize::from(point.y()) * GRID + usize::from(point.x());
        let shifts = recent_stones(position).map(|stone| GRID / 2 * (GRID + 1) - on_grid(stone));
        let offset_biases: &[f32; 256] = biases.first_chunk().expect("threats follow the offsets");
        self.moves.clear();
        self.logits.clear();
        for cell in moves {
            let at = on_grid(position.point(cell));
            let class = |shift: usize| self.offset_classes[(at + shift) % (GRID * GRID)];
            let offsets = [class(shifts[0]), class(shifts[1]) + OFFSETS as u8];
            let nearness =
                offset_biases[usize::from(offsets[0])] + offset_biases[usize::from(offsets[1])];
            let product = pass.query.dot(cells.activations(cell));
            self.logits.push(product + (nearness + quiet_bias + self.by_cell[cell.index()]));
            self.moves.push((cell, offsets));
        }
    }

    /// Adds to the gradient of the biases, and returns the slopes at the queries.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        (cells, threat_layers): (&Cells, &[ThreatLayer; 2]),
        gradient: &mut [f32],
    ) -> (Channels, [Outputs; 2]) {
        let (mut query, mut threat_queries) = (Channels::ZERO, [Outputs::ZERO; 2]);
        let biases = &mut gradient[layout::MOVE_BIAS];
        for (&(cell, offsets), &slope) in self.moves.iter().zip(&self.logits) {
            self.by_cell[cell.index()] = slope;
            query += cells.activations(cell) * slope;
            biases[usize::from(offsets[0])] += slope;
            biases[usize::from(offsets[1])] += slope;
        }
        // A softmax's slopes add up to nothing, so the quiet moves have the opposite of these.
        for &(cell, features) in &self.threats {
            for (feature, quiet) in features.into_iter().zip(QUIET_FEATURES) {
                biases[feature] += self.by_cell[cell.index()];
                biases[quiet] -= self.by_cell[cell.index()];
            }
        }
        for (layer, query) in threat_layers.iter().zip(&mut threat_queries) {
            for threat in &layer.passes {
                *query += threat.outputs * self.by_cell[threat.cell.index()];
            }
        }
        (query, threat_queries)
    }
}
