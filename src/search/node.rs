//! Principal variation search below the root.

use super::entry::{Bound, Entry};
use super::picker::Picker;
use super::value::{MAX_PLY, PLY, delayed, is_forced, is_loss, is_win, loss_on, win_on};
use super::vcf::Vcf;
use super::worker::{Searched, Worker};
use crate::eval::{Evaluator, RANK_SCALE};
use crate::pattern::tactics::{Danger, blocks, danger, quick_win};
use crate::pattern::{Cell, Threats};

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
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window, as the opponent sees it.
    fn reply(self, depth: i32) -> Query {
        let expects_cut = !self.is_principal() && !self.expects_cut;
        Query { alpha: -self.beta, beta: -self.alpha, depth, expects_cut }
    }
}

/// A node's moves, and how they are to be searched.
#[derive(Clone, Copy)]
struct Plan {
    danger: Option<Danger>,
    /// The table's move, which goes first.
    first: Option<Cell>,
    /// The extra depth for the first move, or none if it is to be left out.
    first_extension: Option<i32>,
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
        let outlook = if may_prune && entry.settles(entry.estimate, entry.estimate) {
            entry.value
        } else {
            entry.estimate
        };
        let is_threatened = self.position.threats(!self.position.to_move()).has(Threats::OPEN_FOUR);
        let futility = self.tunables.futility_base
            + self.tunables.futility_slope * depth / PLY
            + if is_threatened { self.tunables.threat_futility } else { 0 };
        if (depth == 0 && outlook >= query.beta) || (may_prune && outlook - futility >= query.beta)
        {
            if stored.is_none() {
                self.remember(entry);
            }
            return Ok(outlook);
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
        let razor = self.tunables.razor_base + self.tunables.razor_slope * depth / PLY;
        if depth == 0 || (may_prune && outlook + razor <= query.alpha) {
            if hunts {
                self.remember(entry);
            }
            return Ok(outlook);
        }

        // 6. The moves.
        let mut plan =
            Plan { danger: danger(&self.position), first: entry.best, first_extension: Some(0) };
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
        if bound == Bound::Exact || depth + 3 * PLY >= entry.depth || is_forced(value) {
            self.remember(Entry { value, bound, depth, best: best.or(entry.best), ..entry });
        }
        Ok(value)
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

    /// The best value among the moves, and the move itself if it beat alpha.
    fn search_moves(&mut self, mut query: Query, plan: Plan) -> Searched<(i32, Option<Cell>)> {
        let (us, ply) = (self.position.to_move(), self.position.ply());
        let defending = plan.danger.is_some();
        let moves = plan.danger.map_or(self.position.candidates(), |danger| danger.replies);

        let mut best = (loss_on(ply as i32 + plan.danger.map_or(2, |danger| danger.plies)), None);
        let mut first =
            plan.first.filter(|&cell| moves.contains(cell) && plan.first_extension.is_some());
        let blocks_three = plan.danger.is_some_and(|danger| danger.plies == 4)
            && query.depth >= self.tunables.all_blocks_depth;
        let mut failed = [Cell::default(); 8];
        let (mut tried, mut loaded) = (0, false);
        loop {
            let (cell, gap, extension) = if let Some(cell) = first.take() {
                (cell, 0, plan.first_extension.unwrap_or(0))
            } else {
                // Pruning waits for a move that does not lose, or losses would be made up.
                let may_prune = self.tunables.selective && !is_loss(best.0);
                let is_late = may_prune && tried >= self.move_count_limit(query);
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
                        if !may_prune || (!is_late && gap <= self.rank_gap_limit(query)) =>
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
            let cost = self.cost(defending, self.makes_four(cell));
            let reduction = (tried > 0).then(|| self.reduction(query, tried, gap));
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

    /// The depth that a move uses up.
    fn cost(&self, defending: bool, is_four: bool) -> i32 {
        match (defending, is_four) {
            _ if !self.tunables.selective => PLY,
            (false, false) => PLY,
            (false, true) => self.tunables.four_cost,
            (true, false) => self.tunables.defence_cost,
            (true, true) => self.tunables.delay_cost,
        }
    }

    fn move_count_limit(&self, query: Query) -> i32 {
        let squared = query.depth * query.depth / PLY;
        self.tunables.move_count_base + self.tunables.move_count_slope * squared / (16 * PLY)
    }

    pub(super) fn rank_gap_limit(&self, query: Query) -> i32 {
        self.tunables.rank_gap_base + self.tunables.rank_gap_slope * query.depth / PLY
    }

    /// How much shallower to search the move that comes after `tried` others and ranks `gap` lower.
    pub(super) fn reduction(&self, query: Query, tried: i32, gap: i32) -> i32 {
        let tunables = &self.tunables;
        let lateness = log2(query.depth / PLY + 1) * log2(tried + 1);
        let reduction = tunables.late_reduction * lateness / (16 * 16)
            + tunables.rank_reduction * gap / RANK_SCALE as i32
            + if query.expects_cut { tunables.cut_reduction } else { 0 }
            - if query.is_principal() { tunables.principal_relief } else { 0 };
        if tunables.selective && reduction >= PLY / 4 { reduction } else { 0 }
    }
}

/// In sixteenths, and in integers so that every processor agrees.
fn log2(value: i32) -> i32 {
    let whole = value.ilog2() as i32;
    16 * whole + ((16 * value) >> whole) - 16
}
