//! What the book holds on one position, and its bytes.

use anyhow::{Context, Result};
use zerocopy::little_endian::{I16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::notes::JoinedNotes;
use crate::engine::{Claim, Known, Notes};
use crate::search::Score;

/// Stands for a score that is not known.
const NO_SCORE: i16 = i16::MIN;
const CLAIMS: [Option<Claim>; 4] = [None, Some(Claim::Win), Some(Claim::Draw), Some(Claim::Loss)];
const PROVED: u8 = 1;
const EXHAUSTED: u8 = 2;

/// Everything is as the side to move sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) known: Known,
    /// The most that a move without a score in the book is thought to be worth. None if there is
    /// no such move.
    pub(super) rest: Option<Score>,
    /// Every line from here has reached its end, with no win to prove.
    pub(super) is_exhausted: bool,
    /// The nodes that the solver had in its last try.
    pub(super) solver_nodes: u64,
}

/// The label and the comment follow.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Head {
    flags: u8,
    claim: u8,
    score: I16,
    rest: I16,
    claimed_score: I16,
    nodes: U64,
    solver_nodes: U64,
    label_length: U32,
}

impl Entry {
    pub(super) fn has_score(&self) -> bool {
        self.known.score.is_some()
    }

    /// Whether more work could change it.
    pub(super) fn is_open(&self) -> bool {
        !self.known.is_proved && !self.is_exhausted
    }

    /// Takes a search's word for the moves that the book lacks.
    pub(super) fn estimate_rest(&mut self, rest: Option<Score>) {
        self.rest = rest;
        // Minimax mends the score.
        self.known.score.get_or_insert(rest.unwrap_or(Score::Estimate(0)));
    }

    pub(super) fn prove(&mut self, score: Score) {
        if !self.known.is_proved {
            (self.known.score, self.known.is_proved, self.is_exhausted) =
                (Some(score), true, false);
        }
    }

    pub(super) fn annotate(&mut self, other: &Notes) {
        if *other != Notes::default() {
            let mut joined = JoinedNotes::new(&self.known.notes);
            joined.add(other);
            self.known.notes = joined.finish();
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Known { score, is_proved, nodes, notes } = &self.known;
        let rank = |score: Option<Score>| score.map_or(NO_SCORE, |it| it.rank() as i16).into();
        let head = Head {
            flags: u8::from(*is_proved) * PROVED + u8::from(self.is_exhausted) * EXHAUSTED,
            claim: CLAIMS.iter().position(|&claim| claim == notes.claim).unwrap_or(0) as u8,
            score: rank(*score),
            rest: rank(self.rest),
            claimed_score: notes.claimed_score.unwrap_or(NO_SCORE).into(),
            nodes: (*nodes).into(),
            solver_nodes: self.solver_nodes.into(),
            label_length: (notes.label.len() as u32).into(),
        };
        [head.as_bytes(), notes.label.as_bytes(), notes.comment.as_bytes()].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Entry> {
        let given = |number: I16| Some(number.get()).filter(|&number| number != NO_SCORE);
        let score = |number| given(number).map(|rank| Score::from_rank(rank.into()));
        let read = || {
            let (head, text) = Head::read_from_prefix(bytes).ok()?;
            let text = str::from_utf8(text).ok()?;
            let (label, comment) = text.split_at_checked(head.label_length.get() as usize)?;
            let notes = Notes {
                claim: *CLAIMS.get(usize::from(head.claim))?,
                claimed_score: given(head.claimed_score),
                label: label.into(),
                comment: comment.into(),
            };
            let (is_proved, nodes) = (head.flags & PROVED != 0, head.nodes.get());
            Some(Entry {
                known: Known { score: score(head.score), is_proved, nodes, notes },
                rest: score(head.rest),
                is_exhausted: head.flags & EXHAUSTED != 0,
                solver_nodes: head.solver_nodes.get(),
            })
        };
        read().context("an entry is damaged")
    }
}
