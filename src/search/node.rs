//! Principal variation search below the root.

use super::entry::{Bound, Entry};
use super::moves::Plan;
use super::pruning::Outlook;
use super::value::{MAX_ESTIMATE, MAX_PLY, PLY, delayed, is_forced, loss_on, win_on};
use super::vcf::Vcf;
use super::worker::{Searched, Worker};
use crate::eval::Evaluator;
use crate::pattern::Threats;
use crate::pattern::tactics::{blocks, danger, quick_win};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    /// The parent expects this node to reach beta.
    pub(super) expects_cut: bool,
}

impl Query {
    pub(super) fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window, as the opponent sees it.
    pub(super) fn reply(self, depth: i32) -> Query {
        let expects_cut = !self.is_principal() && !self.expects_cut;
        Query { alpha: -self.beta, beta: -self.alpha, depth, expects_cut }
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// The position's value for the side to move, or a bound on it outside the window.
    pub(super) fn search(&mut self, query: Query) -> Searched<i32> {
        let ply = self.position.ply() as i32;

        // 1. What the threats alone decide.
        if let Some(win) = quick_win(&self.position) {
            return Ok(win_on(ply + win.plies));
        }
        if self.position.is_full() {
            return Ok(0);
        }
        if self.position.threats(!self.position.to_move()).has(Threats::FIVE) {
            return self.block_four(query);
        }
        if win_on(ply + 3) <= query.alpha {
            return Ok(win_on(ply + 3));
        }
        if loss_on(ply + 2) >= query.beta {
            return Ok(loss_on(ply + 2));
        }

        // 2. What the table knows.
        let depth = if self.position.ply() < MAX_PLY { query.depth.max(0) } else { 0 };
        let query = Query { depth, ..query };
        let stored = self.recall();
        if let Some(entry) = stored.filter(|entry| self.is_enough(entry, query)) {
            return Ok(entry.value);
        }
        let mut entry = stored.unwrap_or_else(|| {
            let estimate = self.estimate();
            Entry { value: 0, bound: Bound::None, depth: 0, best: None, estimate, lacks_vcf: false }
        });

        // 3. Far enough above beta, and at the horizon above it at all, the estimate stands.
        let may_prune = self.tunables.selective && !query.is_principal() && !is_forced(query.beta);
        let outlook = self.outlook(&entry, may_prune);
        let futility = if depth == 0 { 0 } else { self.tunables.futility_margin(depth, outlook) };
        if (depth == 0 || may_prune) && outlook.value - futility >= query.beta {
            if stored.is_none() {
                self.remember(entry);
            }
            return Ok(outlook.value);
        }

        // 4. A win by fours.
        let hunts = !entry.lacks_vcf && (depth == 0 || self.tunables.selective);
        if hunts {
            if let Some(win) =
                Vcf::find(&mut self.position, &mut self.fresh_nodes, self.tunables.vcf_budget)
            {
                let value = win_on(ply + win.plies);
                self.remember(Entry {
                    value,
                    bound: Bound::AtLeast,
                    depth,
                    best: Some(win.first),
                    ..entry
                });
                return Ok(value);
            }
            entry.lacks_vcf = true;
        }

        // 5. With none, the estimate stands at the horizon, and far enough below alpha.
        let razor = self.tunables.razor_margin(depth, outlook);
        if depth == 0 || (may_prune && outlook.value + razor <= query.alpha) {
            if hunts {
                self.remember(entry);
            }
            return Ok(outlook.value);
        }

        // 6. The moves.
        let mut plan = Plan {
            danger: danger(&self.position),
            outlook,
            first: entry.best,
            first_extension: Some(0),
        };
        let mut reduced = query;
        if self.tunables.selective && plan.first.is_none() && depth >= 3 * PLY {
            reduced.depth -= self.tunables.unguided_reduction;
        } else if let Some((bar, cleared)) = self.test_other_moves(&entry, query, plan)? {
            if !cleared {
                plan.first_extension = Some(self.tunables.singular_extension);
            } else if may_prune && bar >= query.beta {
                return Ok(bar);
            }
        }
        let (value, best) = self.search_moves(reduced, plan)?;
        let bound = match best {
            _ if value >= query.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        let result = Entry { value, bound, depth, best: best.or(entry.best), ..entry };
        if !is_forced(value) && result.overrules(outlook.estimate.value) {
            let error = value - outlook.estimate.value;
            self.corrections.learn(&self.position, error, depth, &self.tunables);
        }
        if bound == Bound::Exact || depth + 3 * PLY >= entry.depth || is_forced(value) {
            self.remember(result);
        }
        Ok(value)
    }

    /// The estimate with its corrections, or the table's value where that may overrule it.
    #[inline(always)]
    fn outlook(&self, entry: &Entry, trusts_table: bool) -> Outlook {
        let mut estimate = entry.estimate;
        if self.tunables.selective {
            let correction = self.corrections.of(&self.position, &self.tunables);
            let value = estimate.value + correction + self.tunables.stretch(estimate);
            estimate.value = value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        }
        let is_overruled = trusts_table && entry.overrules(estimate.value);
        Outlook {
            estimate,
            value: if is_overruled { entry.value } else { estimate.value },
            lowered_at: if is_overruled && entry.value < estimate.value { entry.depth } else { 0 },
            is_threatened: self.position.threats(!self.position.to_move()).has(Threats::OPEN_FOUR),
        }
    }

    pub(super) fn recall(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { value: delayed(entry.value, self.position.ply() as i32), ..entry })
    }

    fn remember(&self, entry: Entry) {
        let value = delayed(entry.value, -(self.position.ply() as i32));
        self.table.store(self.position.key(), Entry { value, ..entry });
    }

    /// Whether a stored result answers the query.
    fn is_enough(&self, entry: &Entry, query: Query) -> bool {
        let settles = entry.settles(query.alpha, query.beta);
        if self.tunables.selective {
            entry.is_proof() || (settles && entry.depth >= query.depth && !query.is_principal())
        } else {
            settles && entry.depth == query.depth
        }
    }

    /// A forced reply costs no depth.
    fn block_four(&mut self, mut query: Query) -> Searched<i32> {
        let us = self.position.to_move();
        let mut best = loss_on(self.position.ply() as i32 + 2);
        for block in blocks(&self.position) {
            if query.alpha < query.beta && self.position.is_legal(block, us) {
                best =
                    best.max(-self.after(block, |worker| worker.search(query.reply(query.depth)))?);
                query.alpha = query.alpha.max(best);
            }
        }
        Ok(best)
    }

    /// A bar a little below the table's value, and whether a shallower search finds any move but the
    /// table's that clears it. If none does, that move deserves more depth; if one does, two moves cut.
    fn test_other_moves(
        &mut self,
        entry: &Entry,
        query: Query,
        plan: Plan,
    ) -> Searched<Option<(i32, bool)>> {
        let worth_testing = self.tunables.selective
            && query.depth >= self.tunables.singular_depth
            && entry.depth >= query.depth - 3 * PLY
            && entry.best.is_some()
            && matches!(entry.bound, Bound::AtLeast | Bound::Exact)
            && !is_forced(entry.value);
        if !worth_testing {
            return Ok(None);
        }
        let beta = entry.value - self.tunables.singular_margin * query.depth / PLY;
        let test = Query { alpha: beta - 1, beta, depth: query.depth / 2, ..query };
        Ok(Some((beta, self.search_moves(test, Plan { first_extension: None, ..plan })?.0 >= beta)))
    }
}
