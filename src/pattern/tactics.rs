//! Wins that need no search, and the only moves that can answer the opponent's threats.

use super::{Cell, CellSet, Position, Shape, Threats};
use crate::game::Color;

/// A move that wins by force, with the five made on ply `plies`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) first: Cell,
    pub(crate) plies: i32,
}

/// A threat against the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Danger {
    /// Every move outside this set loses. Its own may still be fouls.
    pub(crate) replies: CellSet,
    /// The ply on which the other moves lose: 2, 4 or 6.
    pub(crate) plies: i32,
}

/// A win for the side to move within five plies that the threats alone prove.
#[inline]
pub(crate) fn quick_win(position: &Position) -> Option<Win> {
    let decisive = Threats::FIVE | Threats::OPEN_FOUR | Threats::FOUR_THREE | Threats::DOUBLE_THREE;
    if position.threats(position.to_move()).has(decisive) { find_quick_win(position) } else { None }
}

fn find_quick_win(position: &Position) -> Option<Win> {
    let us = position.to_move();
    let (ours, theirs) = (position.threats(us), position.threats(!us));
    let win = |threat: Threats, plies: i32, works: &dyn Fn(Cell) -> bool| {
        let cells = ours.has(threat).then(|| position.cells_making(us, threat))?;
        cells.into_iter().find(|&cell| works(cell)).map(|first| Win { first, plies })
    };
    if ours.has(Threats::FIVE) || theirs.has(Threats::FIVE) {
        return win(Threats::FIVE, 1, &|_| true);
    }
    let open_four = win(Threats::OPEN_FOUR, 3, &|cell| position.is_legal(cell, us));
    // The second move of a longer win might be a foul, so that side must search for it.
    if open_four.is_some() || position.rule().has_fouls(us) {
        return open_four;
    }
    // Our stone could turn a forbidden double four of theirs into a legal four.
    let no_counter = !theirs.has(Threats::FOUR | Threats::SUSPECT);
    win(Threats::FOUR_THREE, 5, &|cell| no_counter || harmless_block(position, cell, us).is_some())
        .or_else(|| no_counter.then(|| win(Threats::DOUBLE_THREE, 5, &|_| true))?)
}

/// The most urgent threat against the side to move, which is taken to have no five to make.
pub(crate) fn danger(position: &Position) -> Option<Danger> {
    let us = position.to_move();
    let theirs = position.threats(!us);
    if theirs.has(Threats::FIVE) {
        return Some(Danger { replies: blocks(position), plies: 2 });
    }
    let (defences, plies) = if theirs.has(Threats::OPEN_FOUR) {
        (open_four_defences(position, !us)?, 4)
    } else if theirs.has(Threats::FOUR_THREE) && !position.rule().has_fouls(!us) {
        (four_three_defences(position, !us)?, 6)
    } else {
        return None;
    };
    Some(Danger { replies: defences | position.cells_making(us, Threats::FOUR), plies })
}

/// The moves that stop every five that the opponent threatens. Only caro has more than one.
pub(crate) fn blocks(position: &Position) -> CellSet {
    let attacker = !position.to_move();
    let fives = position.cells_making(attacker, Threats::FIVE);
    if position.rule().has_caps() {
        let spoil = |five| spoilers(position, five, attacker, Threats::FIVE, Shape::Five);
        return common(fives.into_iter().map(spoil)).unwrap_or_default();
    }
    if fives.into_iter().nth(1).is_some() { CellSet::EMPTY } else { fives }
}

fn open_four_defences(position: &Position, attacker: Color) -> Option<CellSet> {
    let points = position.cells_making(attacker, Threats::OPEN_FOUR).into_iter();
    // A distant stone can turn a suspect point into a foul, so it narrows nothing down.
    let certain = points.filter(|&cell| !position.threats_at(cell, attacker).has(Threats::SUSPECT));
    common(certain.map(|cell| spoilers(position, cell, attacker, Threats::OPEN_FOUR, Shape::Four)))
}

/// A four-three is met by spoiling it, or by arranging that the forced block makes a four.
fn four_three_defences(position: &Position, attacker: Color) -> Option<CellSet> {
    common(position.cells_making(attacker, Threats::FOUR_THREE).into_iter().filter_map(|cell| {
        let block = harmless_block(position, cell, attacker)?;
        let mut defences =
            spoilers(position, cell, attacker, Threats::FOUR_THREE, Shape::OpenThree);
        for direction in 0..4 {
            if position.cross(block, !attacker).shape(direction) < Shape::Three {
                continue;
            }
            let lane = position.lane(block, direction);
            let arms = |&gap: &i32| {
                position.shape_in(lane.toggled(gap, !attacker), 0, !attacker) >= Shape::Four
            };
            lane.gaps(4).filter(arms).for_each(|gap| defences.insert(lane.cell(gap)));
        }
        Some(defences)
    }))
}

/// The only block of the plain four that `attacker` would make on `cell`, unless it is a four too.
fn harmless_block(position: &Position, cell: Cell, attacker: Color) -> Option<Cell> {
    if position.rule().has_caps() {
        return None;
    }
    let shapes = position.cross(cell, attacker).shapes();
    let direction = shapes.iter().position(|&shape| shape == Shape::Four)?;
    let lane = position.lane(cell, direction).toggled(0, attacker);
    let gap = lane.gaps(4).find(|&gap| position.shape_in(lane, gap, attacker) == Shape::Five)?;
    let block = lane.cell(gap);
    // A foul counts as a counter: a stone elsewhere could make it a legal four.
    let counters =
        position.cross(block, !attacker).shapes().iter().any(|&shape| shape >= Shape::Four);
    (!counters).then_some(block)
}

/// The cells where an enemy stone stops `attacker` from making `threat` on `cell`. The threat
/// rests on its lines of shape `weakest` or better.
fn spoilers(
    position: &Position,
    cell: Cell,
    attacker: Color,
    threat: Threats,
    weakest: Shape,
) -> CellSet {
    let cross = position.cross(cell, attacker);
    let mut spoilers = CellSet::from_iter([cell]);
    for direction in (0..4).filter(|&direction| cross.shape(direction) >= weakest) {
        let lane = position.lane(cell, direction);
        for gap in lane.gaps(position.reach()) {
            let left = position.shape_in(lane.toggled(gap, !attacker), 0, attacker);
            if !position.threats_of(cross.with(direction, left), attacker).has(threat) {
                spoilers.insert(lane.cell(gap));
            }
        }
    }
    spoilers
}

fn common(sets: impl Iterator<Item = CellSet>) -> Option<CellSet> {
    sets.reduce(|all, set| all & set)
}
