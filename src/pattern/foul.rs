//! Renju's fouls from the shape table: the fast twin of `Board::foul`.

use super::lines::Lines;
use super::{Cell, Shape, ShapeTable};
use crate::game::Color::Black;

/// Whether a black stone on the empty `cell` is forbidden. `lines` is scratch, and is restored.
pub(super) fn is_foul(lines: &mut Lines, table: &ShapeTable, cell: Cell) -> bool {
    let shapes = shapes_at(lines, table, cell);
    if shapes.contains(&Shape::Five) {
        return false;
    }
    if shapes.contains(&Shape::Foul) || shapes.iter().filter(|shape| shape.is_four()).count() >= 2 {
        return true;
    }
    let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
    if threes.clone().count() < 2 {
        return false;
    }
    lines.toggle(cell, Black);
    let real =
        threes.filter(|&direction| is_real_three(lines, table, cell, direction)).take(2).count();
    lines.toggle(cell, Black);
    real == 2
}

fn is_real_three(lines: &mut Lines, table: &ShapeTable, stone: Cell, direction: usize) -> bool {
    let lane = lines.lane(stone, direction);
    lane.gaps(3).any(|gap| {
        let next = lane.cell(gap);
        table.shape(lane.toggled(gap, Black).window(0), Black) == Shape::OpenFour
            && !shapes_at(lines, table, next).contains(&Shape::Five)
            && !is_foul(lines, table, next)
    })
}

fn shapes_at(lines: &Lines, table: &ShapeTable, cell: Cell) -> [Shape; 4] {
    std::array::from_fn(|direction| table.shape(lines.lane(cell, direction).window(0), Black))
}
