//! Trying a node's moves in turn.

use super::move_picker::MovePicker;
use super::node::Query;
use super::pruning::{Outlook, Purpose};
use super::value::{PLY, is_loss, is_win, loss_on};
use super::worker::{Searched, Worker};
use crate::eval::Evaluator;
use crate::pattern::tactics::Danger;
use crate::pattern::{Cell, Threats};

/// A node's moves, and how they are to be searched.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) danger: Option<Danger>,
    pub(super) outlook: Outlook,
    /// The transposition table's move, which goes first.
    pub(super) tt_move: Option<Cell>,
    /// The extra depth for that move, or none if a singular search leaves it out.
    pub(super) tt_extension: Option<i32>,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The best value among the moves, and the move itself if it beat alpha.
    pub(super) fn search_moves(
        &mut self,
        mut query: Query,
        plan: Plan,
    ) -> Searched<(i32, Option<Cell>)> {
        let (us, ply) = (self.position.to_move(), self.position.ply());
        let defending = plan.danger.is_some();
        let moves = plan.danger.map_or(self.position.candidates(), |danger| danger.replies);

        let mut best = (loss_on(ply as i32 + plan.danger.map_or(2, |danger| danger.plies)), None);
        let mut first =
            plan.tt_move.filter(|&cell| moves.contains(cell) && plan.tt_extension.is_some());
        let blocks_three = plan.danger.is_some_and(|danger| danger.plies == 4)
            && query.depth >= self.tunables.all_blocks_depth;
        let node_policy_margin = self.tunables.node_policy_margin(query, plan.outlook, defending);
        let mut failed = [Cell::default(); 8];
        let (mut tried, mut loaded) = (0, false);
        loop {
            let (cell, gap, extension) = if let Some(cell) = first.take() {
                (cell, 0, plan.tt_extension.unwrap_or(0))
            } else {
                // Pruning waits for a move that does not lose, or losses would be made up.
                let may_prune = self.tunables.selective && !is_loss(best.0);
                let is_late = may_prune && tried >= self.tunables.lmp_limit(query);
                if is_late && !blocks_three {
                    break;
                }
                if !std::mem::replace(&mut loaded, true) {
                    if self.pickers.len() <= ply {
                        self.pickers.resize(ply + 1, MovePicker::new(self.position.cpu()));
                    }
                    let history = self.history.biases(&self.position, defending, &self.tunables);
                    self.pickers[ply].load(&self.position, &mut self.evaluator, moves, history);
                }
                match self.pickers[ply].next() {
                    Some((cell, _)) if Some(cell) == plan.tt_move => continue,
                    Some((cell, gap))
                        if !may_prune
                            || (!is_late
                                && gap
                                    <= self.tunables.policy_margin(query) + node_policy_margin) =>
                    {
                        (cell, gap, 0)
                    }
                    // An open three has so few real blocks that all are tried.
                    Some((cell, _)) if blocks_three && self.makes_four(cell) => continue,
                    Some((cell, gap)) if blocks_three => (cell, gap, 0),
                    _ => break,
                }
            };
            if !self.position.is_legal(cell, us) {
                continue;
            }
            let cost =
                self.tunables.cost(Purpose::of(defending, self.position.threats_at(cell, us)));
            let reduction = (tried > 0).then(|| self.tunables.lmr(query, tried, gap, defending));
            let value = self.search_move(
                cell,
                query,
                query.depth - (cost - extension).max(PLY / 4),
                reduction,
            )?;
            best.0 = best.0.max(value);
            if value > query.alpha {
                best.1 = Some(cell);
                if value >= query.beta || (is_win(value) && self.tunables.selective) {
                    let bonus = self.tunables.history_base
                        + self.tunables.history_slope * query.depth / PLY;
                    self.history.update(us, defending, cell, bonus);
                    for &other in failed.iter().take(tried as usize) {
                        self.history.update(us, defending, other, -bonus);
                    }
                    break;
                }
                query.alpha = value;
                if self.tunables.selective && query.depth > self.tunables.alpha_raise_depth {
                    query.depth -= self.tunables.alpha_raise_reduction;
                }
            }
            if let Some(slot) = failed.get_mut(tried as usize) {
                *slot = cell;
            }
            tried += 1;
        }
        Ok(best)
    }

    /// Principal variation search of `cell` to `depth`. A move with a `reduction` must first beat
    /// alpha in a null window, shallower by that much.
    pub(super) fn search_move(
        &mut self,
        cell: Cell,
        query: Query,
        depth: i32,
        reduction: Option<i32>,
    ) -> Searched<i32> {
        self.after(cell, |worker| {
            if let Some(reduction) = reduction {
                let scout = Query {
                    alpha: -query.alpha - 1,
                    beta: -query.alpha,
                    depth: depth - reduction,
                    is_cut_node: true,
                };
                let mut value = -worker.search(scout)?;
                if value > query.alpha && reduction > 0 && depth > 0 && !is_win(value) {
                    value = -worker.search(Query {
                        depth,
                        is_cut_node: !query.is_cut_node,
                        ..scout
                    })?;
                }
                if value <= query.alpha || value >= query.beta {
                    return Ok(value);
                }
            }
            Ok(-worker.search(query.reply(depth))?)
        })
    }

    fn makes_four(&self, cell: Cell) -> bool {
        self.position.threats_at(cell, self.position.to_move()).has(Threats::FOUR)
    }
}
