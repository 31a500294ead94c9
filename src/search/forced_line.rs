//! The line of a forced result: the longest defence against the wins that the search has found.
//!
//! A stored win is only a bound, since parts of it may have been bettered later. So the defences
//! are played out, and the line's length is then the result's distance.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::node::Query;
use super::value::{INFINITY, MAX_EVAL, MAX_PLY, PLY, is_loss, is_win, loss_on, win_on};
use super::vcf::Vcf;
use super::worker::Worker;
use crate::eval::Evaluator;
use crate::pattern::tactics::{Win, blocks, danger, quick_win};
use crate::pattern::{Cell, CellSet, Threats};

/// The most defences that are weighed for one line, which keeps it to a few milliseconds.
const MOST_DEFENCES: usize = 5000;

/// Moves that end the game, the last one first.
#[derive(Clone, Default)]
pub(super) struct Ending {
    pub(super) moves: Vec<Cell>,
    /// Whether the table had lost something, so that another defence may last longer.
    pub(super) is_doubtful: bool,
}

impl Ending {
    fn plies(&self) -> i32 {
        self.moves.len() as i32
    }

    fn behind(mut self, cell: Cell) -> Ending {
        self.moves.push(cell);
        self
    }
}

#[derive(Default)]
struct Walk {
    /// A search for a lost win stops when this thread has spent this many nodes in all.
    budget: u64,
    defences: usize,
    /// The attacks that were quicker than their bounds, and so may be met again by another order.
    bettered: HashMap<u64, Ending>,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The game from `first`, whose `value` is forced. If it is doubtful, it may stop short.
    pub(super) fn forced_line(&mut self, first: Cell, value: i32, budget: u64) -> Ending {
        let (mut walk, plies) = (Walk { budget, ..Walk::default() }, win_on(0) - value.abs());
        if is_win(value) {
            self.attack(Win { first, plies }, &mut walk)
        } else {
            self.defend_with(first, None, &mut walk)
        }
    }

    fn attack(&mut self, Win { first, plies }: Win, walk: &mut Walk) -> Ending {
        if self.position.threats_at(first, self.position.to_move()).has(Threats::FIVE) {
            return Ending::default().behind(first);
        }
        if let Some(known) = walk.bettered.get(&self.position.key()) {
            return known.clone();
        }
        let ending = self.peek(first, |worker| worker.defend(plies - 1, walk)).behind(first);
        if ending.plies() < plies {
            walk.bettered.insert(self.position.key(), ending.clone());
        }
        ending
    }

    /// The longest defence in a position that is lost within `plies`.
    fn defend(&mut self, plies: i32, walk: &mut Walk) -> Ending {
        let mut defences = Vec::new();
        for cell in self.defences() {
            walk.defences += 1;
            let win = self.peek(cell, Self::known_win);
            defences.push((cell, win, win.map_or(plies, |win| plies.min(1 + win.plies))));
        }
        defences.sort_by_key(|&(_, win, most)| (Reverse(most), win.is_none()));
        let (mut longest, mut is_doubtful) = (Ending::default(), false);
        for (cell, win, most) in defences {
            let is_tired = walk.defences > MOST_DEFENCES && longest.plies() > 0;
            if longest.plies() >= most || is_tired {
                is_doubtful |= longest.plies() < most;
                break;
            }
            let ending = self.defend_with(cell, win, walk);
            is_doubtful |= ending.is_doubtful;
            if ending.plies() > longest.plies() {
                longest = ending;
            }
        }
        // No defence can outlast the bound.
        Ending {
            is_doubtful: if longest.plies() >= plies { longest.is_doubtful } else { is_doubtful },
            ..longest
        }
    }

    fn defend_with(&mut self, cell: Cell, win: Option<Win>, walk: &mut Walk) -> Ending {
        if !self.position.is_legal(cell, self.position.to_move()) {
            return Ending::default().behind(cell);
        }
        let rest = self.peek(cell, |worker| {
            let win = win.or_else(|| worker.find_win(walk.budget))?;
            Some(worker.attack(win, walk))
        });
        rest.unwrap_or(Ending { moves: Vec::new(), is_doubtful: true }).behind(cell)
    }

    /// The moves that the search has refuted, and then one that looks like resistance.
    fn defences(&self) -> Vec<Cell> {
        let (position, us) = (&self.position, self.position.to_move());
        let is_legal = |&cell: &Cell| position.is_legal(cell, us);
        let tried = danger(position).map_or(position.candidates(), |danger| danger.replies);
        let denials = |threats| position.cells_making(!us, threats);
        let (grave, empty) = (Threats::OPEN_FOUR | Threats::FOUR_THREE, position.empty_cells());
        let resorts = [denials(Threats::FIVE), denials(grave), denials(Threats::ANY), empty];
        let last_resort = resorts.into_iter().flat_map(|cells| cells - tried).find(is_legal);
        let mut cells = Vec::from_iter(tried.into_iter().filter(is_legal));
        cells.extend(last_resort.filter(|_| cells.is_empty() || tried != position.candidates()));
        // With no legal move, the game ends in a foul.
        cells.extend(empty.first().filter(|_| cells.is_empty()));
        cells
    }

    /// A win for the side to move that takes no search.
    fn known_win(&mut self) -> Option<Win> {
        quick_win(&self.position).or_else(|| {
            if let Some(blocks) = self.legal_blocks() {
                let win =
                    |first| Some(Win { first, plies: 1 + self.peek(first, Self::known_loss)? });
                return blocks.into_iter().filter_map(win).min_by_key(|win| win.plies);
            }
            let stored = self.table.probe(self.position.key()).filter(|entry| entry.is_proof());
            let Some(entry) = stored else {
                return Vcf::find(&mut self.position, &mut 0, self.tunables.vcf_budget);
            };
            let is_sound =
                |&cell: &Cell| is_win(entry.value) && self.position.candidates().contains(cell);
            Some(Win { first: entry.best.filter(is_sound)?, plies: win_on(0) - entry.value })
        })
    }

    /// The plies to a loss for the side to move that takes no search.
    fn known_loss(&mut self) -> Option<i32> {
        if quick_win(&self.position).is_some() {
            return None;
        }
        if let Some(blocks) = self.legal_blocks() {
            return blocks.into_iter().try_fold(2, |longest, block| {
                Some(longest.max(1 + self.peek(block, Self::known_win)?.plies))
            });
        }
        let entry = self.table.probe(self.position.key())?;
        (entry.is_proof() && is_loss(entry.value)).then_some(entry.value - loss_on(0))
    }

    /// None unless the side to move faces a four.
    fn legal_blocks(&self) -> Option<CellSet> {
        let (position, us) = (&self.position, self.position.to_move());
        let legal = || blocks(position).into_iter().filter(|&cell| position.is_legal(cell, us));
        position.threats(!us).has(Threats::FIVE).then(|| legal().collect())
    }

    /// Searches again for a win that the table has lost.
    fn find_win(&mut self, budget: u64) -> Option<Win> {
        for depth in 0..MAX_PLY as i32 {
            if let Some(win) = self.known_win() {
                return Some(win);
            }
            let (alpha, beta) = (MAX_EVAL, INFINITY);
            let query = Query { alpha, beta, depth: depth * PLY, is_cut_node: false };
            self.within(budget, |worker| worker.search(query)).ok()?;
        }
        None
    }

    /// Runs `look` with `cell` played, which counts as no node.
    fn peek<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(cell);
        let seen = look(self);
        self.position.undo();
        seen
    }
}
