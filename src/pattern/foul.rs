//! Renju's fouls from the shape table: the fast twin of `Board::foul`.

use super::lines::Lines;
use super::{Cell, Lane, Shape, ShapeTable};
use crate::game::Color::Black;
use crate::game::FoulMemo;

/// Whether a black stone on the empty `cell` is forbidden. `lines` is scratch, and is restored.
pub(super) fn is_foul(lines: &mut Lines, table: &ShapeTable, cell: Cell) -> bool {
    let shapes = shapes_at(lines, table, cell);
    !shapes.contains(&Shape::Five)
        && is_foul_with(lines, table, cell, shapes, &mut FoulMemo::default())
}

/// As [`is_foul`], for a stone that makes these `shapes`, none of which is a five.
fn is_foul_with(
    lines: &mut Lines,
    table: &ShapeTable,
    cell: Cell,
    shapes: [Shape; 4],
    memo: &mut FoulMemo,
) -> bool {
    if shapes.contains(&Shape::Foul) || shapes.iter().filter(|shape| shape.is_four()).count() >= 2 {
        return true;
    }
    let (mut threes, mut count) = ([0; 4], 0);
    for direction in (0..4).filter(|&direction| shapes[direction].is_open_three()) {
        threes[count] = direction;
        count += 1;
    }
    if count < 2 {
        return false;
    }
    lines.toggle(cell, Black);
    let point = lines.geometry.points[cell.index()];
    let foul = memo.is_double_three(point, &threes[..count], |memo, &direction| {
        is_real_three(lines, table, lines.lane(cell, direction), memo)
    });
    lines.toggle(cell, Black);
    foul
}

/// Whether a legal move could make a straight four of the three on `lane`.
pub(super) fn is_real_three(
    lines: &mut Lines,
    table: &ShapeTable,
    lane: Lane,
    memo: &mut FoulMemo,
) -> bool {
    lane.gaps(3).any(|gap| {
        if table.shape(lane.toggled(gap, Black).window(0), Black) != Shape::OpenFour {
            return false;
        }
        let next = lane.cell(gap);
        memo.read_lines(lines.geometry.points[next.index()]);
        let shapes = shapes_at(lines, table, next);
        !shapes.contains(&Shape::Five) && !is_foul_with(lines, table, next, shapes, memo)
    })
}

fn shapes_at(lines: &Lines, table: &ShapeTable, cell: Cell) -> [Shape; 4] {
    std::array::from_fn(|direction| table.shape(lines.lane(cell, direction).window(0), Black))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::game::Color::Black;
    use crate::game::samples::{for_all, nested_three_games};
    use crate::pattern::Position;

    #[test]
    fn it_agrees_with_the_literal_rules_on_nested_threes() {
        for_all(300, nested_three_games(), |game| {
            let position = Position::new(&game);
            let fouls =
                position.empty_cells().into_iter().filter(|&cell| !position.is_legal(cell, Black));
            prop_assert_eq!(
                Vec::from_iter(fouls.map(|cell| position.point(cell))),
                game.forbidden_points()
            );
            Ok(())
        });
    }
}
