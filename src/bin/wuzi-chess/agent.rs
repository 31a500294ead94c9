//! The rule-based agent.

use std::cmp::Reverse;

use cozy_chess::{Board, Piece};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::moves::LegalMove;

/// A move, if there is one, and the rule that chose it.
pub(crate) struct Reply<'a> {
    pub(crate) choice: Option<&'a LegalMove>,
    pub(crate) reason: &'static str,
}

pub(crate) struct Agent {
    random: Xoshiro256PlusPlus,
}

impl Agent {
    pub(crate) fn new(seed: Option<u64>) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random)) }
    }

    /// Chooses among `moves`, which may be empty only when the game is over.
    pub(crate) fn reply<'a>(&mut self, board: &Board, moves: &'a [LegalMove]) -> Reply<'a> {
        let checkers = board.checkers();
        let by_rule = |reason, applies: &dyn Fn(&LegalMove) -> bool| {
            let best = moves.iter().filter(|m| applies(m)).min_by_key(|m| preference(m))?;
            Some(Reply { choice: Some(best), reason })
        };
        if checkers.is_empty() {
            by_rule("take", &|m| gain(m) >= value(m.piece)).unwrap_or_else(|| {
                let choice = moves.choose(&mut self.random);
                Reply { choice, reason: if choice.is_some() { "random" } else { "stalemate" } }
            })
        } else {
            // Every legal move ends the check, so one that neither captures nor flees blocks.
            by_rule("capture", &|m| m.victim.is_some_and(|(_, square)| checkers.has(square)))
                .or_else(|| by_rule("block", &|m| m.piece != Piece::King))
                .or_else(|| by_rule("flee", &|m| m.piece == Piece::King))
                .unwrap_or(Reply { choice: None, reason: "checkmate" })
        }
    }
}

/// Lowest is best: the dearest victim, then the cheapest mover, then the dearest promotion.
fn preference(candidate: &LegalMove) -> impl Ord {
    (Reverse(gain(candidate)), value(candidate.piece), Reverse(candidate.raw.promotion.map(value)))
}

fn gain(candidate: &LegalMove) -> u8 {
    candidate.victim.map_or(0, |(piece, _)| value(piece))
}

fn value(piece: Piece) -> u8 {
    match piece {
        Piece::Pawn => 1,
        Piece::Knight | Piece::Bishop => 3,
        Piece::Rook => 5,
        Piece::Queen => 9,
        Piece::King => u8::MAX,
    }
}
