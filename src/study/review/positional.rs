//! What the board shows against a move that loses nothing by force.

use super::reason::Cause;
use crate::game::{Game, Point};
use crate::pattern::{Made, Position, Shape};
use crate::study::tags::{Tag, tags};

/// A stone with fewer points than this between it and an edge is short of room for its rows.
const ROOM: usize = 3;
/// A stone further than this from every other takes no part in the fight.
const NEAR: u8 = 2;

/// The plainest way in which the `played` move falls short of the `best`, or helps the `reply`.
pub(super) fn cause(
    [before, after]: [&Game; 2],
    played: Point,
    best: Point,
    reply: Point,
) -> (Cause, Point) {
    let [ours, better, theirs] =
        [(before, played), (before, best), (after, reply)].map(|(game, it)| Traits::of(game, it));
    let facts = [
        (ours.blocks && better.blocks, Cause::WrongBlock, played),
        (ours.is_four && !better.is_four, Cause::WastesFour, played),
        (theirs.attacks, Cause::AllowsAttack, reply),
        (ours.is_three && theirs.blocks, Cause::WastesThree, reply),
        (better.attacks && !ours.attacks, Cause::MissesAttack, best),
        (ours.room < ROOM && better.room >= ROOM, Cause::NearEdge, played),
        (ours.is_far && !better.is_far, Cause::FarAway, played),
        (better.twos >= 2 && ours.twos < 2, Cause::MissesDoubleTwo, best),
        (theirs.twos >= 2, Cause::AllowsDoubleTwo, reply),
        (better.blocks_two && !ours.blocks_two, Cause::MissesBlock, best),
        (better.twos > 0 && ours.twos == 0, Cause::MissesTwo, best),
    ];
    let fact = facts.into_iter().find(|&(holds, ..)| holds);
    fact.map_or((Cause::AllowsReply, reply), |(_, cause, point)| (cause, point))
}

/// What a move does, and where it stands.
struct Traits {
    is_four: bool,
    is_three: bool,
    attacks: bool,
    /// It blocks a three or a four.
    blocks: bool,
    blocks_two: bool,
    /// The open twos that it makes.
    twos: usize,
    room: usize,
    is_far: bool,
}

impl Traits {
    fn of(game: &Game, point: Point) -> Traits {
        let (position, us, tags) = (Position::new(game), game.to_move(), tags(game, point));
        let (cell, last) = (position.cell(point), game.size() - 1);
        let Made { fours, threes, .. } = Made::at(&position, cell, us);
        let is_two = |shape: &&Shape| (Shape::OpenTwo..=Shape::FreeTwo).contains(shape);
        let [x, y] = [point.x(), point.y()].map(usize::from);
        Traits {
            is_four: fours > 0,
            is_three: threes > 0,
            attacks: fours + threes > 0 || tags.contains(&Tag::ThreatensVcf),
            blocks: tags.contains(&Tag::BlocksThree) || tags.contains(&Tag::BlocksFour),
            blocks_two: Made::at(&position, cell, !us).threes > 0,
            twos: position.cross(cell, us).shapes().iter().filter(is_two).count(),
            room: x.min(y).min(last - x.max(y)),
            is_far: game.moves().all(|stone| stone.distance(point) > NEAR),
        }
    }
}
