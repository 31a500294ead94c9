//! How a generation is made.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::game::Rule;

/// Each board's percentage of the games. 20×20 is Gomocup's main one, and renju the players'.
pub(super) const BOARDS: [(Rule, usize, u64); 5] = [
    (Rule::Freestyle, 15, 30),
    (Rule::Freestyle, 20, 25),
    (Rule::Renju, 15, 29),
    (Rule::Standard, 15, 12),
    (Rule::Caro, 15, 4),
];

/// A generation stores its own when it begins, so that new flags change only later ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub(crate) games: u64,
    pub(crate) nodes: u64,
    pub(crate) deep_nodes: u64,
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    /// How many of the latest generations' games are trained on.
    pub(crate) window: u16,
    /// More files of games to train on.
    pub(crate) extra: Vec<PathBuf>,
    /// Files of openings to keep out of training.
    pub(crate) hold_out: Vec<PathBuf>,
    pub(crate) test_games: u32,
    pub(crate) test_nodes: u64,
    /// The test's bounds in Elo.
    pub(crate) sprt: [f64; 2],
    pub(crate) seed: u64,
}

impl Recipe {
    pub(crate) const DEFAULT: Recipe = Recipe {
        games: 400_000,
        nodes: 250,
        deep_nodes: 1300,
        epochs: 14,
        rate: 0.008,
        window: 1,
        extra: Vec::new(),
        hold_out: Vec::new(),
        test_games: 1000,
        test_nodes: 10_000,
        sprt: [0.0, 15.0],
        seed: 1,
    };

    /// The defaults behind a checkpoint that has no recipe beside it.
    pub(crate) fn unstored() -> Recipe {
        Recipe { epochs: 2, rate: 0.006, window: 5, ..Recipe::DEFAULT }
    }
}
