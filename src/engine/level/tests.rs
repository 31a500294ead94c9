use std::collections::HashSet;

use super::*;
use crate::engine::Options;
use crate::game::samples::{played, points, set_up};
use crate::game::{Color, Rule};
use crate::random::generator;

fn player(level: f64, game: Game) -> Engine {
    let options = Options { seed: Some(1), ..Options::quick() };
    let mut engine = Engine::new(options.with_level(level).unwrap()).unwrap();
    engine.set_game(game);
    engine
}

fn choices(engine: &mut Engine, count: usize) -> Vec<Point> {
    (0..count).map(|_| engine.level_choice(&Limits::default()).unwrap().point).collect()
}

#[test]
fn what_is_hard_to_see_takes_more_attention() {
    let attention_for = |moves| {
        let game = played(Rule::Freestyle, moves);
        (-100..100).find(|&tenths| View::of(&game, f64::from(tenths) / 10.0).game == game).unwrap()
    };
    let solid = attention_for("g8a1h8o1i8");
    assert!(attention_for("g8f8h8a1i8o1j8") < solid, "a four");
    for (harder, why) in [
        ("g8a1h8o1j8", "broken"),
        ("g7a1h8o1i9", "diagonal"),
        ("g8a1h8o1i8a15o15", "far from the last stones"),
        ("g8c2h8d2i8", "beside a plan"),
        ("g8a1h8o1i9a15i10", "a double three to come"),
    ] {
        assert!(attention_for(harder) > solid, "{why}");
    }
}

#[test]
fn level_one_blocks_a_solid_three_far_more_often_than_a_broken_diagonal() {
    let blocked = |level, moves, blocks| {
        let replies = choices(&mut player(level, played(Rule::Freestyle, moves)), 200);
        replies.iter().filter(|it| points(blocks).contains(it)).count()
    };
    let diagonal = |level| blocked(level, "g7g9h8k7j10", "f6i9k11");
    assert!(blocked(1.0, "g8g10h8k6i8", "f8j8") >= diagonal(1.0) + 40);
    assert!(diagonal(9.0) >= 198);
}

#[test]
fn a_player_may_miss_a_win_but_never_a_five() {
    let wins = |black, white, winning| {
        let game = set_up(Rule::Freestyle, black, white, Color::Black);
        choices(&mut player(1.0, game), 100).iter().filter(|&&it| it == points(winning)[0]).count()
    };
    assert!((10..90).contains(&wins("g7h8j10", "a1o1", "i9")));
    assert_eq!(wins("f6g7h8j10", "b2c2d2e2", "i9"), 100);
}

#[test]
fn replies_vary_and_stay_near() {
    for level in (1..=9).map(f64::from) {
        let replies = choices(&mut player(level, played(Rule::Freestyle, "h8")), 40);
        assert!(replies.iter().all(|it| it.distance(Point::new(7, 7)) <= 2));
        assert!(HashSet::<_>::from_iter(replies).len() >= 4, "level {level}");
    }
}

#[test]
fn a_hint_changes_no_move() {
    let replies = |hints: bool| {
        let mut engine = player(8.0, played(Rule::Freestyle, "h8i9i7g9h9h7"));
        if hints {
            engine.think(&Limits::nodes(20_000).for_analysis()).unwrap();
        }
        Vec::from_iter(
            (0..10).map(|_| engine.level_choice(&Limits::default()).map(|it| (it.point, it.nodes))),
        )
    };
    assert_eq!(replies(true), replies(false));
}

#[test]
fn another_network_changes_no_move() {
    let replies = |options| {
        let options = Options { level: 8, seed: Some(1), ..options };
        let mut engine = Engine::new(options).unwrap();
        engine.set_game(played(Rule::Freestyle, "h8i9i7g9h9h7"));
        choices(&mut engine, 20)
    };
    let older = Options::with_weights(include_bytes!("../../../tests/data/network-v2.weights"));
    assert_eq!(replies(older), replies(Options::strong()));
}

#[test]
fn a_move_that_overlooks_a_three_is_scored_as_lost_but_not_resigned() {
    let mut engine = player(1.0, played(Rule::Freestyle, "g7g9h8k7j10"));
    let mut losses = 0;
    for _ in 0..20 {
        let found = engine.think(&Limits::default()).unwrap();
        if !points("f6i9k11").contains(&found.best_move()) {
            assert_eq!((found.score(), found.is_lost()), (Score::Loss(4), false));
            losses += 1;
        }
    }
    assert!(losses > 0);
    let mut lost = player(1.0, set_up(Rule::Freestyle, "g8h8i8j8", "a1", Color::White));
    assert!(lost.think(&Limits::default()).unwrap().is_lost());
}

#[test]
fn moves_come_to_mind_as_often_as_the_tempered_policy_says() {
    let (moves, mut random) = (points("a1b1"), generator(Some(1)));
    for (temperature, expected) in [(1.0, 900), (2.0, 750)] {
        let mut first = || draw(moves.iter().copied().zip([0.9, 0.1]), temperature, &mut random)[0];
        assert!((0..1000).filter(|_| first() == moves[0]).count().abs_diff(expected) < 40);
    }
}

#[test]
fn every_half_level_is_more_skilled_than_the_last() {
    let skills = Vec::from_iter((2..20).map(|halves| Skill::of(f64::from(halves) / 2.0).unwrap()));
    assert!(skills.is_sorted_by(|low, high| {
        low.oversight > high.oversight
            && low.temperature >= high.temperature
            && low.breadth <= high.breadth
            && low.nodes <= high.nodes
    }));
    assert!(Skill::of(9.99).is_some() && Skill::of(10.0).is_none());
}
