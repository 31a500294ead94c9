//! What a player sees of the board, and what is overlooked.
//!
//! A threat's *subtlety* is the logarithm of its odds of being overlooked, against those of a solid
//! open three that has just been made along a rank or a file.

use crate::game::{Color, DIRECTIONS, Direction, Game, Point};
use crate::pattern::{Position, Shape, Threats};

/// The subtlety of a point that wins, by what a stone there makes; the most urgent first.
const KINDS: [(Threats, f64); 4] = [
    (Threats::FIVE, -2.0),
    (Threats::OPEN_FOUR, 0.0),
    (Threats::FOUR_THREE, 1.0),
    (Threats::DOUBLE_THREE, 2.0),
];
const BROKEN: f64 = 0.8;
const DIAGONAL: f64 = 1.0;
/// For each point between a row and each of the last two stones, as far as `OUT_OF_SIGHT`.
const DISTANT: f64 = 0.15;
const OUT_OF_SIGHT: u8 = 4;
/// For the opponent's threats: once if the player has a three to make, and once for a four.
const DISTRACTED: f64 = 0.3;
/// For the player's own wins, which are easier to see.
const OWN: f64 = -1.0;

pub(super) struct View {
    /// The game, less a stone of each threat of the opponent's that is overlooked.
    pub(super) game: Game,
    /// The lines of those threats, and the player's own wins that are overlooked.
    pub(super) ignored: Vec<Point>,
}

impl View {
    /// The view of a player who now notices the threats whose subtlety is below `attention`.
    pub(super) fn of(game: &Game, attention: f64) -> View {
        let (position, us) = (&Position::new(game), game.to_move());
        let mut view = View { game: game.clone(), ignored: Vec::new() };
        // To pass up a five would look like mockery.
        if position.threats(us).has(Threats::FIVE) {
            return view;
        }
        if !position.threats(!us).has(Threats::FIVE) {
            let ours = KINDS.into_iter().flat_map(|kind| Threat::all(game, position, us, kind));
            let (noticed, missed): (Vec<_>, Vec<_>) =
                ours.partition(|it| it.subtlety + OWN < attention);
            let is_missed = |point: &Point| noticed.iter().all(|it| it.point != *point);
            view.ignored.extend(missed.iter().map(|it| it.point).filter(is_missed));
        }
        let has = |plan| f64::from(position.threats(us).has(plan));
        let attention = attention - DISTRACTED * (has(Threats::THREE) + has(Threats::FOUR));
        let mut by_urgency = KINDS.into_iter().map(|kind| Threat::all(game, position, !us, kind));
        let theirs = by_urgency.find(|threats| !threats.is_empty());
        if let Some(threats) = theirs.filter(|all| all.iter().all(|it| it.subtlety >= attention)) {
            view.overlook(&threats);
        }
        view
    }

    fn overlook(&mut self, threats: &[Threat]) {
        let game = &self.game;
        let newest = |threat: &Threat| {
            game.moves().rev().find(|it| threat.rows.iter().any(|row| row.stones.contains(it)))
        };
        let hidden = Vec::from_iter(threats.iter().filter_map(newest));
        let mut stones = game.stones().to_vec();
        stones.retain(|(point, _)| !hidden.contains(point));
        // Under the exact rules, what is left of an overline may be a five.
        let seen = Game::from_stones(game.size(), game.rule(), &stones, game.to_move());
        if let Some(seen) = seen.ok().filter(|seen| seen.outcome().is_none()) {
            self.game = seen;
            self.ignored.extend(threats.iter().flat_map(|it| &it.rows).flat_map(|row| &row.line));
        }
    }
}

/// A point where one stone wins, and the rows that meet there.
struct Threat {
    point: Point,
    rows: Vec<Row>,
    subtlety: f64,
}

impl Threat {
    fn all(
        game: &Game,
        position: &Position,
        color: Color,
        (kind, base): (Threats, f64),
    ) -> Vec<Threat> {
        let cells = position.cells_making(color, kind).into_iter();
        let threats = cells.filter(|&cell| position.is_legal(cell, color)).map(|cell| {
            let (point, shapes) = (position.point(cell), position.cross(cell, color).shapes());
            // A five or an open four needs no help from another row.
            let least = shapes.into_iter().filter(|&it| it >= Shape::OpenFour).max();
            let lines = DIRECTIONS.into_iter().zip(shapes);
            let rows = lines.filter(|&(_, shape)| shape >= least.unwrap_or(Shape::OpenThree));
            let rows =
                Vec::from_iter(rows.map(|(way, shape)| Row::at(game, point, color, way, shape)));
            let subtlety = base + rows.iter().map(|row| row.subtlety(game)).fold(0.0, f64::max);
            Threat { point, rows, subtlety }
        });
        threats.collect()
    }
}

struct Row {
    stones: Vec<Point>,
    /// The points that could block it.
    line: Vec<Point>,
    is_diagonal: bool,
}

impl Row {
    /// The row that a stone of `color` on `point` would turn into `shape`.
    fn at(game: &Game, point: Point, color: Color, direction: Direction, shape: Shape) -> Row {
        let stone = |point| game.board().get(point);
        let side = |sign: i32| {
            let points = (1..=5).map_while(move |n| point.step(direction, sign * n, game.size()));
            points.take_while(move |&it| stone(it) != Some(!color))
        };
        let line = Vec::from_iter(side(-1).chain([point]).chain(side(1)));
        let mut stones = Vec::from_iter(line.iter().copied().filter(|&it| stone(it).is_some()));
        stones.sort_by_key(|it| it.distance(point));
        stones.truncate(if shape == Shape::Five { 4 } else { 2 + usize::from(shape.is_four()) });
        Row { stones, line, is_diagonal: direction.0 != 0 && direction.1 != 0 }
    }

    fn subtlety(&self, game: &Game) -> f64 {
        let distances = |from: Point| self.stones.iter().map(move |it| it.distance(from));
        let span = self.stones.iter().flat_map(|&it| distances(it)).max().unwrap_or(0);
        let is_broken = usize::from(span) >= self.stones.len();
        let last_two = game.moves().rev().take(2);
        let distance: u8 = last_two.map(|it| distances(it).fold(OUT_OF_SIGHT, u8::min)).sum();
        BROKEN * f64::from(is_broken)
            + DIAGONAL * f64::from(self.is_diagonal)
            + DISTANT * f64::from(distance)
    }
}
