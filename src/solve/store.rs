//! The proofs found so far, with equal parts shared.

use std::collections::{BTreeSet, HashMap, TryReserveError};

use super::proof::Node;
use crate::game::Point;
use crate::pattern::Cell;
use crate::random::scatter;

/// A winning move, and the answers to every reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Win {
    pub(super) cover: Cover,
    pub(super) attack: Cell,
}

impl Win {
    pub(super) fn five(attack: Cell) -> Win {
        Win { attack, cover: Cover::NONE }
    }
}

/// With the defender to move, a cover is the whole proof, and the move means nothing.
impl From<Cover> for Win {
    fn from(cover: Cover) -> Win {
        Win { attack: Cell::default(), cover }
    }
}

/// A proven AND node: the number of a set of answers, one for each reply. The sets that it leads
/// to have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cover(u32);

impl Cover {
    /// No answers, as after a five.
    pub(super) const NONE: Cover = Cover(0);
}

#[derive(Clone, Copy)]
struct Entry {
    /// Where its replies end, and those of the next entry begin.
    end: u32,
    otherwise: Option<Win>,
}

pub(super) struct ProofStore {
    entries: Vec<Entry>,
    replies: Vec<(Cell, Win)>,
    /// A recent cover for each hash. Missing an equal one only costs room.
    recent: Vec<Cover>,
}

impl ProofStore {
    pub(super) fn new(bytes: usize) -> Result<ProofStore, TryReserveError> {
        let per_cover = size_of::<Entry>() + 3 * size_of::<(Cell, Win)>() + size_of::<Cover>();
        let covers = (bytes / per_cover).min(1 << 28);
        let mut store = ProofStore { entries: Vec::new(), replies: Vec::new(), recent: Vec::new() };
        store.entries.try_reserve_exact(covers)?;
        store.replies.try_reserve_exact(3 * covers)?;
        store.recent.try_reserve_exact(covers)?;
        store.recent.resize(covers, Cover::NONE);
        store.clear();
        Ok(store)
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.entries.push(Entry { end: 0, otherwise: None });
        self.replies.clear();
    }

    /// The cover with these answers, or none if there is no room for it.
    pub(super) fn add(&mut self, replies: &[(Cell, Win)], otherwise: Option<Win>) -> Option<Cover> {
        let mix = |hash: u64, &(reply, win): &(Cell, Win)| {
            scatter(
                hash ^ u64::from(win.cover.0) << 32
                    ^ (win.attack.index() << 16 ^ reply.index()) as u64,
            )
        };
        let start = otherwise.map_or(0, |win| mix(1, &(win.attack, win)));
        let slot = replies.iter().fold(start, mix) as usize % self.recent.len();
        let known = self.recent[slot];
        let exists = (known.0 as usize) < self.entries.len();
        if exists && self.otherwise(known) == otherwise && self.replies(known) == replies {
            return Some(known);
        }
        let end = self.replies.len() + replies.len();
        if self.entries.len() == self.entries.capacity() || end > self.replies.capacity() {
            return None;
        }
        self.recent[slot] = Cover(self.entries.len() as u32);
        self.replies.extend(replies);
        self.entries.push(Entry { end: end as u32, otherwise });
        Some(self.recent[slot])
    }

    pub(super) fn replies(&self, Cover(index): Cover) -> &[(Cell, Win)] {
        let end = |index: u32| self.entries[index as usize].end as usize;
        &self.replies[end(index.saturating_sub(1))..end(index)]
    }

    pub(super) fn listed(&self, cover: Cover, reply: Cell) -> Option<Win> {
        self.replies(cover).iter().find(|&&(cell, _)| cell == reply).map(|&(_, win)| win)
    }

    pub(super) fn otherwise(&self, Cover(index): Cover) -> Option<Win> {
        self.entries[index as usize].otherwise
    }

    /// The nodes of the proof that starts with `attack`, if the winner is to move, and `cover`.
    pub(super) fn nodes(
        &self,
        attack: Option<Cell>,
        cover: Cover,
        point: impl Fn(Cell) -> Point,
    ) -> Vec<Node> {
        let answers =
            |cover| self.replies(cover).iter().map(|&(_, win)| win).chain(self.otherwise(cover));
        let mut pending: BTreeSet<Win> = answers(cover).collect();
        let mut order = Vec::new();
        while let Some(win) = pending.pop_last() {
            order.push(win);
            pending.extend(answers(win.cover));
        }
        let numbers: HashMap<Win, u32> = order.iter().copied().zip(1..).collect();
        let node = |attack: Option<Cell>, cover| Node {
            attack: attack.map(&point),
            replies: self
                .replies(cover)
                .iter()
                .map(|(cell, win)| (point(*cell), numbers[win]))
                .collect(),
            otherwise: self.otherwise(cover).map(|win| numbers[&win]),
        };
        let rest = order.iter().map(|win| node(Some(win.attack), win.cover));
        [node(attack, cover)].into_iter().chain(rest).collect()
    }
}
