//! The proofs found so far, with equal parts shared. Any thread may add to them.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use zerocopy::FromZeros;

use crate::game::Point;
use crate::pattern::Cell;
use crate::proof::Node;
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

    /// The top 16 bits are left free.
    pub(super) fn pack(self) -> u64 {
        (self.attack.index() as u64) << 32 | u64::from(self.cover.0)
    }

    pub(super) fn unpack(word: u64) -> Win {
        Win { attack: Cell::new(usize::from((word >> 32) as u16)), cover: Cover(word as u32) }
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

/// Marks a head that has an answer for the replies that are not listed.
const HAS_OTHERWISE: u64 = 1 << 63;
/// Above a packed win stands a head's count of replies, or a reply's cell.
const TOP: u32 = 48;
const WORDS_FOR_EACH_RECENT: usize = 8;

pub(super) struct ProofStore {
    /// A cover is the index of its head, which its replies follow.
    words: Box<[AtomicU64]>,
    used: AtomicUsize,
    /// A recent cover for each hash. Missing an equal one only costs room.
    recent: Box<[AtomicU32]>,
}

impl ProofStore {
    pub(super) fn new(bytes: usize) -> Option<ProofStore> {
        let recent = (bytes / (WORDS_FOR_EACH_RECENT * 8 + 4)).min(1 << 28);
        Some(ProofStore {
            words: FromZeros::new_box_zeroed_with_elems(WORDS_FOR_EACH_RECENT * recent).ok()?,
            used: AtomicUsize::new(1),
            recent: FromZeros::new_box_zeroed_with_elems(recent).ok()?,
        })
    }

    /// No other thread may be searching.
    pub(super) fn clear(&self) {
        if self.used.swap(1, Relaxed) > 1 {
            self.recent.iter().for_each(|cover| cover.store(Cover::NONE.0, Relaxed));
        }
    }

    /// The cover with these answers, or none if there is no room for it.
    pub(super) fn add(&self, replies: &[(Cell, Win)], otherwise: Option<Win>) -> Option<Cover> {
        let head = otherwise.map_or(0, |win| HAS_OTHERWISE | win.pack());
        let listed = replies.iter().map(|(reply, win)| (reply.index() as u64) << TOP | win.pack());
        let words = [head | (replies.len() as u64) << TOP].into_iter().chain(listed);
        let hash = words.clone().fold(0, |hash, word| scatter(hash ^ word));
        let recent = &self.recent[hash as usize % self.recent.len()];
        let known = recent.load(Acquire);
        let mut pairs = words.clone().zip(&self.words[known as usize..]);
        if pairs.all(|(word, stored)| word == stored.load(Relaxed)) {
            return Some(Cover(known));
        }
        let length = 1 + replies.len();
        let claim = |used: usize| Some(used + length).filter(|&end| end <= self.words.len());
        let start = self.used.fetch_update(Relaxed, Relaxed, claim).ok()?;
        words.zip(&self.words[start..]).for_each(|(word, stored)| stored.store(word, Relaxed));
        recent.store(start as u32, Release);
        Some(Cover(start as u32))
    }

    pub(super) fn replies(&self, Cover(head): Cover) -> impl Iterator<Item = (Cell, Win)> {
        let words = &self.words[head as usize..];
        let count = (words[0].load(Relaxed) & !HAS_OTHERWISE) >> TOP;
        let listed = words[1..=count as usize].iter().map(|word| word.load(Relaxed));
        listed.map(|word| (Cell::new((word >> TOP) as usize), Win::unpack(word)))
    }

    pub(super) fn listed(&self, cover: Cover, reply: Cell) -> Option<Win> {
        self.replies(cover).find(|&(cell, _)| cell == reply).map(|(_, win)| win)
    }

    pub(super) fn otherwise(&self, Cover(head): Cover) -> Option<Win> {
        let head = self.words[head as usize].load(Relaxed);
        (head & HAS_OTHERWISE != 0).then(|| Win::unpack(head))
    }

    /// The nodes of the proof that starts with `attack`, if the winner is to move, and `cover`.
    pub(super) fn nodes(
        &self,
        attack: Option<Cell>,
        cover: Cover,
        point: impl Fn(Cell) -> Point,
    ) -> Vec<Node> {
        let answers = |cover| self.replies(cover).map(|(_, win)| win).chain(self.otherwise(cover));
        let mut pending: BTreeSet<Win> = answers(cover).collect();
        let mut order = Vec::new();
        while let Some(win) = pending.pop_last() {
            order.push(win);
            pending.extend(answers(win.cover));
        }
        let numbers: HashMap<Win, u32> = order.iter().copied().zip(1..).collect();
        let node = |attack: Option<Cell>, cover| Node {
            attack: attack.map(&point),
            replies: self.replies(cover).map(|(cell, win)| (point(cell), numbers[&win])).collect(),
            otherwise: self.otherwise(cover).map(|win| numbers[&win]),
        };
        let rest = order.iter().map(|win| node(Some(win.attack), win.cover));
        [node(attack, cover)].into_iter().chain(rest).collect()
    }
}
