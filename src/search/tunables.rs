//! The search's margins, reductions and weights.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:expr,)*) => {
        /// Depths are in 64ths of a ply, margins in score, and policy logits in 64ths of a factor of e.
        /// Weights and shares are in 64ths unless stated.
        #[derive(Clone, Debug)]
        pub(crate) struct Tunables {
            /// Off, nothing is pruned, reduced or extended, and the value is plain alpha-beta's.
            pub(super) selective: bool,
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tunables {
            fn default() -> Tunables {
                Tunables { selective: true, $($name: $default,)* }
            }
        }

        #[cfg(any(feature = "cli", feature = "tune"))]
        impl Tunables {
            /// The defaults, changed by a list such as `razor_base=90,razor_slope=40`.
            pub(crate) fn with_overrides(list: &str) -> Result<Tunables, String> {
                let mut tunables = Tunables::default();
                for item in list.split(',').filter(|item| !item.is_empty()) {
                    match item.split_once('=').map(|(name, value)| (name, value.parse())) {
                        $(Some((stringify!($name), Ok(value))) => tunables.$name = value,)*
                        _ => return Err(format!("{item:?} does not set a tunable to a number")),
                    }
                }
                Ok(tunables)
            }
        }
    };
}

tunables! {
    /// The depth that each iteration adds. One ply more changes too little of the tree to pay.
    iteration_step = 96,

    // Aspiration windows.
    /// Half the width of the first window.
    aspiration_window = 33,
    /// The least depth that gets a window.
    aspiration_depth = 256,
    /// The depth lost each time that the root fails high.
    aspiration_reduction = 24,

    // Static eval and correction history.
    /// The share of the downside less the upside that is added to the static eval.
    skew_weight = 8,
    /// The weight of the correction for the last move.
    move_correction = 87,
    /// The weight of the correction for the last two moves.
    pair_correction = 34,
    /// The 2048ths of an error that are learnt, for each ply of the search that showed it.
    correction_rate = 86,
    /// How strongly a correction is drawn back to nothing as it learns.
    correction_decay = 40,

    /// A bound replaces the position's table entry if it is no more than this much shallower.
    tt_replace_slack = 192,

    // Reverse futility pruning. A slope is for each ply of depth.
    rfp_base = -6,
    rfp_slope = 46,
    /// The share of a downside beyond the usual that is added to the margin.
    rfp_downside_base = 27,
    rfp_downside_slope = 29,
    /// Added to the margin when the node faces an open three.
    rfp_threatened = 25,
    /// The share of the way from the static eval to beta that the returned value goes.
    rfp_blend = 28,
    /// The same for a node whose moves were searched, and reached beta.
    fail_high_blend = 12,

    // Razoring.
    razor_base = 27,
    razor_slope = 93,
    /// Sixteenths for each square ply, so that a long search gets past a poor static eval.
    razor_curve = 140,
    /// The share of an upside beyond the usual that is added to the margin.
    razor_upside_base = 29,
    razor_upside_slope = 38,
    /// Taken off the margin for each ply of a stored search that fell short of the static eval.
    razor_tt_slope = 49,

    // Late move pruning.
    /// The moves tried at any node, once one of them does not lose.
    lmp_base = 3,
    /// The sixteenths of a move added for each square ply of depth.
    lmp_slope = 6,

    // Policy pruning: a move whose logit is this far below the first move's is not tried.
    policy_pruning_base = 115,
    policy_pruning_slope = 33,
    /// Added at the root.
    policy_pruning_root = 117,
    /// Added at other PV nodes.
    policy_pruning_pv = 32,
    /// Added for each 256 of upside and downside beyond the usual.
    policy_pruning_sharp = 42,
    /// Taken off for each 256 that the static eval is below alpha.
    policy_pruning_deficit = 122,
    /// Taken off among defences.
    policy_pruning_defence = 20,
    /// From this depth on, no block of an open three is pruned.
    all_blocks_depth = 152,

    // Late move reductions.
    /// The reduction for each doubling of both depth and move number.
    lmr_scale = 11,
    /// The reduction for each factor of e that a move is less likely than the first.
    lmr_policy = 33,
    /// Added at cut nodes.
    lmr_cut_node = 65,
    /// Taken off at PV nodes.
    lmr_pv = 37,
    /// Taken off among defences.
    lmr_defence = 20,
    /// Taken off for an open three, or a four that builds on another line.
    lmr_threat = 20,
    /// A reduced move that beats alpha by more than this is searched again deeper than usual.
    deeper_margin = 100,
    deeper_extension = 40,
    /// One that beats it by less than this is searched again less deeply.
    shallower_margin = 20,
    shallower_reduction = 40,

    // Other reductions.
    /// Internal iterative reduction: the depth lost by a node that has no move in the table.
    iir_reduction = 29,
    iir_depth = 192,
    /// The depth lost by a PV node whose move in the table comes from a much shallower search.
    stale_reduction = 25,
    /// The depth lost by a node's remaining moves each time that alpha rises.
    alpha_raise_reduction = 31,
    alpha_raise_depth = 192,

    // The depth that a move costs.
    quiet_cost = 96,
    three_cost = 52,
    /// A four, together with its block.
    four_cost = 40,
    /// A four that only puts off answering a threat.
    delay_cost = 27,
    /// A defence to an open three or a four-three.
    defence_cost = 24,

    // Singular extension.
    /// The least depth at which the table's move is tested.
    singular_depth = 343,
    /// How much shallower than the node the table's entry may be.
    singular_tt_slack = 192,
    /// How far all other moves must fall short, for each ply of depth.
    singular_margin = 5,
    singular_extension = 61,

    // History heuristic.
    /// The bonus for a cut-off.
    history_base = 32,
    history_slope = 32,
    /// The counter-move and follow-up histories get this share of that bonus.
    continuation_rate = 128,
    /// The most that the butterfly history adds to a move's logit.
    history_weight = 116,
    counter_move_weight = 73,
    follow_up_weight = 70,
    /// The share of the butterfly history that the next search starts with.
    history_keep = 32,

    /// The fours that one VCF search may try.
    vcf_budget = 40,
}
