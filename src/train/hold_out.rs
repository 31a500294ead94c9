//! Keeping test openings out of training.

use std::collections::HashSet;

use super::data::PlayedGame;
use crate::game::{Game, Point, Rule, canonical};

/// Drops each game that passes through one of `openings`, in any rotation or reflection, whatever
/// its rule. Returns how many.
pub(crate) fn hold_out(games: &mut Vec<PlayedGame>, openings: &[Vec<Point>]) -> usize {
    let position = |size: usize, moves: &[Point]| {
        Game::from_moves(size, Rule::Freestyle, moves).ok().map(|game| (size, canonical(&game)))
    };
    let sizes: HashSet<usize> = games.iter().map(|game| game.size).collect();
    let lengths: HashSet<usize> = openings.iter().map(Vec::len).collect();
    let placings = sizes.iter().flat_map(|&size| openings.iter().map(move |moves| (size, moves)));
    let reserved: HashSet<_> = placings.filter_map(|(size, moves)| position(size, moves)).collect();
    let before = games.len();
    games.retain(|game| {
        let played = game.turns.iter().map(|turn| turn.played);
        let moves: Vec<Point> = game.opening.iter().copied().chain(played).collect();
        let mut met =
            lengths.iter().filter_map(|&length| position(game.size, moves.get(..length)?));
        !met.any(|position| reserved.contains(&position))
    });
    before - games.len()
}
