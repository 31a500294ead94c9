//! A position that keeps every cell's shapes and threats current as moves are made and unmade.

use super::foul::{is_foul, is_real_three};
use super::geometry::Geometry;
use super::lines::Lines;
use super::threat::ThreatTable;
use super::{Cell, CellSet, Cross, Crosses, Lane, MAX_CELLS, Shape, ShapeTable, Threats};
use crate::game::{Color, FoulMemo, Game, Point, Rule};
use crate::random::scatter;
use crate::simd::Cpu;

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

    /// Looks up the shapes along one line through the move.
    #[inline(always)]
    fn update_line<const DIRECTION: usize>(
        &mut self,
        lane: Lane,
        (shapes, threats): (&ShapeTable, [&ThreatTable; 2]),
    ) {
        self.lanes[DIRECTION] = lane;
        for (cell, window) in lane.gap_windows(shapes.reach) {
            self.set_crosses(
                cell,
                self.crosses(cell).with(DIRECTION, shapes.shapes(window)),
                threats,
            );
        }
    }

    #[inline(always)]
    fn gather_threats(&mut self, cpu: Cpu, area: usize) {
        self.threats = cpu.union_of_flags(&self.threats_by_cell, area).map(Threats);
    }
}

/// The search's view of a game.
#[derive(Clone)]
pub(crate) struct Position {
    cpu: Cpu,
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
        let cpu = Cpu::detect();
        root.gather_threats(cpu, game.size().pow(2));
        Position {
            cpu,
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
    #[inline]
    pub(crate) fn play(&mut self, cell: Cell) {
        if self.ply + 1 == self.steps.len() {
            self.add_step();
        }
        self.cpu.run(
            #[inline(always)]
            |cpu| self.advance(cpu, cell),
        );
    }

    #[cold]
    fn add_step(&mut self) {
        self.steps.extend_from_within(..1);
    }

    #[inline(always)]
    fn advance(&mut self, cpu: Cpu, cell: Cell) {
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
        // Spelt out, so that each direction's shifts and masks are constants.
        let (lines, tables) = (&self.lines, (shape_table, threat_tables));
        step.update_line::<0>(lines.lane(cell, 0), tables);
        step.update_line::<1>(lines.lane(cell, 1), tables);
        step.update_line::<2>(lines.lane(cell, 2), tables);
        step.update_line::<3>(lines.lane(cell, 3), tables);
        step.candidates =
            (before.candidates | self.lines.geometry.surroundings[cell.index()]) - self.occupied;
        step.gather_threats(cpu, area);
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

    /// Hands the turn over. Call it again before an [`undo`](Position::undo) or an evaluation.
    pub(crate) fn pass(&mut self) {
        let step = &mut self.steps[self.ply];
        (step.color, step.key) = (!step.color, step.key ^ TURN_KEY);
    }

    #[inline(always)]
    fn now(&self) -> &Step {
        &self.steps[self.ply]
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.cpu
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
    #[inline(always)]
    pub(crate) fn cells_making(&self, color: Color, threats: Threats) -> CellSet {
        CellSet(self.cpu.find_flags(
            &self.now().threats_by_cell[color.index()],
            self.area(),
            threats.0,
        ))
    }

    pub(crate) fn cross(&self, cell: Cell, color: Color) -> Cross {
        self.now().crosses(cell).of(color)
    }

    /// Whether `color` may play on the empty `cell` without fouling.
    #[inline]
    pub(crate) fn is_legal(&self, cell: Cell, color: Color) -> bool {
        !self.threats_at(cell, color).has(Threats::SUSPECT) || !self.is_foul(cell)
    }

    #[cold]
    fn is_foul(&self, cell: Cell) -> bool {
        is_foul(&mut self.lines.clone(), self.shape_table, cell)
    }

    /// Whether renju counts the open three that a black stone on `cell` would make along a line.
    pub(super) fn is_real_three(&self, cell: Cell, direction: usize) -> bool {
        let mut lines = self.lines.clone();
        lines.toggle(cell, Color::Black);
        let lane = lines.lane(cell, direction);
        is_real_three(&mut lines, self.shape_table, lane, &mut FoulMemo::default())
    }

    pub(crate) fn lane(&self, cell: Cell, direction: usize) -> Lane {
        self.lines.lane(cell, direction)
    }

    pub(crate) fn lines(&self) -> &Lines {
        &self.lines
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
