//! The numbers that steer the search, each declared once.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:expr,)*) => {
        /// Depths are in 64ths of a ply, margins in score, and ranks in 64ths of a factor of e.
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
    aspiration = 26,
    /// A node this far above beta is not searched...
    futility_base = 22,
    /// ...with this much more for each ply of depth.
    futility_slope = 62,
    /// ...and this much more when it faces an open three.
    threat_futility = 26,
    /// A node this far below alpha gets only a VCF search...
    razor_base = 45,
    /// ...with this much more for each ply of depth.
    razor_slope = 112,
    /// The moves tried at any node, once one of them does not lose...
    move_count_base = 3,
    /// ...and the sixteenths of a move added for each square ply of depth.
    move_count_slope = 9,
    /// A move ranked this far below the first is not tried...
    rank_gap_base = 128,
    /// ...with this much more for each ply of depth.
    rank_gap_slope = 29,
    /// ...and this much more at the root.
    root_rank_gap = 85,
    /// From this depth on, every block of an open three is tried.
    all_blocks_depth = 150,
    /// The reduction for each doubling of both depth and move number.
    late_reduction = 13,
    /// The reduction for each factor of e that a move ranks below the first.
    rank_reduction = 39,
    /// The extra reduction where a cut-off is expected.
    cut_reduction = 18,
    /// What is taken off reductions on the principal variation.
    principal_relief = 42,
    /// The depth lost by a node that has no move in the table.
    unguided_reduction = 38,
    /// The depth lost by a node's remaining moves each time that alpha rises.
    raised_reduction = 26,
    /// The depth that a four costs, together with its block.
    four_cost = 47,
    /// The same for a four that only puts off answering a threat.
    delay_cost = 35,
    /// The depth that a defence to an open three or a four-three costs.
    defence_cost = 40,
    /// From this depth on, a table move that alone holds the score is extended...
    singular_depth = 480,
    /// ...if all others fall short by this much for each ply of depth...
    singular_margin = 3,
    /// ...and by this much.
    singular_extension = 40,
    /// The most that a move's record of cut-offs adds to its rank.
    history_weight = 84,
    /// The fours that one VCF search may try.
    vcf_budget = 40,
}
