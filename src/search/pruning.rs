//! How much a node may leave out: its margins, limits and reductions.

use super::Tunables;
use super::node::Query;
use super::value::{PLY, is_forced};
use crate::eval::{Estimate, RANK_SCALE};
use crate::pattern::Threats;

/// Beyond these, a score's effect on the moves tried grows no further.
const LEEWAY_INPUTS: (i32, i32) = (-200, 400);

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The evaluation's opinion, corrected.
    pub(super) estimate: Estimate,
    /// The best guess at the value, which may be the table's.
    pub(super) value: i32,
    /// The depth of the search that put the value below the estimate, or 0.
    pub(super) lowered_at: i32,
    /// The side to move faces an open three.
    pub(super) is_threatened: bool,
}

/// What a move does, as far as its cost in depth goes.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Quiet,
    Three,
    Four,
    Defence,
    Delay,
}

impl Purpose {
    pub(super) fn of(defending: bool, made: Threats) -> Purpose {
        match (defending, made.has(Threats::FOUR)) {
            (true, true) => Purpose::Delay,
            (true, false) => Purpose::Defence,
            (false, true) => Purpose::Four,
            (false, false) if made.has(Threats::THREE) => Purpose::Three,
            (false, false) => Purpose::Quiet,
        }
    }
}

impl Tunables {
    /// What is added to an estimate that has more room below it than above.
    pub(super) fn stretch(&self, estimate: Estimate) -> i32 {
        self.skew_weight * (estimate.downside - estimate.upside) / 64
    }

    /// How far above beta a node must be to go unsearched.
    pub(super) fn futility_margin(&self, depth: i32, outlook: Outlook) -> i32 {
        let risk = outlook.estimate.downside - Estimate::USUAL_SWING;
        let margin = self.futility_base
            + self.futility_slope * depth / PLY
            + risk * (self.futility_risk_base + self.futility_risk_slope * depth / PLY) / 64
            + if outlook.is_threatened { self.threat_futility } else { 0 };
        margin.max(0)
    }

    /// How far below alpha a node must be to get only a VCF search.
    pub(super) fn razor_margin(&self, depth: i32, outlook: Outlook) -> i32 {
        let hope = outlook.estimate.upside - Estimate::USUAL_SWING;
        let margin = self.razor_base
            + self.razor_slope * depth / PLY
            + hope * (self.razor_hope_base + self.razor_hope_slope * depth / PLY) / 64
            - self.razor_trust * outlook.lowered_at.min(depth) / PLY;
        margin.max(0)
    }

    /// The depth that a move uses up.
    pub(super) fn cost(&self, purpose: Purpose) -> i32 {
        match purpose {
            _ if !self.selective => PLY,
            Purpose::Quiet => self.quiet_cost,
            Purpose::Three => self.three_cost,
            Purpose::Four => self.four_cost,
            Purpose::Defence => self.defence_cost,
            Purpose::Delay => self.delay_cost,
        }
    }

    pub(super) fn move_count_limit(&self, query: Query) -> i32 {
        let squared = query.depth * query.depth / PLY;
        self.move_count_base + self.move_count_slope * squared / (16 * PLY)
    }

    pub(super) fn rank_gap_limit(&self, query: Query) -> i32 {
        self.rank_gap_base + self.rank_gap_slope * query.depth / PLY
    }

    /// What a node below the root adds to the [`rank_gap_limit`](Tunables::rank_gap_limit).
    pub(super) fn leeway(&self, query: Query, outlook: Outlook, defending: bool) -> i32 {
        let (Estimate { value, upside, downside }, (least, most)) =
            (outlook.estimate, LEEWAY_INPUTS);
        let sharpness = (upside + downside - 2 * Estimate::USUAL_SWING).clamp(least, most);
        let deficit =
            if is_forced(query.alpha) { 0 } else { (query.alpha - value).clamp(least, most) };
        (self.sharp_rank_gap * sharpness - self.deficit_rank_gap * deficit) / 256
            + if query.is_principal() { self.principal_rank_gap } else { 0 }
            - if defending { self.defence_rank_gap } else { 0 }
    }

    /// How much shallower to search the move that comes after `tried` others and ranks `gap` lower.
    pub(super) fn reduction(&self, query: Query, tried: i32, gap: i32, defending: bool) -> i32 {
        let lateness = log2(query.depth / PLY + 1) * log2(tried + 1);
        let reduction = self.late_reduction * lateness / (16 * 16)
            + self.rank_reduction * gap / RANK_SCALE as i32
            + if query.expects_cut { self.cut_reduction } else { 0 }
            - if query.is_principal() { self.principal_relief } else { 0 }
            - if defending { self.defence_relief } else { 0 };
        if self.selective && reduction >= PLY / 4 { reduction } else { 0 }
    }
}

/// In sixteenths, and in integers so that every processor agrees.
fn log2(value: i32) -> i32 {
    let whole = value.ilog2() as i32;
    16 * whole + ((16 * value) >> whole) - 16
}
