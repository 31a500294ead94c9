//! One labelled position, as the network's trainer keeps it.

use crate::eval::features::{Variant, recent_stones};
use crate::eval::network::layout;
use crate::game::{Color, Point};
use crate::pattern::{Cell, CellSet, Lines, Position, Threats};
use crate::simd::prefetch;
use crate::train::labels::Label;

pub(crate) struct Sample {
    pub(super) variant: Variant,
    pub(super) to_move: Color,
    pub(super) lines: Lines,
    pub(super) candidates: CellSet,
    /// The other empty cells that a threat cell may be linked to.
    pub(super) fringe: CellSet,
    /// Each with its features.
    pub(super) threat_cells: Vec<(Cell, [u16; 6])>,
    pub(super) recent_stones: [Point; 2],
    /// Where each row that is added to the trunk starts.
    pub(super) context: [usize; 4],
    /// Each move that makes or denies a threat: its place among the moves, and its two features.
    pub(super) threats: Vec<[u16; 3]>,
    pub(super) label: Label,
}

impl Sample {
    pub(super) fn new(position: &Position, label: Label) -> Sample {
        let threatening = |color| position.cells_making(color, Threats::ANY);
        let moves = label.moves & (threatening(Color::Black) | threatening(Color::White));
        let threats = moves.into_iter().map(|cell| {
            let [made, denied] = layout::threat_features(position, cell);
            [label.moves.count_below(cell) as u16, made as u16, denied as u16]
        });
        let [a, b, c] = layout::context_features(position)
            .map(|row| layout::CONTEXT.start + row * layout::HIDDEN);
        let threat_cells = layout::threat_cells(position).into_iter();
        let threat_cells = Vec::from_iter(threat_cells.map(|cell| {
            (cell, layout::threat_cell_features(position, cell).map(|feature| feature as u16))
        }));
        let stars =
            threat_cells.iter().fold(CellSet::EMPTY, |all, &(cell, _)| all | position.star(cell));
        Sample {
            variant: Variant::of(position.rule(), position.to_move()),
            to_move: position.to_move(),
            lines: position.lines().clone(),
            candidates: position.candidates(),
            fringe: stars & (position.empty_cells() - position.candidates()),
            threat_cells,
            recent_stones: recent_stones(position),
            context: [a, b, c, layout::PHASE.start + layout::phase(position) * layout::HIDDEN],
            threats: threats.collect(),
            label,
        }
    }

    /// Starts loading it into the cache, as shuffled samples lie far apart.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.lines.words().iter().step_by(8).for_each(prefetch);
        self.threat_cells.iter().step_by(4).for_each(prefetch);
        self.threats.iter().step_by(10).for_each(prefetch);
        [&self.candidates, &self.fringe, &self.label.moves].into_iter().for_each(prefetch);
        prefetch(&self.label.policy);
    }
}
