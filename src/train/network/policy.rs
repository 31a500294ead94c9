//! The policy head in training: from the queries and the cells to each move's logit, and back.

use std::array::from_fn;

use super::Channels;
use super::cells::{ByCell, Cells};
use super::favourites::Favourites;
use super::head::Guide;
use super::messages::Messages;
use super::threat_layer::ThreatLayer;
use crate::eval::features::{OFFSETS, Variant, offset_class_between, recent_stones};
use crate::eval::network::MARGIN;
use crate::eval::network::layout::{self, QUIET_FEATURES, THREAT_OUTPUTS};
use crate::game::Point;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Position};

/// The side of a grid that holds every offset between two cells.
const GRID: usize = 64;

pub(super) struct PolicyHead<'a> {
    biases: &'a [f32],
    pub(super) favourites: Favourites,
    /// The class of each point's offset from the grid's centre.
    offset_classes: [u8; GRID * GRID],
    /// The rest is of the last position. Each move, and its two offset features.
    moves: Vec<(Cell, [u8; 2])>,
    /// Each move that makes or denies a threat, and its two features.
    threats: Vec<(Cell, [usize; 2])>,
    /// Each move's sum with its messages, until the slope there replaces it.
    pub(super) channels: Box<ByCell>,
    /// Each move's logit, until the loss puts its slope there.
    pub(super) logits: Vec<f32>,
    /// Each move's biases, and later its logit's slope. The other cells have 0.
    pub(super) by_cell: [f32; MAX_CELLS],
}

impl<'a> PolicyHead<'a> {
    pub(super) fn new(parameters: &'a [f32], variant: Variant) -> PolicyHead<'a> {
        let point = |at: usize| Point::new((at % GRID) as u8, (at / GRID) as u8);
        let centre = point(GRID / 2 * (GRID + 1));
        PolicyHead {
            biases: &parameters[layout::MOVE_BIAS],
            favourites: Favourites::new(parameters, variant),
            offset_classes: from_fn(|at| offset_class_between(point(at), centre) as u8),
            moves: Vec::new(),
            threats: Vec::new(),
            channels: Box::new([Channels::ZERO; _]),
            logits: Vec::new(),
            by_cell: [0.0; _],
        }
    }

    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        (position, moves): (&Position, CellSet),
        (cells, threat_layers): (&Cells, &[ThreatLayer; 2]),
        (guide, messages): (&Guide, &mut [Box<Messages<THREAT_OUTPUTS>>; 2]),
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
        for (layer, query) in threat_layers.iter().zip(guide.threat_queries) {
            for threat in layer.passes.iter().filter(|threat| moves.contains(threat.cell)) {
                self.by_cell[threat.cell.index()] += query.dot(threat.outputs);
            }
        }

        let mut are_moves = [false; MARGIN + MAX_CELLS + MARGIN];
        for at in moves.into_iter().map(|cell| MARGIN + cell.index()) {
            (self.channels[at], are_moves[at]) = (cells.sums[at] + guide.shift, true);
        }
        for (messages, layer) in messages.iter_mut().zip(threat_layers) {
            let senders = layer.passes.iter().map(|it| (it.cell, it.outputs, &it.links));
            messages.forward(senders, (&are_moves, &mut self.channels));
        }

        let on_grid = |point: Point| usize::from(point.y()) * GRID + usize::from(point.x());
        let shifts = recent_stones(position).map(|stone| GRID / 2 * (GRID + 1) - on_grid(stone));
        let offset_biases: &[f32; 256] = biases.first_chunk().expect("threats follow the offsets");
        self.moves.clear();
        for cell in moves {
            let at = on_grid(position.point(cell));
            let class = |shift: usize| self.offset_classes[(at + shift) % (GRID * GRID)];
            let offsets = [class(shifts[0]), class(shifts[1]) + OFFSETS as u8];
            let nearness =
                offset_biases[usize::from(offsets[0])] + offset_biases[usize::from(offsets[1])];
            self.by_cell[cell.index()] += nearness + quiet_bias;
            self.moves.push((cell, offsets));
        }
        self.write_logits(guide.query);
        let first = (self.moves.iter().map(|&(cell, _)| cell), &self.logits[..]);
        self.favourites.forward(position, first, (&are_moves, &mut self.channels));
        self.write_logits(guide.query);
    }

    #[inline(always)]
    fn write_logits(&mut self, query: Channels) {
        self.logits.clear();
        for &(cell, _) in &self.moves {
            let product = query.dot(self.channels[MARGIN + cell.index()].clip());
            self.logits.push(product + self.by_cell[cell.index()]);
        }
    }

    /// Adds to the gradient of the biases and to the cells' slopes, and returns those at the guide.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        (cells, threat_layers): (&mut Cells, &[ThreatLayer; 2]),
        guide: &Guide,
        gradient: &mut [f32],
    ) -> Guide {
        let Guide { mut shift, mut query, mut threat_queries } = Guide::ZERO;
        for (&(cell, _), &slope) in self.moves.iter().zip(&self.logits) {
            let channels = &mut self.channels[MARGIN + cell.index()];
            query += channels.clip() * slope;
            *channels = (guide.query * slope).through_clip(*channels);
        }
        query += self.favourites.backward(guide.query, (&mut self.logits, &mut self.channels));
        let biases = &mut gradient[layout::MOVE_BIAS];
        for (&(cell, offsets), &slope) in self.moves.iter().zip(&self.logits) {
            self.by_cell[cell.index()] = slope;
            shift += self.channels[MARGIN + cell.index()];
            cells.slopes[MARGIN + cell.index()] += self.channels[MARGIN + cell.index()];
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
        Guide { shift, query, threat_queries }
    }
}
