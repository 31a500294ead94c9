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
    aspiration_reduction = 19,

    // Correction history.
    /// The weight of the correction for the last move.
    move_correction = 83,
    /// The weight of the correction for the last two moves.
    pair_correction = 40,
    /// The 2048ths of an error that are learnt, for each ply of the search that showed it.
    correction_rate = 66,
    /// How strongly a correction is drawn back to nothing as it learns.
    correction_decay = 45,

    /// A bound replaces the position's table entry if it is no more than this much shallower.
    tt_replace_slack = 192,
    /// A bound settles a node if it is no more than this much shallower. Depths come in fractions,
    /// so a near miss is common.
    tt_cutoff_slack = 5,
    /// Added to that for each four plies of depth.
    tt_cutoff_slope = 4,

    // Reverse futility pruning. A slope is for each ply of depth.
    rfp_base = -12,
    rfp_slope = 46,
    /// The share of a downside beyond the usual that is added to the margin.
    rfp_downside_base = 25,
    rfp_downside_slope = 31,
    /// Added to the margin for each ply of a stored search that beat the static eval.
    rfp_tt_slope = 17,
    /// The share of the way from the static eval to beta that the returned value goes.
    rfp_blend = 30,
    /// The same for a node whose moves were searched, and reached beta.
    fail_high_blend = 13,

    // Razoring.
    razor_base = 28,
    razor_slope = 91,
    /// Sixteenths for each square ply, so that a long search gets past a poor static eval.
    razor_curve = 179,
    /// The share of an upside beyond the usual that is added to the margin.
    razor_upside_base = 29,
    razor_upside_slope = 49,
    /// Taken off the margin for each ply of a stored search that fell short of the static eval.
    razor_tt_slope = 56,
    /// The share of the way from the static eval to alpha that the returned value goes.
    razor_blend = 10,

    // Late move pruning, in sixteenths of a move.
    /// The moves tried at any node, once one of them does not lose.
    lmp_base = 54,
    /// Added for each square ply of depth.
    lmp_slope = 7,

    // Policy pruning: a move whose logit is this far below the first move's is not tried.
    policy_pruning_base = 115,
    policy_pruning_slope = 34,
    /// Added at the root.
    policy_pruning_root = 119,
    /// Added at other PV nodes.
    policy_pruning_pv = 35,
    /// Added for each 256 of upside and downside beyond the usual.
    policy_pruning_sharp = 60,
    /// Taken off for each 256 that the static eval is below alpha.
    policy_pruning_deficit = 123,
    /// Taken off among defences.
    policy_pruning_defence = 9,
    /// From this depth on, no block of an open three is pruned.
    all_blocks_depth = 150,

    // Late move reductions.
    /// The reduction for each doubling of both depth and move number.
    lmr_scale = 11,
    /// The reduction for each factor of e that a move is less likely than the first.
    lmr_policy = 30,
    /// Added at cut nodes.
    lmr_cut_node = 72,
    /// Taken off at PV nodes.
    lmr_pv = 24,
    /// Added at the root.
    lmr_root = 18,
    /// Added for a four that builds nothing.
    lmr_idle_four = 45,
    /// Taken off for an open three, or a four that builds on another line.
    lmr_threat = 20,
    /// A reduced move that beats alpha by more than this is searched again deeper than usual.
    deeper_margin = 101,
    deeper_extension = 25,
    /// One that beats it by less than this is searched again less deeply.
    shallower_margin = 22,
    shallower_reduction = 49,

    // Other reductions.
    /// The depth lost in each four plies by a node that is a whole downside above beta.
    excess_reduction = 21,
    /// The depth gained likewise by one that is a whole upside below alpha, yet was not razored.
    deficit_extension = 10,
    /// The depth gained for each 256 of upside and downside beyond the usual.
    sharp_extension = 17,
    /// The depth lost by a PV node.
    pv_reduction = 6,
    /// Internal iterative reduction: the depth lost by a node that has no move in the table.
    iir_reduction = 29,
    /// Added at cut nodes.
    iir_cut_node = 19,
    iir_depth = 192,
    /// The depth lost by a PV node whose move in the table comes from a much shallower search.
    stale_reduction = 25,
    /// The depth lost by a node's remaining moves each time that alpha rises.
    alpha_raise_reduction = 35,
    alpha_raise_depth = 192,

    // The depth that a move costs.
    quiet_cost = 100,
    three_cost = 75,
    /// A four, together with its block.
    four_cost = 41,
    /// A four that only puts off answering a threat.
    delay_cost = 17,
    /// A defence to an open three or a four-three.
    defence_cost = 23,

    // Singular extension.
    /// The least depth at which the table's move is tested.
    singular_depth = 343,
    /// How much shallower than the node the table's entry may be.
    singular_tt_slack = 192,
    /// How far all other moves must fall short, for each ply of depth.
    singular_margin = 4,
    singular_extension = 66,

    // History heuristic.
    /// The bonus for a cut-off.
    history_base = 34,
    history_slope = 39,
    /// The counter-move and follow-up histories get this share of that bonus.
    continuation_rate = 99,
    /// The most that the butterfly history adds to a move's logit.
    history_weight = 113,
    counter_move_weight = 68,
    follow_up_weight = 82,
    /// The share of the butterfly history that the next search starts with.
    history_keep = 32,

    /// The fours that one VCF search may try.
    vcf_budget = 46,
}
