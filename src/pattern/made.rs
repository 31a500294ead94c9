//! What a stone makes, as a player would name it.

use super::{Cell, Position, Shape, Slot, Threats};
use crate::game::Color;

/// How many of each row one stone makes. A five hides the rest, and a foul makes none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Made {
    pub(crate) five: bool,
    pub(crate) open_fours: u8,
    /// Those that are not open. One line can hold two.
    pub(crate) fours: u8,
    /// Open threes, less renju's false ones.
    pub(crate) threes: u8,
}

impl Made {
    pub(crate) fn at(position: &Position, cell: Cell, color: Color) -> Made {
        let five = position.threats_at(cell, color).has(Threats::FIVE);
        let mut made = Made { five, ..Made::default() };
        if five || !position.is_legal(cell, color) {
            return made;
        }
        for (direction, shape) in position.cross(cell, color).shapes().into_iter().enumerate() {
            match shape {
                Shape::OpenFour if run(position, cell, direction, color) == 4 => {
                    made.open_fours += 1;
                }
                Shape::OpenFour => made.fours += 2,
                Shape::Four => made.fours += 1,
                _ if shape.is_open_three() => {
                    let is_real = !position.rule().has_fouls(color)
                        || position.is_real_three(cell, direction);
                    made.threes += u8::from(is_real);
                }
                _ => {}
            }
        }
        made
    }
}

/// The length of the unbroken row that a stone on `cell` would stand in, which is less than five.
fn run(position: &Position, cell: Cell, direction: usize, color: Color) -> usize {
    let lane = position.lane(cell, direction);
    let is_ours = |offset| Slot::of(lane.slots_from(offset) as usize, 0) == Slot::Stone(color);
    let side = |sign: i32| (1..4).take_while(|steps| is_ours(sign * steps)).count();
    side(-1) + 1 + side(1)
}
