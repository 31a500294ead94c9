//! Trying a node's moves in turn.

use super::move_picker::MovePicker;
use super::node::Query;
use super::pruning::{Outlook, Purpose};
use super::value::{PLY, is_loss, is_win, loss_on};
use super::worker::{Searched, Worker};
use crate::eval::Evaluator;
use crate::pattern::tactics::Danger;
use crate::pattern::{Cell, CellSet, Threats};

/// A node's moves, and how they are to be searched.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) danger: Option<Danger>,
    pub(super) outlook: Outlook,
    /// The transposition table's move, which goes first.
    pub(super) tt_move: Option<Cell>,
    /// The extra depth for that move, or none if a singular search leaves it out.
    pub(super) tt_extension: Option<i32>,
    /// The extra depth for every move.
    pub(super) extension: i32,
}

/// How far a node has come through its moves.
struct Progress {
    best_value: i32,
    tried: i32,
    is_picker_loaded: bool,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The best value among the moves, and the move itself if it beat alpha.
    pub(super) fn search_moves(
        &mut self,
        mut query: Query,
        plan: Plan,
    ) -> Searched<(i32, Option<Cell>)> {
        let (us, defending) = (self.position.to_move(), plan.danger.is_some());
        let lost_on = self.position.ply() as i32 + plan.danger.map_or(2, |danger| danger.plies);
        let mut progress =
            Progress { best_value: loss_on(lost_on), tried: 0, is_picker_loaded: false };
        let tt_move = plan.tt_move.filter(|&cell| self.moves(&plan).contains(cell));
        let mut first =
            tt_move.zip(plan.tt_extension).map(|(cell, extension)| (cell, 0, extension));
        let node_margin = self.tunables.node_policy_margin(query, plan.outlook, defending);
        let (mut best_move, mut failed) = (None, [Cell::default(); 8]);
        while let Some((cell, gap, extension)) = first.take().or_else(|| {
            let (cell, gap) = self.next_move(query, &plan, node_margin, &mut progress)?;
            Some((cell, gap, 0))
        }) {
            if !self.position.is_legal(cell, us) {
                continue;
            }
            let (purpose, tried) =
                (Purpose::of(defending, self.position.threats_at(cell, us)), progress.tried);
            let cost = self.tunables.cost(purpose) - plan.extension - extension;
            let depth = query.depth - cost.max(PLY / 4);
            let reduction = (tried > 0).then(|| self.tunables.lmr(query, tried, gap, purpose));
            let value = self.search_move(cell, query, depth, reduction)?;
            progress.best_value = progress.best_value.max(value);
            if value > query.alpha {
                best_move = Some(cell);
                if value >= query.beta || (is_win(value) && self.tunables.selective) {
                    let failed = &failed[..failed.len().min(tried as usize)];
                    self.history.update(
                        &self.position,
                        (defending, query.depth),
                        (cell, failed),
                        &self.tunables,
                    );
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
            progress.tried += 1;
        }
        Ok((progress.best_value, best_move))
    }

    fn moves(&self, plan: &Plan) -> CellSet {
        plan.danger.map_or(self.position.candidates(), |danger| danger.replies)
    }

    /// The next move that late move pruning and policy pruning leave, and its logit's gap.
    #[inline(always)]
    fn next_move(
        &mut self,
        query: Query,
        plan: &Plan,
        node_margin: i32,
        progress: &mut Progress,
    ) -> Option<(Cell, i32)> {
        // Pruning waits for a move that does not lose, or losses would be made up.
        let may_prune = self.tunables.selective && !is_loss(progress.best_value);
        let is_late = may_prune && progress.tried >= self.tunables.lmp_limit(query);
        // An open three has so few real blocks that all are tried.
        let blocks_three = plan.danger.is_some_and(|danger| danger.plies == 4)
            && query.depth >= self.tunables.all_blocks_depth;
        if is_late && !blocks_three {
            return None;
        }
        if !std::mem::replace(&mut progress.is_picker_loaded, true) {
            self.load_picker(plan);
        }
        let margin = self.tunables.policy_margin(query) + node_margin;
        loop {
            let (cell, gap) = self.pickers[self.position.ply()].next()?;
            let is_pruned = is_late || (may_prune && gap > margin);
            match is_pruned {
                _ if Some(cell) == plan.tt_move => {}
                true if !blocks_three => return None,
                true if self.makes_four(cell) => {}
                _ => return Some((cell, gap)),
            }
        }
    }

    fn load_picker(&mut self, plan: &Plan) {
        let (ply, moves) = (self.position.ply(), self.moves(plan));
        if self.pickers.len() <= ply {
            self.pickers.resize(ply + 1, MovePicker::new(self.position.cpu()));
        }
        let history = self.history.biases(&self.position, plan.danger.is_some(), &self.tunables);
        self.pickers[ply].load(&self.position, &mut self.evaluator, moves, history);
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
                    let depth = worker.tunables.research_depth(
                        query,
                        depth,
                        reduction,
                        value - query.alpha,
                    );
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
