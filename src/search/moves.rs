//! Trying a node's moves in turn.

use super::node::Query;
use super::picker::Picker;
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
    /// The table's move, which goes first.
    pub(super) first: Option<Cell>,
    /// The extra depth for the first move, or none if it is to be left out.
    pub(super) first_extension: Option<i32>,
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
            plan.first.filter(|&cell| moves.contains(cell) && plan.first_extension.is_some());
        let blocks_three = plan.danger.is_some_and(|danger| danger.plies == 4)
            && query.depth >= self.tunables.all_blocks_depth;
        let leeway = self.tunables.leeway(query, plan.outlook, defending);
        let mut failed = [Cell::default(); 8];
        let (mut tried, mut loaded) = (0, false);
        loop {
            let (cell, gap, extension) = if let Some(cell) = first.take() {
                (cell, 0, plan.first_extension.unwrap_or(0))
            } else {
                // Pruning waits for a move that does not lose, or losses would be made up.
                let may_prune = self.tunables.selective && !is_loss(best.0);
                let is_late = may_prune && tried >= self.tunables.move_count_limit(query);
                if is_late && !blocks_three {
                    break;
                }
                if !std::mem::replace(&mut loaded, true) {
                    if self.pickers.len() <= ply {
                        self.pickers.resize(ply + 1, Picker::new());
                    }
                    let history =
                        (self.history.records(us, defending), self.tunables.history_weight);
                    self.pickers[ply].load(&self.position, &mut self.evaluator, moves, history);
                }
                match self.pickers[ply].next() {
                    Some((cell, _)) if Some(cell) == plan.first => continue,
                    Some((cell, gap))
                        if !may_prune
                            || (!is_late
                                && gap <= self.tunables.rank_gap_limit(query) + leeway) =>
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
            let reduction =
                (tried > 0).then(|| self.tunables.reduction(query, tried, gap, defending));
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
                    let bonus = 32 + query.depth / 2;
                    self.history.adjust(us, defending, cell, bonus);
                    for &other in failed.iter().take(tried as usize) {
                        self.history.adjust(us, defending, other, -bonus);
                    }
                    break;
                }
                query.alpha = value;
                if self.tunables.selective && query.depth > 3 * PLY {
                    query.depth -= self.tunables.raised_reduction;
                }
            }
            if let Some(slot) = failed.get_mut(tried as usize) {
                *slot = cell;
            }
            tried += 1;
        }
        Ok(best)
    }

    /// The value of playing `cell`, searched to `depth`. A move with a `reduction` must first beat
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
                let probe = Query {
                    alpha: -query.alpha - 1,
                    beta: -query.alpha,
                    depth: depth - reduction,
                    expects_cut: true,
                };
                let mut value = -worker.search(probe)?;
                if value > query.alpha && reduction > 0 && depth > 0 && !is_win(value) {
                    value = -worker.search(Query {
                        depth,
                        expects_cut: !query.expects_cut,
                        ..probe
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
