//! Why a move is a fault, for programs and in a player's words.

use serde::{Deserialize, Serialize};

use super::{Fault, positional};
use crate::game::{Game, Names, Point};
use crate::search::{Line, Score};
use crate::study::tags::{Tag, tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    FoulOverline,
    FoulDoubleFour,
    FoulDoubleThree,
    MissesFive,
    MissesVcf,
    MissesWin,
    AllowsFive,
    AllowsOpenFour,
    AllowsDoubleFour,
    AllowsFourThree,
    AllowsDoubleThree,
    AllowsVcf,
    AllowsTrap,
    AllowsWin,
    AllowsAttack,
    WrongBlock,
    WastesFour,
    WastesThree,
    MissesAttack,
    NearEdge,
    FarAway,
    MissesDoubleTwo,
    AllowsDoubleTwo,
    MissesBlock,
    MissesTwo,
    AllowsReply,
}

/// Each cause's words, in which `@` stands for the point.
const WORDS: [(Cause, &str); 26] = [
    (Cause::FoulOverline, "overline: a foul"),
    (Cause::FoulDoubleFour, "double four: a foul"),
    (Cause::FoulDoubleThree, "double three: a foul"),
    (Cause::MissesFive, "misses five"),
    (Cause::MissesVcf, "misses a win by fours"),
    (Cause::MissesWin, "misses a forced win"),
    (Cause::AllowsFive, "allows five at @"),
    (Cause::AllowsOpenFour, "allows an open four at @"),
    (Cause::AllowsDoubleFour, "allows a double four at @"),
    (Cause::AllowsFourThree, "allows a four-three at @"),
    (Cause::AllowsDoubleThree, "allows a double three at @"),
    (Cause::AllowsVcf, "allows a win by fours from @"),
    (Cause::AllowsTrap, "allows a trap on a forbidden point, from @"),
    (Cause::AllowsWin, "allows a forced win from @"),
    (Cause::AllowsAttack, "allows an attack from @"),
    (Cause::WrongBlock, "blocks at the wrong point"),
    (Cause::WastesFour, "wastes a four"),
    (Cause::WastesThree, "wastes a three, which is blocked at @"),
    (Cause::MissesAttack, "misses an attack from @"),
    (Cause::NearEdge, "is too near the edge"),
    (Cause::FarAway, "is too far from the other stones"),
    (Cause::MissesDoubleTwo, "misses two open twos at @"),
    (Cause::AllowsDoubleTwo, "allows two open twos at @"),
    (Cause::MissesBlock, "leaves an open two unblocked at @"),
    (Cause::MissesTwo, "misses an open two at @"),
    (Cause::AllowsReply, "leaves the opponent a strong point at @"),
];

/// A cause, and its point: the move itself, the move that was missed, or the reply that was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reason {
    pub(crate) cause: Cause,
    pub(crate) point: Point,
}

impl Reason {
    /// Why the first move of `played` is a `fault` in `game`, where `best` was to be had.
    pub(super) fn of(game: &Game, fault: Fault, played: &Line, best: Point) -> Option<Reason> {
        let point = played.moves[0];
        let (cause, point) = match tags(game, point)[..] {
            [Tag::FoulOverline] => (Cause::FoulOverline, point),
            [Tag::FoulDoubleFour] => (Cause::FoulDoubleFour, point),
            [Tag::FoulDoubleThree] => (Cause::FoulDoubleThree, point),
            _ if fault == Fault::MissedWin => (missed(&tags(game, best)), best),
            _ => {
                let (mut after, reply) = (game.clone(), *played.moves.get(1)?);
                after.play(point).ok()?;
                match allowed(&tags(&after, reply), matches!(played.score, Score::Loss(_))) {
                    Some(cause) => (cause, reply),
                    None => positional::cause([game, &after], point, best, reply),
                }
            }
        };
        Some(Reason { cause, point })
    }

    pub(crate) fn in_words(self, names: Names) -> String {
        let words = WORDS.iter().find(|&&(cause, _)| cause == self.cause);
        words.expect("every cause has words").1.replace('@', &names.of(self.point))
    }

    /// Whether `text` is word for word a reason.
    pub(super) fn is_worded(text: &str) -> bool {
        WORDS.iter().any(|&(_, words)| match words.strip_suffix('@') {
            Some(start) => text.strip_prefix(start).is_some_and(|it| it.parse::<Point>().is_ok()),
            None => text == words,
        })
    }
}

fn missed(best: &[Tag]) -> Cause {
    match best {
        [Tag::Five] => Cause::MissesFive,
        [Tag::OpenFour | Tag::DoubleFour, ..] => Cause::MissesVcf,
        _ if best.contains(&Tag::StartsVcf) => Cause::MissesVcf,
        _ => Cause::MissesWin,
    }
}

/// None unless the reply is decisive.
fn allowed(reply: &[Tag], wins: bool) -> Option<Cause> {
    Some(match reply {
        [Tag::Five] => Cause::AllowsFive,
        [Tag::OpenFour, ..] => Cause::AllowsOpenFour,
        [Tag::DoubleFour, ..] => Cause::AllowsDoubleFour,
        [Tag::FourThree, ..] => Cause::AllowsFourThree,
        [Tag::DoubleThree, ..] => Cause::AllowsDoubleThree,
        [.., Tag::Trap] => Cause::AllowsTrap,
        [.., Tag::StartsVcf] => Cause::AllowsVcf,
        _ => return wins.then_some(Cause::AllowsWin),
    })
}
