//! A position that keeps every cell's shapes and threats current as moves are made and unmade.

use super::foul::is_foul;
use super::geometry::Geometry;
use super::lines::Lines;
use super::threat::ThreatTable;
use super::{Cell, CellSet, Cross, Lane, MAX_CELLS, Shape, ShapeTable, Threats};
use crate::game::{Color, Game, Point, Rule};
use crate::random::scatter;
use crate::simd;

/// A move changes its own cell, and at most ten on each line.
const MAX_CHANGES: usize = 41;

/// How one move changed one cell's crosses, by colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub(crate) before: [Cross; 2],
    pub(crate) after: [Cross; 2],
    cell: Cell,
    threats_before: [u8; 2],
}

/// The state after one move, and the way back. Evaluations catch up by reading these.
#[derive(Clone)]
pub(crate) struct Step {
    pub(crate) key: u64,
    pub(crate) cell: Cell,
    pub(crate) color: Color,
    /// The four lines through the move, with its stone on them.
    pub(crate) lanes: [Lane; 4],
    /// The empty cells near a stone.
    pub(crate) candidates: CellSet,
    threats: [Threats; 2],
    changed: usize,
    changes: [Change; MAX_CHANGES],
}

impl Step {
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes[..self.changed]
    }
}

/// The search's view of a game. An occupied cell has dead shapes and no threats.
#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    shape_table: &'static ShapeTable,
    threat_tables: [&'static ThreatTable; 2],
    lines: Lines,
    crosses: [[Cross; 2]; MAX_CELLS],
    threats: [[u8; MAX_CELLS]; 2],
    /// Every stone in the order played, the game's included.
    stones: Vec<Cell>,
    occupied: CellSet,
    /// The root, then a step for each move since; those past `ply` are kept for reuse.
    steps: Vec<Step>,
    ply: usize,
}

/// The key of a stone includes the change of turn.
fn stone_key(cell: Cell, color: Color) -> u64 {
    static KEYS: [[u64; 2]; MAX_CELLS] = {
        let mut keys = [[0; 2]; MAX_CELLS];
        let mut index = 0;
        while index < 2 * MAX_CELLS {
            keys[index / 2][index % 2] = scatter(index as u64) ^ TURN_KEY;
            index += 1;
        }
        keys
    };
    KEYS[cell.index()][color.index()]
}

const TURN_KEY: u64 = scatter(1 << 32);

impl Position {
    /// Builds everything from scratch. The game's stones cannot be undone.
    pub(crate) fn new(game: &Game) -> Position {
        let (rule, geometry) = (game.rule(), Geometry::of(game.size()));
        let stones: Vec<Cell> = game.moves().map(|point| geometry.cell(point)).collect();
        let mut lines = Lines::new(geometry);
        let mut root = Step {
            key: scatter(u64::from(rule.code()) << 48 | (game.size() as u64) << 40),
            cell: Cell::default(),
            color: !game.to_move(),
            lanes: Default::default(),
            candidates: CellSet::EMPTY,
            threats: Default::default(),
            changed: 0,
            changes: [Change::default(); MAX_CHANGES],
        };
        for (&cell, &(_, color)) in stones.iter().zip(game.stones()) {
            lines.toggle(cell, color);
            root.key ^= stone_key(cell, color);
            root.candidates |= geometry.surroundings[cell.index()];
        }
        if stones.len() % 2 != game.to_move().index() {
            root.key ^= TURN_KEY;
        }
        let occupied = stones.iter().copied().collect();
        root.candidates = root.candidates - occupied;
        let mut position = Position {
            rule,
            shape_table: ShapeTable::of(rule),
            threat_tables: Color::ALL.map(|color| Threats::table(rule.has_fouls(color))),
            lines,
            crosses: [Default::default(); MAX_CELLS],
            threats: [[0; MAX_CELLS]; 2],
            stones,
            occupied,
            steps: vec![root],
            ply: 0,
        };
        position.empty_cells().into_iter().for_each(|cell| position.classify(cell));
        position.gather_threats();
        position
    }

    fn classify(&mut self, cell: Cell) {
        for color in Color::ALL {
            let cross = (0..4).fold(Cross::default(), |cross, direction| {
                cross.with(direction, self.shape_in(self.lane(cell, direction), 0, color))
            });
            self.crosses[cell.index()][color.index()] = cross;
            self.threats[color.index()][cell.index()] = self.threats_of(cross, color).0;
        }
    }

    fn gather_threats(&mut self) {
        self.steps[self.ply].threats =
            simd::union_of_flags(&self.threats, self.area()).map(Threats);
    }

    /// Places a stone of the side to move on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        simd::accelerated(
            #[inline(always)]
            || self.place(cell),
        );
        self.gather_threats();
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) {
        let (color, key) = (self.to_move(), self.key_after(cell));
        let candidates = self.candidates() | self.lines.geometry.surroundings[cell.index()];
        self.ply += 1;
        if self.ply == self.steps.len() {
            self.steps.push(self.steps[0].clone());
        }
        self.stones.push(cell);
        self.occupied.insert(cell);
        self.lines.toggle(cell, color);

        let Position { crosses, threats, shape_table, threat_tables, lines, .. } = self;
        let (shape_table, threat_tables) = (*shape_table, *threat_tables);
        let step = &mut self.steps[self.ply];
        let mut changed = 0;
        let mut change = |cell: Cell, before: [Cross; 2], after: [Cross; 2]| {
            let threats_before = [threats[0][cell.index()], threats[1][cell.index()]];
            step.changes[changed] = Change { before, after, cell, threats_before };
            changed += 1;
            for side in 0..2 {
                threats[side][cell.index()] = threat_tables[side][after[side].index()];
            }
        };
        change(cell, std::mem::take(&mut crosses[cell.index()]), Default::default());
        for direction in 0..4 {
            let lane = lines.lane(cell, direction);
            step.lanes[direction] = lane;
            for gap in lane.gaps(shape_table.reach) {
                let (other, window) = (lane.cell(gap), lane.window(gap));
                let before = crosses[other.index()];
                let after = [
                    before[0].with(direction, shape_table.shape(window, Color::Black)),
                    before[1].with(direction, shape_table.shape(window, Color::White)),
                ];
                crosses[other.index()] = after;
                change(other, before, after);
            }
        }
        (step.key, step.cell, step.color, step.changed) = (key, cell, color, changed);
        step.candidates = candidates - self.occupied;
    }

    /// Takes back the last [`play`](Position::play).
    pub(crate) fn undo(&mut self) {
        let step = &self.steps[self.ply];
        for change in step.changes() {
            let index = change.cell.index();
            self.crosses[index] = change.before;
            [self.threats[0][index], self.threats[1][index]] = change.threats_before;
        }
        self.lines.toggle(step.cell, step.color);
        self.occupied.remove(step.cell);
        self.stones.pop();
        self.ply -= 1;
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn size(&self) -> usize {
        self.lines.geometry.size
    }

    fn area(&self) -> usize {
        self.size() * self.size()
    }

    pub(crate) fn cell(&self, point: Point) -> Cell {
        self.lines.geometry.cell(point)
    }

    pub(crate) fn point(&self, cell: Cell) -> Point {
        self.lines.geometry.points[cell.index()]
    }

    /// The number of moves played since the root.
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The root, then each move played since.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps[..=self.ply]
    }

    /// Every stone in the order played, the game's included.
    pub(crate) fn stones(&self) -> &[Cell] {
        &self.stones
    }

    pub(crate) fn to_move(&self) -> Color {
        !self.steps[self.ply].color
    }

    /// A hash of the rule, the size, the stones and the turn.
    pub(crate) fn key(&self) -> u64 {
        self.steps[self.ply].key
    }

    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ stone_key(cell, self.to_move())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stones.len() == self.area()
    }

    pub(crate) fn empty_cells(&self) -> CellSet {
        (0..self.area()).map(Cell::new).collect::<CellSet>() - self.occupied
    }

    /// The empty cells near a stone, which hold every move worth trying.
    pub(crate) fn candidates(&self) -> CellSet {
        self.steps[self.ply].candidates
    }

    /// The cells that could share a five with `cell`.
    pub(crate) fn star(&self, cell: Cell) -> CellSet {
        self.lines.geometry.stars[cell.index()]
    }

    /// Every threat that `color` could make with one stone.
    pub(crate) fn threats(&self, color: Color) -> Threats {
        self.steps[self.ply].threats[color.index()]
    }

    pub(crate) fn threats_at(&self, cell: Cell, color: Color) -> Threats {
        Threats(self.threats[color.index()][cell.index()])
    }

    /// The cells where a stone of `color` would make any of `threats`.
    pub(crate) fn cells_making(&self, color: Color, threats: Threats) -> CellSet {
        CellSet(simd::find_flags(&self.threats[color.index()], self.area(), threats.0))
    }

    pub(crate) fn cross(&self, cell: Cell, color: Color) -> Cross {
        self.crosses[cell.index()][color.index()]
    }

    /// Whether `color` may play on the empty `cell` without fouling.
    pub(crate) fn is_legal(&self, cell: Cell, color: Color) -> bool {
        !self.threats_at(cell, color).has(Threats::SUSPECT)
            || !is_foul(&mut self.lines.clone(), self.shape_table, cell)
    }

    pub(crate) fn lane(&self, cell: Cell, direction: usize) -> Lane {
        self.lines.lane(cell, direction)
    }

    /// Every line of the board, as in [`Lane::word`].
    pub(crate) fn line_words(&self) -> &[u64] {
        self.lines.words()
    }

    pub(super) fn reach(&self) -> i32 {
        self.shape_table.reach
    }

    pub(super) fn shape_in(&self, lane: Lane, offset: i32, color: Color) -> Shape {
        self.shape_table.shape(lane.window(offset), color)
    }

    pub(super) fn threats_of(&self, cross: Cross, color: Color) -> Threats {
        Threats(self.threat_tables[color.index()][cross.index()])
    }
}
