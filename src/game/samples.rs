//! Positions for the tests of every layer.

use rand::RngExt;

use super::{Color, Game, Point, Rule};
use crate::random::Random;

/// The points of a pos string such as `h8i9`.
pub(crate) fn points(pos: &str) -> Vec<Point> {
    let spaced =
        pos.chars().flat_map(|c| c.is_ascii_alphabetic().then_some(' ').into_iter().chain([c]));
    spaced.collect::<String>().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The 15×15 game after the moves of a pos string.
pub(crate) fn played(rule: Rule, pos: &str) -> Game {
    Game::from_moves(15, rule, &points(pos)).unwrap()
}

/// A 15×15 position with the given stones.
pub(crate) fn set_up(rule: Rule, black: &str, white: &str, to_move: Color) -> Game {
    let stones = |pos, color| points(pos).into_iter().map(move |point| (point, color));
    let all: Vec<_> = stones(black, Color::Black).chain(stones(white, Color::White)).collect();
    Game::from_stones(15, rule, &all, to_move).unwrap()
}

/// An unfinished game of up to `stones` moves, each near an earlier one of its colour, so that
/// threats abound.
pub(crate) fn crowded(random: &mut Random, size: usize, rule: Rule, stones: usize) -> Game {
    let mut game = Game::new(size, rule).unwrap();
    let origin = Point::new(random.random_range(0..size as u8), random.random_range(0..size as u8));
    for _ in 0..stones * 20 {
        if game.stones().len() >= stones {
            break;
        }
        let own: Vec<Point> = game.moves().rev().skip(1).step_by(2).chain([origin]).collect();
        let anchor = own[random.random_range(0..own.len())];
        let offset = (random.random_range(-2..=2), random.random_range(-2..=2));
        let Some(point) = anchor.step(offset, 1, size) else { continue };
        if game.play(point).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
