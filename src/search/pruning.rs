//! The margins of pruning, and the sizes of reductions.

use super::Tunables;
use super::entry::Entry;
use super::node::Query;
use super::value::{PLY, is_forced};
use crate::eval::{POLICY_SCALE, StaticEval};
use crate::pattern::Threats;

/// Beyond these, a score's effect on the moves tried grows no further.
const MARGIN_INPUTS: (i32, i32) = (-200, 400);
/// Beyond this depth, a node's extension grows no further.
const MAX_SCALING_DEPTH: i32 = 12 * PLY;
/// Added to a swing that a score is measured in, since even a calm position may surprise.
const SWING_FLOOR: i32 = 60;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The static eval, with its correction history.
    pub(super) static_eval: StaticEval,
    /// The best guess at the value, which may be the table's.
    pub(super) value: i32,
    /// The depth of the search that put the value below the static eval, or 0.
    pub(super) lowered_at: i32,
    /// The same for above.
    pub(super) raised_at: i32,
}

impl Outlook {
    /// How far the upside and the downside together exceed the usual.
    fn sharpness(self) -> i32 {
        let StaticEval { upside, downside, .. } = self.static_eval;
        (upside + downside - 2 * StaticEval::USUAL_SWING).clamp(MARGIN_INPUTS.0, MARGIN_INPUTS.1)
    }
}

/// What a move does, as far as its depth goes.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// Any move at the root.
    Root,
    Quiet,
    Three,
    Four,
    /// A four that also makes an open two or better.
    BuildingFour,
    Defence,
    Delay,
}

impl Purpose {
    pub(super) fn of(defending: bool, made: Threats) -> Purpose {
        match (defending, made.has(Threats::FOUR)) {
            (true, true) => Purpose::Delay,
            (true, false) => Purpose::Defence,
            (false, true) if made.has(Threats::BUILDING_FOUR) => Purpose::BuildingFour,
            (false, true) => Purpose::Four,
            (false, false) if made.has(Threats::THREE) => Purpose::Three,
            (false, false) => Purpose::Quiet,
        }
    }
}

impl Tunables {
    /// The least depth of a stored bound that settles a node of `depth`.
    pub(super) fn tt_cutoff_depth(&self, depth: i32) -> i32 {
        depth - self.tt_cutoff_slack - self.tt_cutoff_slope * depth / (4 * PLY)
    }

    /// Reverse futility pruning: how far above beta a node must be to go unsearched.
    pub(super) fn rfp_margin(&self, depth: i32, outlook: Outlook) -> i32 {
        let downside = outlook.static_eval.downside - StaticEval::USUAL_SWING;
        let margin = self.rfp_base
            + self.rfp_slope * depth / PLY
            + downside * (self.rfp_downside_base + self.rfp_downside_slope * depth / PLY) / 64
            + self.rfp_tt_slope * outlook.raised_at.min(depth) / PLY;
        margin.max(0)
    }

    /// Razoring: how far below alpha a node must be to get only a VCF search.
    pub(super) fn razor_margin(&self, depth: i32, outlook: Outlook) -> i32 {
        let upside = outlook.static_eval.upside - StaticEval::USUAL_SWING;
        let margin = self.razor_base
            + self.razor_slope * depth / PLY
            + self.razor_curve * (depth * depth / PLY) / (16 * PLY)
            + upside * (self.razor_upside_base + self.razor_upside_slope * depth / PLY) / 64
            - self.razor_tt_slope * outlook.lowered_at.min(depth) / PLY;
        margin.max(0)
    }

    /// The depth that a node gains or loses by its outlook, once it is sure to be searched.
    pub(super) fn node_extension(&self, query: Query, outlook: Outlook) -> i32 {
        let by_sharpness = self.sharp_extension * outlook.sharpness() / 256;
        if query.is_pv() {
            return by_sharpness - self.pv_reduction;
        }
        if is_forced(query.beta) || is_forced(outlook.value) {
            return by_sharpness;
        }
        let (excess, depth) = (outlook.value - query.beta, query.depth.min(MAX_SCALING_DEPTH));
        let (weight, swing) = if excess >= 0 {
            (-self.excess_reduction, outlook.static_eval.downside)
        } else {
            (self.deficit_extension, outlook.static_eval.upside)
        };
        let swings = (64 * excess.abs() / (swing + SWING_FLOOR)).min(2 * 64);
        by_sharpness + weight * depth / (4 * PLY) * swings / 64
    }

    /// The depth that a node loses because the table has no move for it, or only a stale one.
    pub(super) fn table_reduction(&self, query: Query, entry: &Entry) -> i32 {
        match entry.best {
            None if query.depth >= self.iir_depth => {
                self.iir_reduction + if query.is_cut_node { self.iir_cut_node } else { 0 }
            }
            Some(_) if query.is_pv() && entry.depth + 2 * PLY < query.depth => self.stale_reduction,
            _ => 0,
        }
    }

    /// The depth that a move uses up.
    pub(super) fn cost(&self, purpose: Purpose) -> i32 {
        match purpose {
            Purpose::Root => PLY,
            _ if !self.selective => PLY,
            Purpose::Quiet => self.quiet_cost,
            Purpose::Three => self.three_cost,
            Purpose::Four | Purpose::BuildingFour => self.four_cost,
            Purpose::Defence => self.defence_cost,
            Purpose::Delay => self.delay_cost,
        }
    }

    /// Late move pruning: how many moves are tried.
    pub(super) fn lmp_limit(&self, query: Query) -> i32 {
        let squared = query.depth * query.depth / PLY;
        (self.lmp_base + self.lmp_slope * squared / PLY) / 16
    }

    /// Policy pruning: how far a move's logit may be below the first move's.
    pub(super) fn policy_margin(&self, query: Query) -> i32 {
        self.policy_pruning_base + self.policy_pruning_slope * query.depth / PLY
    }

    /// What a node below the root adds to the [`policy_margin`](Tunables::policy_margin).
    pub(super) fn node_policy_margin(
        &self,
        query: Query,
        outlook: Outlook,
        defending: bool,
    ) -> i32 {
        let (value, (least, most)) = (outlook.static_eval.value, MARGIN_INPUTS);
        let deficit =
            if is_forced(query.alpha) { 0 } else { (query.alpha - value).clamp(least, most) };
        (self.policy_pruning_sharp * outlook.sharpness() - self.policy_pruning_deficit * deficit)
            / 256
            + if query.is_pv() { self.policy_pruning_pv } else { 0 }
            - if defending { self.policy_pruning_defence } else { 0 }
    }

    /// Late move reduction, for a move after `tried` others whose logit is `gap` below the first's.
    pub(super) fn lmr(&self, query: Query, tried: i32, gap: i32, purpose: Purpose) -> i32 {
        let late = log2(query.depth / PLY + 1) * log2(tried + 1);
        let reduction = self.lmr_scale * late / (16 * 16)
            + self.lmr_policy * gap / POLICY_SCALE as i32
            + if query.is_cut_node { self.lmr_cut_node } else { 0 }
            - if query.is_pv() { self.lmr_pv } else { 0 }
            + match purpose {
                Purpose::Root => self.lmr_root,
                Purpose::Four => self.lmr_idle_four,
                Purpose::Three | Purpose::BuildingFour => -self.lmr_threat,
                Purpose::Quiet | Purpose::Defence | Purpose::Delay => 0,
            };
        if self.selective && reduction >= PLY / 4 { reduction } else { 0 }
    }

    /// The depth for searching a move again, after it beat alpha by `excess` despite its `reduction`.
    pub(super) fn research_depth(
        &self,
        query: Query,
        depth: i32,
        reduction: i32,
        excess: i32,
    ) -> i32 {
        if excess > self.deeper_margin {
            (depth + self.deeper_extension).min(query.depth - PLY / 8)
        } else if excess < self.shallower_margin {
            depth - self.shallower_reduction.min(reduction)
        } else {
            depth
        }
    }
}

/// In sixteenths, and in integers so that every processor agrees.
fn log2(value: i32) -> i32 {
    let whole = value.ilog2() as i32;
    16 * whole + ((16 * value) >> whole) - 16
}
