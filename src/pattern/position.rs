//! A position that keeps every cell's shapes and threats current as moves are made and unmade.

use super::foul::is_foul;
use super::geometry::Geometry;
use super::lines::Lines;
use super::threat::ThreatTable;
use super::{Cell, CellSet, Cross, Crosses, Lane, MAX_CELLS, Shape, ShapeTable, Threats};
use crate::game::{Color, Game, Point, Rule};
use crate::random::scatter;
use crate::simd;

/// The state after one move. Each move copies it, which is cheaper than keeping a way back, and
/// lets evaluations catch up later. An occupied cell has dead shapes and no threats.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Step {
    crosses: [Crosses; MAX_CELLS],
    threats_by_cell: [[u8; MAX_CELLS]; 2],
    /// The empty cells near a stone.
    pub(crate) candidates: CellSet,
    /// The four lines through the move, with its stone on them.
    pub(crate) lanes: [Lane; 4],
    pub(crate) key: u64,
    pub(crate) cell: Cell,
    pub(crate) color: Color,
    threats: [Threats; 2],
}

impl Step {
    #[inline(always)]
    pub(crate) fn crosses(&self, cell: Cell) -> Crosses {
        self.crosses[cell.index()]
    }

    #[inline(always)]
    fn set_crosses(&mut self, cell: Cell, crosses: Crosses, tables: [&ThreatTable; 2]) {
        self.crosses[cell.index()] = crosses;
        for color in Color::ALL {
            self.threats_by_cell[color.index()][cell.index()] =
                tables[color.index()][crosses.of(color).index()];
        }
    }

    #[inline(always)]
    fn gather_threats(&mut self, area: usize) {
        self.threats = simd::union_of_flags(&self.threats_by_cell, area).map(Threats);
    }
}

/// The search's view of a game.
#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    shape_table: &'static ShapeTable,
    threat_tables: [&'static ThreatTable; 2],
    lines: Lines,
    /// Every stone in the order played, the game's included.
    stones: Vec<Cell>,
    occupied: CellSet,
    /// The root, then a step for each move since; those past `ply` are kept for reuse.
    steps: Vec<Step>,
    ply: usize,
}

/// A stone's Zobrist key, which includes the change of turn.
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
            crosses: [Crosses::default(); MAX_CELLS],
            threats_by_cell: [[0; MAX_CELLS]; 2],
            candidates: CellSet::EMPTY,
            lanes: Default::default(),
            key: scatter(u64::from(rule.code()) << 48 | (game.size() as u64) << 40),
            cell: Cell::default(),
            color: !game.to_move(),
            threats: Default::default(),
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

        let shape_table = ShapeTable::of(rule);
        let threat_tables = Color::ALL.map(|color| Threats::table(rule.has_fouls(color)));
        for cell in geometry.cells - occupied {
            let crosses = (0..4).fold(Crosses::default(), |crosses, direction| {
                crosses.with(direction, shape_table.shapes(lines.lane(cell, direction).window(0)))
            });
            root.set_crosses(cell, crosses, threat_tables);
        }
        root.gather_threats(game.size().pow(2));
        Position {
            rule,
            shape_table,
            threat_tables,
            lines,
            stones,
            occupied,
            steps: vec![root],
            ply: 0,
        }
    }

    /// Places a stone of the side to move on an empty cell.
    pub(crate) fn play(&mut self, cell: Cell) {
        if self.ply + 1 == self.steps.len() {
            self.steps.extend_from_within(..1);
        }
        simd::accelerated(
            #[inline(always)]
            || self.advance(cell),
        );
    }

    #[inline(always)]
    fn advance(&mut self, cell: Cell) {
        let (color, key, area) = (self.to_move(), self.key_after(cell), self.area());
        self.stones.push(cell);
        self.occupied.insert(cell);
        self.lines.toggle(cell, color);
        let [before, step, ..] = &mut self.steps[self.ply..] else {
            unreachable!("a step was added")
        };
        self.ply += 1;

        step.crosses[..area].copy_from_slice(&before.crosses[..area]);
        for (to, from) in step.threats_by_cell.iter_mut().zip(&before.threats_by_cell) {
            to[..area].copy_from_slice(&from[..area]);
        }

        (step.key, step.cell, step.color) = (key, cell, color);

        let (shape_table, threat_tables) = (self.shape_table, self.threat_tables);
        step.set_crosses(cell, Crosses::default(), threat_tables);
        for direction in 0..4 {
            let lane = self.lines.lane(cell, direction);
            step.lanes[direction] = lane;
            for gap in lane.gaps(shape_table.reach) {
                let (other, shapes) = (lane.cell(gap), shape_table.shapes(lane.window(gap)));
                step.set_crosses(
                    other,
                    before.crosses(other).with(direction, shapes),
                    threat_tables,
                );
            }
        }
        step.candidates =
            (before.candidates | self.lines.geometry.surroundings[cell.index()]) - self.occupied;
        step.gather_threats(area);
    }

    /// Takes back the last [`play`](Position::play).
    #[inline]
    pub(crate) fn undo(&mut self) {
        let step = &self.steps[self.ply];
        self.lines.toggle(step.cell, step.color);
        self.occupied.remove(step.cell);
        self.stones.pop();
        self.ply -= 1;
    }

    #[inline(always)]
    fn now(&self) -> &Step {
        &self.steps[self.ply]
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
        !self.now().color
    }

    /// The Zobrist key: a hash of the rule, the size, the stones and the turn.
    pub(crate) fn key(&self) -> u64 {
        self.now().key
    }

    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ stone_key(cell, self.to_move())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.stones.len() == self.area()
    }

    pub(crate) fn empty_cells(&self) -> CellSet {
        self.lines.geometry.cells - self.occupied
    }

    /// The empty cells near a stone, which hold every move worth trying.
    pub(crate) fn candidates(&self) -> CellSet {
        self.now().candidates
    }

    /// The cells that could share a five with `cell`.
    pub(crate) fn star(&self, cell: Cell) -> CellSet {
        self.lines.geometry.stars[cell.index()]
    }

    /// Every threat that `color` could make with one stone.
    pub(crate) fn threats(&self, color: Color) -> Threats {
        self.now().threats[color.index()]
    }

    pub(crate) fn threats_at(&self, cell: Cell, color: Color) -> Threats {
        Threats(self.now().threats_by_cell[color.index()][cell.index()])
    }

    /// The cells where a stone of `color` would make any of `threats`.
    pub(crate) fn cells_making(&self, color: Color, threats: Threats) -> CellSet {
        CellSet(simd::find_flags(
            &self.now().threats_by_cell[color.index()],
            self.area(),
            threats.0,
        ))
    }

    pub(crate) fn cross(&self, cell: Cell, color: Color) -> Cross {
        self.now().crosses(cell).of(color)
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

    /// How far along a line a stone can change a shape.
    pub(crate) fn reach(&self) -> i32 {
        self.shape_table.reach
    }

    pub(super) fn shape_in(&self, lane: Lane, offset: i32, color: Color) -> Shape {
        self.shape_table.shape(lane.window(offset), color)
    }

    pub(super) fn threats_of(&self, cross: Cross, color: Color) -> Threats {
        Threats(self.threat_tables[color.index()][cross.index()])
    }
}
