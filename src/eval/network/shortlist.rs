//! The deep policy's input: the cells that the quick policy ranks highest, and the links among them.

use super::MARGIN;
use super::layout::{self, THREAT_CELL_FEATURES};
use super::links::{AROUND, Link, LinkTable};
use crate::eval::{POLICY_SCALE, Policy};
use crate::pattern::tactics::plausible_moves;
use crate::pattern::{Cell, MAX_CELLS, Position};

/// The most cells on the list.
pub(crate) const SHORTLIST: usize = 32;
/// A move's standing is how far its logit is below the best, in quarters of a nat. The standings of
/// the cells that are no moves follow, in whole nats.
const MOVE_STANDINGS: i32 = 48;
pub(super) const STANDINGS: usize = MOVE_STANDINGS as usize + 16;
/// More than any logit, so that moves come before the other cells.
const MOVE_BONUS: i32 = 1 << 24;
/// The place of a cell that is not on the list.
const UNLISTED: u8 = u8::MAX;

/// Two listed cells that could share a five.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    ends: [u8; 2],
    pub(crate) class: u8,
}

impl Edge {
    /// Their places on the list.
    #[inline(always)]
    pub(crate) fn ends(self) -> [usize; 2] {
        self.ends.map(|end| usize::from(end) % SHORTLIST)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Shortlist {
    pub(crate) cells: Vec<Cell>,
    /// Each cell's [`layout::threat_cell_features`], and its standing.
    pub(crate) features: Vec<[usize; 7]>,
    pub(crate) edges: Vec<Edge>,
    /// Scratch.
    ranks: Vec<i32>,
}

impl Shortlist {
    /// Takes the quick policy of all candidates.
    #[inline(always)]
    pub(crate) fn fill(&mut self, position: &Position, policy: &Policy) {
        let (candidates, moves) = (position.candidates(), plausible_moves(position));
        let rank = |cell: Cell| policy[cell.index()] + i32::from(moves.contains(cell)) * MOVE_BONUS;
        self.cells.clear();
        self.ranks.clear();
        for cell in candidates {
            self.cells.push(cell);
            self.ranks.push(rank(cell));
        }
        let best = self.ranks.iter().max().map_or(0, |best| best - MOVE_BONUS);
        if let Some(surplus) = self.ranks.len().checked_sub(SHORTLIST + 1) {
            // Cells that tie for the last place all stay out, so that turning the board changes nothing.
            let floor = *self.ranks.select_nth_unstable(surplus).1;
            self.cells.retain(|&cell| rank(cell) > floor);
        }

        self.features.clear();
        for &cell in &self.cells {
            let (gap, nat) = (best - policy[cell.index()], POLICY_SCALE as i32);
            let standing = if moves.contains(cell) {
                (4 * gap / nat).min(MOVE_STANDINGS - 1)
            } else {
                MOVE_STANDINGS + (gap / nat + 4).clamp(0, 15)
            };
            let [a, b, c, d, e, f] = layout::threat_cell_features(position, cell);
            self.features.push([a, b, c, d, e, f, THREAT_CELL_FEATURES + standing as usize]);
        }
        self.link(position);
    }

    #[inline(always)]
    fn link(&mut self, position: &Position) {
        let mut places = [UNLISTED; MARGIN + MAX_CELLS + MARGIN];
        for (place, cell) in (0..).zip(&self.cells) {
            places[MARGIN + cell.index()] = place;
        }
        // Every pair is written and only the linked ones are counted, since a branch would cost more.
        let (mut pairs, mut count) = ([([0; 2], Link(0), 0); 16 * SHORTLIST], 0);
        let table = LinkTable::new();
        for direction in 0..4 {
            for (place, &cell) in (0..).zip(&self.cells) {
                let lane = position.lane(cell, direction);
                for (&link, &offset) in table.of(lane)[4..].iter().zip(&AROUND[4..]) {
                    let away = offset as isize * isize::from(lane.stride());
                    let far = places[(MARGIN + cell.index()).wrapping_add_signed(away)];
                    pairs[count % pairs.len()] = ([place, far], link, offset as u8);
                    count += usize::from((far != UNLISTED) & (link != Link(0)));
                }
            }
        }
        self.edges.clear();
        self.edges.extend(pairs[..count].iter().map(|&(ends, link, length)| {
            let class = link.class(position.to_move(), length.into()).unwrap_or_default();
            Edge { ends, class: class as u8 }
        }));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::samples::{crowded_games, for_all};
    use crate::random::scatter;

    #[test]
    fn it_holds_the_best_cells_and_each_link_among_them_once() {
        for_all(30, crowded_games(5..=22, 0..40), |game| {
            let (position, mut list) = (Position::new(&game), Shortlist::default());
            let policy = std::array::from_fn(|at| (scatter(at as u64) % 300) as i32 - 200);
            list.fill(&position, &policy);

            let (candidates, moves) = (position.candidates(), plausible_moves(&position));
            let rank = |cell: Cell| (moves.contains(cell), policy[cell.index()]);
            let no_worse =
                |cell| candidates.into_iter().filter(|&it| rank(it) >= rank(cell)).count();
            let best = candidates.into_iter().filter(|&cell| no_worse(cell) <= SHORTLIST);
            assert_eq!(list.cells, Vec::from_iter(best));

            let mut links = BTreeSet::new();
            for (&cell, direction) in
                list.cells.iter().flat_map(|cell| [cell; 4].into_iter().zip(0..))
            {
                let lane = position.lane(cell, direction);
                for (link, offset) in LinkTable::new().of(lane).iter().zip(AROUND) {
                    if let Some(class) = link.class(game.to_move(), offset)
                        && list.cells.contains(&lane.cell(offset))
                    {
                        links.insert((BTreeSet::from([cell, lane.cell(offset)]), class));
                    }
                }
            }
            let found = list.edges.iter().map(|edge| {
                (BTreeSet::from(edge.ends().map(|end| list.cells[end])), usize::from(edge.class))
            });
            assert_eq!((list.edges.len(), found.collect()), (links.len(), links));
            Ok(())
        });
    }
}
