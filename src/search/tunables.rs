//! The numbers that steer the search, each declared once.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:expr,)*) => {
        /// Depths are in 64ths of a ply, margins in score, and ranks in 64ths of a factor of e.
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

        #[cfg(feature = "tune")]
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
    /// Half the width of the first window around the previous iteration's value.
    aspiration = 33,
    /// The share of the downside less the upside that is added to an estimate.
    skew_weight = 8,
    /// The weight of the estimate's recent errors after the same last move...
    move_correction = 70,
    /// ...and after the same last two.
    pair_correction = 34,
    /// The 2048ths of an error that are learnt, for each ply of the search that showed it.
    correction_rate = 86,
    /// How strongly a correction is drawn back to nothing as it learns.
    correction_decay = 40,
    /// A node this far above beta is not searched...
    futility_base = 3,
    /// ...with this much more for each ply of depth.
    futility_slope = 60,
    /// ...and this share of a downside beyond the usual...
    futility_risk_base = 27,
    /// ...with this much more of it for each ply.
    futility_risk_slope = 33,
    /// ...and this much more when it faces an open three.
    threat_futility = 25,
    /// A node this far below alpha gets only a VCF search...
    razor_base = 39,
    /// ...with this much more for each ply of depth.
    razor_slope = 110,
    /// ...and this share of an upside beyond the usual...
    razor_hope_base = 29,
    /// ...with this much more of it for each ply.
    razor_hope_slope = 37,
    /// ...and this much less for each ply of a stored search that fell short of the estimate.
    razor_trust = 49,
    /// The moves tried at any node, once one of them does not lose...
    move_count_base = 3,
    /// ...and the sixteenths of a move added for each square ply of depth.
    move_count_slope = 8,
    /// A move ranked this far below the first is not tried...
    rank_gap_base = 148,
    /// ...with this much more for each ply of depth.
    rank_gap_slope = 35,
    /// ...and this much more at the root.
    root_rank_gap = 110,
    /// ...or elsewhere on the principal variation.
    principal_rank_gap = 32,
    /// ...and this much more for each 256 of swings beyond the usual.
    sharp_rank_gap = 42,
    /// ...and this much less for each 256 that the estimate is below alpha.
    deficit_rank_gap = 94,
    /// ...and this much less among defences.
    defence_rank_gap = 20,
    /// From this depth on, every block of an open three is tried.
    all_blocks_depth = 152,
    /// The reduction for each doubling of both depth and move number.
    late_reduction = 13,
    /// The reduction for each factor of e that a move ranks below the first.
    rank_reduction = 40,
    /// The extra reduction where a cut-off is expected.
    cut_reduction = 32,
    /// What is taken off reductions on the principal variation...
    principal_relief = 38,
    /// ...and among defences.
    defence_relief = 22,
    /// The depth lost by a node that has no move in the table.
    unguided_reduction = 41,
    /// The depth lost by a node's remaining moves each time that alpha rises.
    raised_reduction = 31,
    /// The depth that a move costs if it makes no threat...
    quiet_cost = 103,
    /// ...or an open three...
    three_cost = 54,
    /// ...or a four, together with its block.
    four_cost = 40,
    /// The same for a four that only puts off answering a threat.
    delay_cost = 31,
    /// The depth that a defence to an open three or a four-three costs.
    defence_cost = 29,
    /// From this depth on, a table move that alone holds the score is extended...
    singular_depth = 512,
    /// ...if all others fall short by this much for each ply of depth...
    singular_margin = 5,
    /// ...and by this much.
    singular_extension = 46,
    /// The most that a move's record of cut-offs adds to its rank.
    history_weight = 156,
    /// The fours that one VCF search may try.
    vcf_budget = 40,
}
