//! Why a move is a fault, for programs and in a player's words.

use serde::{Deserialize, Serialize};

use super::Fault;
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
    AllowsDefence,
    AllowsReply,
}

/// Each cause's words, in which `@` stands for the point.
const WORDS: [(Cause, &str); 17] = [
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
    (Cause::AllowsDefence, "is answered by the block at @"),
    (Cause::AllowsReply, "leaves the opponent a strong point at @"),
];

/// A cause, and its point: the foul, the move that was missed, or the reply that was allowed.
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
                (allowed(&tags(&after, reply), matches!(played.score, Score::Loss(_))), reply)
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

fn allowed(reply: &[Tag], wins: bool) -> Cause {
    match reply {
        [Tag::Five] => Cause::AllowsFive,
        [Tag::OpenFour, ..] => Cause::AllowsOpenFour,
        [Tag::DoubleFour, ..] => Cause::AllowsDoubleFour,
        [Tag::FourThree, ..] => Cause::AllowsFourThree,
        [Tag::DoubleThree, ..] => Cause::AllowsDoubleThree,
        [.., Tag::Trap] => Cause::AllowsTrap,
        [.., Tag::StartsVcf] => Cause::AllowsVcf,
        _ if wins => Cause::AllowsWin,
        [Tag::Four | Tag::Three, ..] | [.., Tag::ThreatensVcf] => Cause::AllowsAttack,
        [Tag::BlocksFour | Tag::BlocksThree] => Cause::AllowsDefence,
        _ => Cause::AllowsReply,
    }
}
