use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::network::Network;
use super::patterns::{CODES, Patterns, codes};
use super::weights::{Kind, Weights};
use super::{Classic, Evaluator, Model, StaticEval};
use crate::game::samples::{crowded_games, for_all, played, points, set_up};
use crate::game::{Color, Game, Point, Rule};
use crate::pattern::{Cell, Position};

fn patterns() -> Patterns {
    Patterns::new(&Weights::built_in(Kind::Patterns).padded())
}

fn network() -> Network {
    Network::new(&Weights::built_in(Kind::Network).padded())
}

fn stored(version: u32) -> Network {
    let bytes: &[u8] = match version {
        1 => include_bytes!("../../tests/data/network-v1.weights"),
        2 => include_bytes!("../../tests/data/network-v2.weights"),
        3 => include_bytes!("../../tests/data/network-v3.weights"),
        4 => include_bytes!("../../tests/data/network-v4.weights"),
        _ => include_bytes!("../../tests/data/network-v5.weights"),
    };
    Network::new(&Weights::decode(bytes).unwrap().padded())
}

fn outputs(
    evaluator: &mut impl Evaluator,
    position: &Position,
    moves: &[Cell],
) -> (StaticEval, Vec<i32>) {
    let mut policy = [i32::MIN; _];
    evaluator.policy(position, moves.iter().copied().collect(), &mut policy);
    (evaluator.evaluate(position), moves.iter().map(|cell| policy[cell.index()]).collect())
}

fn fresh_outputs(model: &impl Model, game: &Game, moves: &[Point]) -> (StaticEval, Vec<i32>) {
    let position = Position::new(game);
    let cells: Vec<Cell> = moves.iter().map(|&point| position.cell(point)).collect();
    outputs(&mut model.evaluator(&position), &position, &cells)
}

fn assert_incremental_equals_rebuilt(model: &impl Model) {
    // Asked only now and then, it has several moves and undos to catch up on.
    let step = (prop::option::weighted(0.6, any::<Index>()), prop::bool::weighted(0.3));
    for_all(36, (crowded_games(5..=22, 0..9), vec(step, 0..120)), |(mut game, steps)| {
        let mut position = Position::new(&game);
        let mut evaluator = model.evaluator(&position);
        for (step, is_asked) in steps {
            if let Some(pick) = step.filter(|_| game.outcome().is_none()) {
                let cell = *pick.get(&Vec::from_iter(position.empty_cells()));
                position.play(cell);
                game.play(position.point(cell)).unwrap();
            } else if position.ply() > 0 {
                position.undo();
                game.undo();
            }
            if is_asked {
                let cells: Vec<Cell> = position.empty_cells().into_iter().collect();
                let points: Vec<Point> = game.board().empty_points().collect();
                prop_assert_eq!(
                    outputs(&mut evaluator, &position, &cells),
                    fresh_outputs(model, &game, &points)
                );
            }
        }
        Ok(())
    });
}

#[test]
fn every_evaluation_equals_a_rebuild_after_any_moves_and_undos() {
    assert_incremental_equals_rebuilt(&network());
    assert_incremental_equals_rebuilt(&patterns());
    assert_incremental_equals_rebuilt(&Classic::strings());
    assert_incremental_equals_rebuilt(&Classic::runs());
}

#[test]
fn a_cached_policy_is_given_only_for_the_same_moves_and_last_stones() {
    let (network, start) = (network(), played(Rule::Freestyle, "h8h9"));
    let mut position = Position::new(&start);
    let mut evaluator = network.evaluator(&position);
    for (line, moves) in
        [("i9g7j8", "a1i8"), ("j8g7i9", "a1i8"), ("i9g7j8", "i8k7"), ("i9g7j8", "a1i8")]
    {
        points(line).into_iter().for_each(|point| position.play(position.cell(point)));
        let cells = Vec::from_iter(points(moves).into_iter().map(|point| position.cell(point)));
        let game = played(Rule::Freestyle, &format!("h8h9{line}"));
        assert_eq!(
            outputs(&mut evaluator, &position, &cells),
            fresh_outputs(&network, &game, &points(moves))
        );
        (0..3).for_each(|_| position.undo());
    }
}

#[test]
fn turning_the_board_changes_no_opinion() {
    let (network, patterns) = (network(), patterns());
    let turn = |point: Point| Point::new(14 - point.y(), point.x());
    for_all(15, crowded_games(15..=15, 2..30), |game| {
        let rule = game.rule();
        let turned =
            Game::from_moves(15, rule, &game.moves().map(turn).collect::<Vec<_>>()).unwrap();
        let moves: Vec<Point> = game.board().empty_points().collect();
        let turned_moves: Vec<Point> = moves.iter().copied().map(turn).collect();
        assert_eq!(
            fresh_outputs(&network, &game, &moves),
            fresh_outputs(&network, &turned, &turned_moves)
        );
        assert_eq!(
            fresh_outputs(&patterns, &game, &moves),
            fresh_outputs(&patterns, &turned, &turned_moves)
        );
        Ok(())
    });
}

fn classic(model: &Classic, black: &str, white: &str) -> i32 {
    fresh_outputs(model, &set_up(Rule::Freestyle, black, white, Color::Black), &[]).0.value
}

#[test]
fn strings_have_their_listed_scores() {
    // Along the top edge, no other line has room for a string.
    let score = |black| classic(&Classic::strings(), black, "");
    assert_eq!(score("h1"), 2 * 20);
    assert_eq!(score("g1h1"), 120);
    assert_eq!(score("f1h1"), 2 * 120);
    assert_eq!(score("f1g1h1"), 2 * 720);
    assert_eq!(score("e1f1h1"), 720);
    assert_eq!(score("e1f1g1h1"), 4320 + 2 * 720);
    assert_eq!(score("a1b1d1e1"), 720);
    assert_eq!(score("a1b1c1d1e1"), 50_000 + 720);
    assert_eq!(classic(&Classic::strings(), "h1", "h8"), 2 * 20 - 8 * 20);
}

#[test]
fn runs_have_their_listed_scores() {
    let score = |black, white| classic(&Classic::runs(), black, white);
    assert_eq!(score("h8", ""), 4 * 10);
    assert_eq!(score("a1", ""), 3);
    assert_eq!(score("g8h8", ""), 100 + 6 * 10);
    assert_eq!(score("f8g8h8", ""), 1000 + 9 * 10);
    assert_eq!(score("e8f8g8h8", ""), 10_000 + 12 * 10);
    assert_eq!(score("d8e8f8g8h8i8", ""), 100_000 + 18 * 10);
    assert_eq!(score("e8f8g8h8", "i8"), 1000 + 12 * 10 - (1 + 3 * 10));
    assert_eq!(score("f8g8h8", "e8i8"), 9 * 10 - 2 * (1 + 3 * 10));
}

#[test]
fn every_code_is_used_and_in_range() {
    let used: std::collections::BTreeSet<usize> = codes().iter().map(|&code| code.into()).collect();
    assert!(used.into_iter().eq(0..CODES));
}

#[test]
fn damaged_weights_are_refused_with_the_cause() {
    let weights = Weights::built_in(Kind::Patterns);
    let good = weights.encode();
    assert_eq!(Weights::decode(&good).unwrap(), weights);
    let refusal = |bytes: &[u8]| Weights::decode(bytes).unwrap_err().to_string();
    let altered = |at: usize| [&good[..at], &[good[at] ^ 12], &good[at + 1..]].concat();
    assert!(refusal(b"").contains("not a wuzi weights file"));
    assert!(refusal(&good[..12]).contains("cut short"));
    assert!(refusal(&good[..good.len() - 1]).contains("bytes long"));
    assert!(refusal(&altered(8)).contains("version 9"));
    let resealed = |bytes: &[u8]| crate::container::seal::<8>(bytes[..bytes.len() - 8].to_vec());
    assert!(refusal(&resealed(&altered(10))).contains("unknown kind"));
    assert!(refusal(&resealed(&good[..good.len() - 2])).contains("weights instead of"));
    assert!(refusal(&resealed(&altered(16))).contains("this wuzi has room for 1×"));
    assert!(refusal(&resealed(&[&good[..12], &[0xff; 20]].concat())).contains("cut short"));
    assert!(refusal(&altered(500)).contains("checksum"));
}

#[test]
fn weights_of_every_version_keep_their_meaning() {
    let (game, moves) = (played(Rule::Renju, "h8h9h6i10i6i9g9g8j11i7"), points("i8j9"));
    // The sample of version 5 is smaller than the engine's shape, in rows and in columns.
    let opinions = [
        ([73, 100, 100], [115, -117]),
        ([-32, 126, 170], [141, -40]),
        ([-71, 123, 197], [147, -40]),
        ([-61, 147, 156], [186, -49]),
        ([267, 109, -22], [65, -21]),
    ];
    for (version, ([value, upside, downside], logits)) in (1..).zip(opinions) {
        let expected = (StaticEval { value, upside, downside }, logits.to_vec());
        assert_eq!(fresh_outputs(&stored(version), &game, &moves), expected);
    }
    let patterns = Weights::decode(include_bytes!("../../tests/data/patterns-v1.weights")).unwrap();
    assert_eq!(
        fresh_outputs(&Patterns::new(&patterns.padded()), &game, &moves),
        (StaticEval::plain(-12), vec![-95, -147])
    );
}
