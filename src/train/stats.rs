//! What a set of self-play games holds.

use std::collections::BTreeMap;
use std::iter::Sum;

use serde::Serialize;

use super::games::PlayedGame;
use crate::game::{Color, Rule};

/// Counts for each kind of game.
#[derive(Default)]
pub(crate) struct Stats(BTreeMap<(Option<u16>, usize, usize), Counts>);

/// A kind of game. Version 1 games have no generation.
pub(crate) struct Kind {
    pub(crate) generation: Option<u16>,
    pub(crate) rule: Rule,
    pub(crate) size: usize,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) games: u64,
    pub(crate) positions: u64,
    pub(crate) black_wins: u64,
    pub(crate) draws: u64,
    /// The positions whose result the solver proved.
    pub(crate) proved: u64,
    /// The nodes behind all labels, as far as they were recorded.
    pub(crate) nodes: u64,
}

impl Stats {
    pub(crate) fn add(&mut self, game: &PlayedGame) {
        let generation = game.origin.map(|origin| origin.generation);
        let counts = self.0.entry((generation, game.rule as usize, game.size)).or_default();
        let own = Counts {
            games: 1,
            positions: game.turns.len() as u64,
            black_wins: (game.winner == Some(Color::Black)).into(),
            draws: game.winner.is_none().into(),
            proved: game.turns.iter().map(|turn| u64::from(turn.is_proved)).sum(),
            nodes: game.turns.iter().map(|turn| u64::from(turn.nodes)).sum(),
        };
        *counts = [*counts, own].into_iter().sum();
    }

    /// By generation, then rule, then size.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (Kind, Counts)> {
        self.0.iter().map(|(&(generation, rule, size), &counts)| {
            (Kind { generation, rule: Rule::ALL[rule], size }, counts)
        })
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(all: I) -> Counts {
        all.fold(Counts::default(), |a, b| Counts {
            games: a.games + b.games,
            positions: a.positions + b.positions,
            black_wins: a.black_wins + b.black_wins,
            draws: a.draws + b.draws,
            proved: a.proved + b.proved,
            nodes: a.nodes + b.nodes,
        })
    }
}
