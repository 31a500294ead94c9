//! A finished game, as results files store it.

use std::fmt;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{Side, Terms};
use crate::game::{Color, Game};
use crate::record::{Format, GameResult, Record, pos};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    /// Counted from 1. Games 1 and 2 are the first pair, and A has Black in the odd ones.
    #[serde(rename = "game")]
    pub(crate) number: u32,
    /// In a tournament, the numbers of the engines that were A and B.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) players: Option<[usize; 2]>,
    /// Who had Black at the end, after any swap.
    pub(crate) black: Side,
    /// None in a draw. A file must say so: a missing field is no draw.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) winner: Option<Side>,
    /// What the loser did, if it forfeited.
    pub(crate) forfeit: Option<Offence>,
    pub(crate) reason: String,
    /// Every stone, the opening's too, as a pos string.
    pub(crate) moves: String,
    /// The furthest that A and B went over the limit with a move.
    pub(crate) overrun_ms: [u64; 2],
}

impl PlayedGame {
    pub(crate) fn to_sgf(&self, terms: &Terms) -> anyhow::Result<String> {
        let replay = |moves: Vec<_>| Ok(Game::from_moves(terms.size, terms.rule, &moves)?);
        let game = pos::parse(&self.moves).and_then(replay);
        let game = game.with_context(|| format!("game {}", self.number))?;
        let color = |side| if side == self.black { Color::Black } else { Color::White };
        let mut record = Record::new(game);
        for side in [self.black, !self.black] {
            let engine = terms.engine(self.number, side);
            let name = format!("{}: {}", terms.label(engine), terms.engines[engine]);
            record.set_player(color(side), &name);
        }
        record.set_result(Some(self.winner.map(color).map_or(GameResult::Draw, GameResult::Win)));
        record.add_comment(None, &format!("Game {}: {}", self.number, self.reason))?;
        Ok(record.to_text(Format::Sgf)?)
    }
}

/// A way to forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Offence {
    Crash,
    Timeout,
    Flood,
    Illegal,
    Error,
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Offence::Crash => "crashed",
            Offence::Timeout => "ran out of time",
            Offence::Flood => "flooded its output",
            Offence::Illegal => "played an illegal move",
            Offence::Error => "answered with an error",
        })
    }
}

/// The pair, from 0, that holds the game with this number.
pub(super) fn pair_of(number: u32) -> u32 {
    number.saturating_sub(1) / 2
}
