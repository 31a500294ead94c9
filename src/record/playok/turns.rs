//! From the turns of playok's two seats to the moves of Black and White.
//!
//! The seats take turns strictly. In the opening one of them places stones of both colours, and
//! one chooses a colour. So `--` is a pass only from the seat whose colour is to move.

use anyhow::{Context, Result, ensure};

use crate::game::{Color, Names, Point, Rule};
use crate::record::draft::Draft;
use crate::record::pos::Move;

#[derive(Clone, Copy)]
pub(super) enum Turn {
    Stone(Point),
    Skip,
    Choice(Color),
}

/// What the tags say of the opening rule.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Untagged,
    /// Tags without a game type, as renju games have.
    Untyped,
    Gomoku,
    Swap2,
}

/// Adds the moves and the rule to `draft`. Returns the colour that the first seat ends with.
pub(super) fn replay(
    turns: &[(usize, Turn)],
    kind: Kind,
    names: Names,
    draft: &mut Draft,
) -> Result<Color> {
    let shape: String = turns.iter().take(8).map(|(_, turn)| turn.letter()).collect();
    let choice = turns.iter().position(|(_, turn)| matches!(turn, Turn::Choice(_)));
    let ends_before_choice = match kind {
        Kind::Untyped => ["s-s-", "s-s-s"].contains(&shape.as_str()),
        Kind::Swap2 => shape == "sssss-",
        Kind::Untagged | Kind::Gomoku => false,
    };
    let is_renju = matches!(kind, Kind::Untagged | Kind::Untyped)
        && (shape.starts_with("s-s-sc") || ends_before_choice);
    let opening = if ends_before_choice { turns.len() } else { choice.map_or(0, |at| at + 1) };
    draft.rule = Some(if is_renju { Rule::Renju } else { Rule::Standard });

    let (first_seat, to_move) = (Color::Black, Color::Black);
    let mut table = Table { is_renju, first_seat, to_move, stones: 0, offers: Vec::new() };
    for (index, &(line, turn)) in turns.iter().enumerate() {
        let step = table.take(turn, index % 2 == 0, index < opening);
        if let Some(step) = step.with_context(|| format!("line {line}"))? {
            table.to_move = !table.to_move;
            draft.play(line, step.map(|point| names.place(point)))?;
        }
    }
    Ok(table.first_seat)
}

impl Turn {
    fn letter(self) -> char {
        match self {
            Turn::Stone(_) => 's',
            Turn::Skip => '-',
            Turn::Choice(_) => 'c',
        }
    }
}

struct Table {
    is_renju: bool,
    first_seat: Color,
    to_move: Color,
    stones: usize,
    /// The fifth moves that Black has offered, of which White keeps one.
    offers: Vec<Point>,
}

impl Table {
    /// The move that a turn makes, if any.
    fn take(&mut self, turn: Turn, is_first_seat: bool, in_opening: bool) -> Result<Option<Move>> {
        let seat = if is_first_seat { self.first_seat } else { !self.first_seat };
        let in_offers = self.is_renju && self.stones == 4;
        match turn {
            Turn::Choice(color) => {
                let in_time = in_opening && matches!(self.stones, 3 | 5);
                ensure!(in_time, "a colour is chosen once, after three stones or five");
                self.first_seat = if is_first_seat { color } else { !color };
                Ok(None)
            }
            Turn::Skip => Ok((!in_opening && !in_offers && seat == self.to_move).then_some(None)),
            Turn::Stone(point) if in_offers && seat == Color::Black => {
                self.offers.push(point);
                Ok(None)
            }
            Turn::Stone(point) => {
                if in_offers {
                    ensure!(self.offers.contains(&point), "{point} is not an offered fifth move");
                } else {
                    let in_turn = in_opening || seat == self.to_move;
                    ensure!(in_turn, "{seat} plays {point} out of turn; is a -- missing?");
                }
                self.stones += 1;
                Ok(Some(Some(point)))
            }
        }
    }
}
