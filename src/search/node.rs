//! Principal variation search below the root.

use super::entry::{Bound, Entry};
use super::moves::Plan;
use super::pruning::Outlook;
use super::value::{MAX_EVAL, MAX_PLY, PLY, delayed, is_forced, loss_on, win_on};
use super::vcf::Vcf;
use super::worker::{Searched, Worker};
use crate::eval::Evaluator;
use crate::pattern::tactics::{blocks, danger, quick_win};
use crate::pattern::{Cell, Threats};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    /// A cut node is one that its parent expects to reach beta.
    pub(super) is_cut_node: bool,
}

impl Query {
    /// A PV node is one with an open window.
    pub(super) fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window, as the opponent sees it.
    pub(super) fn reply(self, depth: i32) -> Query {
        let is_cut_node = !self.is_pv() && !self.is_cut_node;
        Query { alpha: -self.beta, beta: -self.alpha, depth, is_cut_node }
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// The position's value for the side to move, or a bound on it outside the window.
    pub(super) fn search(&mut self, query: Query) -> Searched<i32> {
        // 1. What the threats alone decide, and mate distance pruning.
        let ply = self.position.ply() as i32;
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

        // 2. Transposition table probe.
        let depth = if self.position.ply() < MAX_PLY { query.depth.max(0) } else { 0 };
        let query = Query { depth, ..query };
        let stored = self.probe();
        if let Some(entry) = stored.filter(|entry| self.is_tt_cutoff(entry, query)) {
            return Ok(entry.value);
        }
        let mut entry = stored.unwrap_or_else(|| Entry::unsearched(self.static_eval()));

        // 3. Reverse futility pruning, which at the horizon is standing pat.
        let outlook = self.outlook(&entry, self.may_prune(query));
        if let Some(value) = self.reverse_futility(query, outlook) {
            if stored.is_none() {
                self.store(entry);
            }
            return Ok(value);
        }

        // 4. VCF: a win by fours.
        let tries_vcf = !entry.lacks_vcf && (depth == 0 || self.tunables.selective);
        if tries_vcf && let Some(value) = self.vcf(&mut entry, depth) {
            return Ok(value);
        }

        // 5. The horizon, and razoring: far below alpha, only the VCF could have helped.
        if let Some(value) = self.razor(query, outlook) {
            if tries_vcf {
                self.store(entry);
            }
            return Ok(value);
        }

        // 6. Singular extension and multi-cut.
        let danger = danger(&self.position);
        let mut plan =
            Plan { danger, outlook, tt_move: entry.best, tt_extension: Some(0), extension: 0 };
        if let Some((singular_beta, reached)) = self.singular_search(&entry, query, plan)? {
            if !reached {
                plan.tt_extension = Some(self.tunables.singular_extension);
            } else if self.may_prune(query) && singular_beta >= query.beta {
                return Ok(singular_beta);
            }
        }

        // 7. The moves, to a depth that suits the outlook and what the table knew.
        let mut reduced = query;
        if self.tunables.selective {
            let extension = self.tunables.node_extension(query, outlook)
                - self.tunables.table_reduction(query, &entry);
            // A gain makes the moves cheaper instead, since their least cost ends every line.
            (reduced.depth, plan.extension) = ((depth + extension.min(0)).max(1), extension.max(0));
        }
        let (mut value, best) = self.search_moves(reduced, plan)?;
        if self.tunables.selective && !is_forced(value) && !is_forced(query.beta) {
            value -= (value - query.beta).max(0) * self.tunables.fail_high_blend / 64;
        }

        // 8. Correction history and transposition table store.
        self.learn(entry, query, outlook, (value, best));
        Ok(value)
    }

    fn may_prune(&self, query: Query) -> bool {
        self.tunables.selective && !query.is_pv() && !is_forced(query.beta)
    }

    /// The value to return, if the node is far enough above beta to go unsearched.
    #[inline(always)]
    fn reverse_futility(&self, query: Query, outlook: Outlook) -> Option<i32> {
        let excess = outlook.value - query.beta;
        if query.depth == 0 {
            return (excess >= 0).then_some(outlook.value);
        }
        let is_pruned =
            self.may_prune(query) && excess >= self.tunables.rfp_margin(query.depth, outlook);
        // No search stands behind the value, so it claims only part of its excess.
        let doubt =
            if is_forced(outlook.value) { 0 } else { excess * self.tunables.rfp_blend / 64 };
        is_pruned.then_some(outlook.value - doubt)
    }

    /// The value to return, if the node is at the horizon or far enough below alpha.
    #[inline(always)]
    fn razor(&self, query: Query, outlook: Outlook) -> Option<i32> {
        if query.depth == 0 {
            return Some(outlook.value);
        }
        let deficit = query.alpha - outlook.value;
        let is_razored =
            self.may_prune(query) && deficit >= self.tunables.razor_margin(query.depth, outlook);
        let is_proven = is_forced(outlook.value) || is_forced(query.alpha);
        let doubt = if is_proven { 0 } else { deficit * self.tunables.razor_blend / 64 };
        is_razored.then_some(outlook.value + doubt)
    }

    /// Stores and returns the value of a win by fours, or else notes in `entry` that there is none.
    #[inline(always)]
    fn vcf(&mut self, entry: &mut Entry, depth: i32) -> Option<i32> {
        let win = Vcf::find(&mut self.position, &mut self.fresh_nodes, self.tunables.vcf_budget);
        entry.lacks_vcf = win.is_none();
        let (value, best) = (win_on(self.position.ply() as i32 + win?.plies), Some(win?.first));
        self.store(Entry { value, bound: Bound::Lower, depth, best, ..*entry });
        Some(value)
    }

    /// Keeps what the search of a node's moves found. `entry` is what was known before.
    #[inline(always)]
    fn learn(
        &mut self,
        entry: Entry,
        query: Query,
        outlook: Outlook,
        (value, best): (i32, Option<Cell>),
    ) {
        let bound = match best {
            _ if value >= query.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        let result = Entry { value, bound, depth: query.depth, best: best.or(entry.best), ..entry };
        if !is_forced(value) && result.overrules(outlook.static_eval.value) {
            let error = value - outlook.static_eval.value;
            self.corrections.update(&self.position, error, query.depth, &self.tunables);
        }
        let is_deep_enough = query.depth + self.tunables.tt_replace_slack >= entry.depth;
        if bound == Bound::Exact || is_deep_enough || is_forced(value) {
            self.store(result);
        }
    }

    /// The static eval with its corrections, or the table's value where that may overrule it.
    #[inline(always)]
    fn outlook(&self, entry: &Entry, trusts_table: bool) -> Outlook {
        let mut static_eval = entry.static_eval;
        if self.tunables.selective {
            let correction = self.corrections.of(&self.position, &self.tunables);
            static_eval.value = (static_eval.value + correction).clamp(-MAX_EVAL, MAX_EVAL);
        }
        let is_overruled = trusts_table && entry.overrules(static_eval.value);
        let value = if is_overruled { entry.value } else { static_eval.value };
        Outlook {
            static_eval,
            value,
            lowered_at: if value < static_eval.value { entry.depth } else { 0 },
            raised_at: if value > static_eval.value { entry.depth } else { 0 },
        }
    }

    pub(super) fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        Some(Entry { value: delayed(entry.value, self.position.ply() as i32), ..entry })
    }

    fn store(&self, entry: Entry) {
        let value = delayed(entry.value, -(self.position.ply() as i32));
        self.table.store(self.position.key(), Entry { value, ..entry });
    }

    /// Whether a stored result answers the query.
    fn is_tt_cutoff(&self, entry: &Entry, query: Query) -> bool {
        let settles = entry.settles(query.alpha, query.beta);
        if self.tunables.selective {
            let is_deep_enough = entry.depth >= self.tunables.tt_cutoff_depth(query.depth);
            entry.is_proof() || (settles && is_deep_enough && !query.is_pv())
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

    /// Searches all but the table's move, at half depth, against a beta a little below its value.
    /// Returns that beta and whether it was reached. If not, the table's move is singular.
    fn singular_search(
        &mut self,
        entry: &Entry,
        query: Query,
        plan: Plan,
    ) -> Searched<Option<(i32, bool)>> {
        let worth_testing = self.tunables.selective
            && query.depth >= self.tunables.singular_depth
            && entry.depth >= query.depth - self.tunables.singular_tt_slack
            && entry.best.is_some()
            && matches!(entry.bound, Bound::Lower | Bound::Exact)
            && !is_forced(entry.value);
        if !worth_testing {
            return Ok(None);
        }
        let beta = entry.value - self.tunables.singular_margin * query.depth / PLY;
        let test = Query { alpha: beta - 1, beta, depth: query.depth / 2, ..query };
        Ok(Some((beta, self.search_moves(test, Plan { tt_extension: None, ..plan })?.0 >= beta)))
    }
}
