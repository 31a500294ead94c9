//! Positions for the tests of every layer.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};
use rand::RngExt;

use super::{Board, Color, Game, Point, Rule};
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

/// Tests a property on `cases` values, which are the same on every run, and shrinks any failure.
#[track_caller]
pub(crate) fn for_all<S: Strategy>(
    cases: u32,
    values: S,
    property: impl Fn(S::Value) -> TestCaseResult,
) {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = ProptestConfig { cases, rng_seed, failure_persistence, ..Default::default() };
    if let Err(failure) = TestRunner::new(config).run(&values, property) {
        panic!("{failure}");
    }
}

/// Each of the rules.
pub(crate) fn rules() -> impl Strategy<Value = Rule> {
    prop::sample::select(Rule::ALL.to_vec())
}

/// Patterns in which nearly every three leads to another double three.
pub(crate) const NESTED_TILES: [&[&str]; 2] =
    [&[".X..X.", "X....X", "X....X", ".X..X.", "..XX..", "..XX.."], &[".XX..."]];

/// A renju board covered with `tile`. Each of `changes` then puts a stone on a point, or clears it.
pub(crate) fn tiled(size: usize, tile: &[&str], changes: &[(Point, Option<Color>)]) -> Game {
    let stone = |point: Point| {
        let row = tile[usize::from(point.y()) % tile.len()].as_bytes();
        let is_black = row[usize::from(point.x()) % row.len()] == b'X';
        let change = changes.iter().find(|&&(changed, _)| changed == point);
        Some((point, change.map_or(is_black.then_some(Color::Black), |&(_, stone)| stone)?))
    };
    let stones: Vec<_> = Board::new(size).points().filter_map(stone).collect();
    Game::from_stones(size, Rule::Renju, &stones, Color::Black).unwrap()
}

/// Variations of the [`NESTED_TILES`].
pub(crate) fn nested_three_games() -> impl Strategy<Value = Game> {
    let point = (0..18_u8, 0..18_u8).prop_map(|(x, y)| Point::new(x, y));
    let stone = prop::sample::select(&[None, Some(Color::Black), Some(Color::White)]);
    (prop::sample::select(&NESTED_TILES), prop::collection::vec((point, stone), 0..40))
        .prop_map(|(tile, changes)| tiled(18, tile, &changes))
}

/// [`crowded`] games under every rule. A failure shrinks to a smaller board and fewer moves.
pub(crate) fn crowded_games(
    sizes: std::ops::RangeInclusive<usize>,
    stones: std::ops::Range<usize>,
) -> impl Strategy<Value = Game> {
    (stones, sizes, rules(), any::<u64>().no_shrink()).prop_map(|(stones, size, rule, seed)| {
        crowded(&mut crate::random::generator(Some(seed)), size, rule, stones)
    })
}
