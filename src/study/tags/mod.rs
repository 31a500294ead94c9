//! Tags: the facts about what a move does, for programs and in words.

mod vcf;

use serde::Serialize;

use crate::game::{DIRECTIONS, Foul, Game, Point};
use crate::pattern::{Made, Position, Shape, Threats};
use vcf::Finish;

/// protocol.md defines each. A move's tags come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tag {
    Five,
    OpenFour,
    DoubleFour,
    FourThree,
    Four,
    DoubleThree,
    Three,
    BlocksFour,
    BlocksThree,
    StartsVcf,
    ThreatensVcf,
    Trap,
    FoulOverline,
    FoulDoubleFour,
    FoulDoubleThree,
}

/// The tags of a stone on the empty `point`, for the side to move.
pub(crate) fn tags(game: &Game, point: Point) -> Vec<Tag> {
    let us = game.to_move();
    if let Some(foul) = game.rule().has_fouls(us).then(|| game.board().foul(point)).flatten() {
        return vec![Tag::of_foul(foul)];
    }
    let position = &mut Position::new(game);
    let made = Tag::of_made(Made::at(position, position.cell(point), us));
    if made == Some(Tag::Five) {
        return vec![Tag::Five];
    }
    let blocked = [(Shape::Five, Tag::BlocksFour), (Shape::OpenFour, Tag::BlocksThree)]
        .into_iter()
        .find_map(|(shape, tag)| blocks(position, point, shape).then_some(tag));
    let mut tags = Vec::from_iter(made.into_iter().chain(blocked));
    tags.extend(vcf_tags(position, point, made));
    tags
}

/// The tags as a phrase, such as "makes a four, blocks a three". None if there are none.
#[cfg(feature = "cli")]
pub(crate) fn in_words(tags: &[Tag]) -> Option<String> {
    (!tags.is_empty()).then(|| Vec::from_iter(tags.iter().map(|tag| tag.words())).join(", "))
}

/// Whether the move leaves the opponent no way to make `shape` on a line that had one.
fn blocks(position: &mut Position, point: Point, shape: Shape) -> bool {
    let (them, size) = (!position.to_move(), position.size());
    let can_make = |position: &Position, direction: usize| {
        let steps = -(size as i32)..size as i32;
        let line = steps.filter_map(|steps| point.step(DIRECTIONS[direction], steps, size));
        line.map(|point| position.cell(point)).any(|cell| {
            position.cross(cell, them).shape(direction) == shape && position.is_legal(cell, them)
        })
    };
    let before = [0, 1, 2, 3].map(|direction| can_make(position, direction));
    position.play(position.cell(point));
    let blocks = (0..4).any(|direction| before[direction] && !can_make(position, direction));
    position.undo();
    blocks
}

fn vcf_tags(position: &mut Position, point: Point, made: Option<Tag>) -> Vec<Tag> {
    let us = position.to_move();
    let (is_four, tag) = match made {
        _ if position.threats(us).has(Threats::FIVE) => return Vec::new(),
        None => (false, Some(Tag::ThreatensVcf)),
        Some(Tag::Four | Tag::FourThree) => (true, Some(Tag::StartsVcf)),
        // That a three threatens to win by fours goes without saying.
        Some(Tag::Three | Tag::DoubleThree) => (false, None),
        Some(_) => return Vec::new(),
    };
    let trap = position.rule().has_fouls(!us).then_some(Tag::Trap);
    position.play(position.cell(point));
    let mut holds = |finish| match is_four {
        true => vcf::beats_every_block(position, finish),
        false => vcf::follows_a_pass(position, finish),
    };
    let (wins, traps) = (tag.filter(|_| holds(Finish::Any)), trap.filter(|_| holds(Finish::Foul)));
    position.undo();
    wins.into_iter().chain(traps).collect()
}

impl Tag {
    fn of_foul(foul: Foul) -> Tag {
        match foul {
            Foul::Overline => Tag::FoulOverline,
            Foul::DoubleFour => Tag::FoulDoubleFour,
            Foul::DoubleThree => Tag::FoulDoubleThree,
        }
    }

    fn of_made(made: Made) -> Option<Tag> {
        Some(match made {
            Made { five: true, .. } => Tag::Five,
            Made { open_fours: 1.., .. } => Tag::OpenFour,
            Made { fours: 2.., .. } => Tag::DoubleFour,
            Made { fours: 1, threes: 1.., .. } => Tag::FourThree,
            Made { fours: 1, .. } => Tag::Four,
            Made { threes: 2.., .. } => Tag::DoubleThree,
            Made { threes: 1, .. } => Tag::Three,
            _ => return None,
        })
    }

    #[cfg(feature = "cli")]
    fn words(self) -> &'static str {
        match self {
            Tag::Five => "makes five",
            Tag::OpenFour => "makes an open four",
            Tag::DoubleFour => "makes a double four",
            Tag::FourThree => "makes a four-three",
            Tag::Four => "makes a four",
            Tag::DoubleThree => "makes a double three",
            Tag::Three => "makes a three",
            Tag::BlocksFour => "blocks a four",
            Tag::BlocksThree => "blocks a three",
            Tag::StartsVcf => "starts a win by fours",
            Tag::ThreatensVcf => "threatens a win by fours",
            Tag::Trap => "sets a trap on a forbidden point",
            Tag::FoulOverline => "is a foul: an overline",
            Tag::FoulDoubleFour => "is a foul: a double four",
            Tag::FoulDoubleThree => "is a foul: a double three",
        }
    }
}

#[cfg(test)]
mod tests;
