use std::collections::HashSet;

use super::OpeningRule::{self, Rif, Soosyrv, Swap2, Taraguchi, Yamaguchi};
use super::choice::Choice;
use super::{Advice, Declarations, Stage, advise, renju};
use crate::engine::{Engine, Options};
use crate::game::samples::{played, points};
use crate::game::{Game, Rule, canonical};
use crate::random::generator;
use crate::search::Limits;

/// The Flower opening, which wins for Black, and the Comet, which wins for White.
const FLOWER: &str = "h8h7i7";
const COMET: &str = "h8i7f10";

fn engine() -> Engine {
    Engine::new(Options { hash_mb: 2, ..Options::default() }).unwrap()
}

fn stage(rule: OpeningRule, moves: &str, said: Declarations) -> Result<Stage, String> {
    Stage::new(rule, played(Rule::Renju, moves), said)
}

fn advice(rule: OpeningRule, moves: &str, said: Declarations) -> Advice {
    advice_within(30_000, rule, moves, said)
}

fn advice_within(nodes: u64, rule: OpeningRule, moves: &str, said: Declarations) -> Advice {
    let (stage, limits) = (stage(rule, moves, said).unwrap(), Limits::nodes(nodes));
    advise(&mut engine(), &mut generator(Some(1)), &stage, &limits, |_| {})
}

fn declared(number: usize) -> Declarations {
    Declarations { declared: Some(number), ..Declarations::default() }
}

fn offered(offers: &str) -> Declarations {
    Declarations { offers: points(offers), ..Declarations::default() }
}

fn swapped() -> Declarations {
    Declarations { swapped: true, ..Declarations::default() }
}

fn allows(choice: &Choice, advice: &Advice) -> bool {
    match choice {
        Choice::Swap => advice.swap == Some(true),
        Choice::Stay => advice.place.len() == 1,
        Choice::Place { squares, declare } => {
            (squares.len(), declare.is_some()) == (advice.place.len(), advice.declare.is_some())
                && advice.declare <= *declare
        }
        Choice::Offer { count } => advice.offer.len() == *count,
        Choice::Keep => advice.keep.is_some(),
    }
}

/// Follows the advice of both players, and returns a word for each thing that they did.
fn follow(rule: OpeningRule, seed: u64, limits: &Limits) -> String {
    let (mut engine, mut random) = (engine(), generator(Some(seed)));
    let (mut game, mut said, mut story) =
        (played(Rule::Renju, ""), Declarations::default(), Vec::new());
    while game.stones().len() < if matches!(rule, Swap2) && story.len() == 2 { 4 } else { 6 } {
        let stage = Stage::new(rule, game.clone(), said.clone()).unwrap();
        let advice = advise(&mut engine, &mut random, &stage, limits, |_| {});
        assert_eq!(advice.swap.is_some(), stage.may_swap() && advice.place.len() < 2);
        assert!(advice.keep.iter().all(|kept| said.offers.contains(kept)));
        assert!(stage.choices().iter().any(|choice| allows(choice, &advice)), "{advice:?}");
        for &point in advice.keep.iter().chain(&advice.place) {
            game.play(point).unwrap();
        }
        let words = [
            (advice.keep.is_some(), "keep"),
            (!advice.place.is_empty(), &*game.stones().len().to_string()),
            (advice.declare.is_some(), "declare"),
            (!advice.offer.is_empty(), "offer"),
        ]
        .map(|(done, word)| done.then(|| word.to_owned()));
        story.extend(words.into_iter().flatten());
        let (declared, swapped) = (said.declared.or(advice.declare), advice.swap == Some(true));
        said = Declarations { declared, offers: advice.offer, swapped };
        if rule == Swap2 && story == ["3", "5"] {
            story.push("chooses".into());
        }
    }
    story.join(" ")
}

#[test]
fn following_the_advice_takes_each_rule_through_its_steps() {
    let stopped = Limits::default();
    stopped.stop.raise();
    for (seed, limits) in [(1, Limits::nodes(5000)), (2, Limits::nodes(1)), (3, stopped)] {
        let story = |rule| follow(rule, seed, &limits);
        assert_eq!(story(Rif), "3 4 offer keep 6");
        assert_eq!(story(Yamaguchi), "3 declare 4 offer keep 6");
        assert_eq!(story(Soosyrv(8)), "3 4 declare offer keep 6");
        assert!(["1 2 3 4 offer keep 6", "1 2 3 4 5 6"].contains(&&*story(Taraguchi(10))));
        assert!(["3 4", "3 5 chooses 6"].contains(&&*story(Swap2)));
    }
}

#[test]
fn each_step_has_the_choices_that_its_rule_gives() {
    use Choice::{Keep, Offer, Stay, Swap};
    let place = |squares: &[usize], declare| Choice::Place { squares: squares.to_vec(), declare };
    let (four, five, none) = ("h8h7i7j6", "h8h7i7j6k5", Declarations::default);
    for (rule, moves, said, choices) in [
        (Swap2, "", none(), vec![place(&[15; 3], None)]),
        (Swap2, FLOWER, none(), vec![Swap, Stay, place(&[15; 2], None)]),
        (Swap2, FLOWER, swapped(), vec![Stay]),
        (Swap2, five, none(), vec![Swap, Stay]),
        (Rif, "h8", none(), vec![place(&[3, 5], None)]),
        (Rif, four, none(), vec![Offer { count: 2 }]),
        (Yamaguchi, "", none(), vec![place(&[1, 3, 5], Some(20))]),
        (Yamaguchi, FLOWER, declared(3), vec![Swap, place(&[15], None)]),
        (Soosyrv(8), FLOWER, swapped(), vec![place(&[15], Some(8))]),
        (Soosyrv(8), four, none(), vec![place(&[], Some(8))]),
        (Soosyrv(8), four, declared(5), vec![Swap, Offer { count: 5 }]),
        (Soosyrv(8), four, offered("a1b1"), vec![Keep]),
        (Taraguchi(10), "h8", none(), vec![Swap, place(&[3], None)]),
        (Taraguchi(10), four, none(), vec![Swap, place(&[9], None), Offer { count: 10 }]),
        (Taraguchi(10), four, swapped(), vec![place(&[9], None)]),
        (Taraguchi(10), five, swapped(), vec![Stay]),
    ] {
        assert_eq!(stage(rule, moves, said).unwrap().choices(), choices, "{rule} {moves}");
    }
}

#[test]
fn there_are_26_openings() {
    let openings = renju::openings(&played(Rule::Renju, ""), 3);
    assert_eq!(openings.len(), 26);
    assert_eq!(HashSet::<_>::from_iter(openings.iter().map(canonical)).len(), 26);
}

#[test]
fn a_player_takes_the_side_that_is_ahead() {
    for rule in [Rif, Swap2] {
        let swap = advice(rule, FLOWER, Declarations::default());
        assert_eq!((swap.swap, swap.place.len()), (Some(true), 0), "{rule}");
        let no_choice = advice(rule, FLOWER, swapped());
        assert_eq!((no_choice.swap, no_choice.place.len()), (None, 1), "{rule}");
    }
    let stay = advice(Yamaguchi, COMET, declared(8));
    assert_eq!((stay.swap, stay.place.len()), (Some(false), 1));
}

#[test]
fn a_longer_offer_is_worth_less_and_white_keeps_the_worst_of_it() {
    let moves = "h8h7i7g9";
    let offer =
        |count| advice(Soosyrv(20), moves, Declarations { swapped: true, ..declared(count) });
    let (one, twenty) = (offer(1), offer(20));
    assert!(one.black_win_rate.unwrap() > twenty.black_win_rate.unwrap() + 0.2);
    assert_eq!(twenty.offer.len(), 20);
    let kept = advice(Rif, moves, offered(&format!("{}a1", one.offer[0]))).keep;
    assert_eq!(kept, points("a1").pop());
}

#[test]
fn the_fourth_move_and_the_number_level_an_opening_that_wins() {
    // Both steps must agree on a sharp position, which takes longer searches than the other tests'.
    let advice = |moves: &str, said| advice_within(300_000, Soosyrv(8), moves, said);
    let Advice { place, declare, .. } = advice(FLOWER, swapped());
    let said = Declarations { swapped: true, ..declared(declare.unwrap()) };
    let offer = advice(&format!("{FLOWER}{}", place[0]), said);
    assert!((0.3..0.7).contains(&offer.black_win_rate.unwrap()), "{offer:?}");
}

#[test]
fn an_offer_has_no_mirror_twins() {
    for moves in ["h8h7i8i7", "h8h7i7i8"] {
        let said = Declarations { swapped: true, ..declared(20) };
        let offers = advice(Soosyrv(20), moves, said).offer;
        assert_eq!(offers.len(), 20);
        stage(Soosyrv(20), moves, Declarations { offers, ..Declarations::default() }).unwrap();
    }
}

#[test]
fn swap2_adds_two_stones_to_a_level_opening() {
    let adds_two = |seed| {
        let (mut engine, mut random) = (engine(), generator(Some(seed)));
        let mut next = |game: &Game| {
            let stage = Stage::new(Swap2, game.clone(), Declarations::default()).unwrap();
            advise(&mut engine, &mut random, &stage, &Limits::nodes(40_000), |_| {})
        };
        let three = next(&played(Rule::Standard, "")).place;
        next(&Game::from_moves(15, Rule::Standard, &three).unwrap()).place.len() == 2
    };
    assert!((0..80).any(adds_two));
}

#[test]
fn a_step_that_breaks_the_rule_is_named() {
    let none = Declarations::default;
    for (rule, moves, said, cause) in [
        (Rif, "h7", none(), "stone 1 must be on the centre"),
        (Soosyrv(8), "h8h10", none(), "stone 2 must be in the central 3x3"),
        (Yamaguchi, "h8h9h11", none(), "stone 3 must be in the central 5x5"),
        (Taraguchi(10), "h8h9h10h12", none(), "stone 4 must be in the central 7x7"),
        (Taraguchi(10), "h8h9h10h11h13", none(), "stone 5 must be in the central 9x9"),
        (Rif, "h8h9h10h11h12", none(), "after stone 4"),
        (Yamaguchi, "h8h9h10a1", none(), "needs the number"),
        (Rif, "h8h9h10a1", declared(2), "no number is declared"),
        (Soosyrv(8), "h8h9h10", declared(2), "declared with stone 4"),
        (Soosyrv(8), "h8h9h10a1", declared(9), "from 1 to 8"),
        (Rif, "h8h9h10", offered("a1b1"), "after stone 4"),
        (Rif, "h8h9h10a1", offered("b1"), "must have 2 fifth moves, not 1"),
        (Rif, "h8h9h10a1", offered("b1a1"), "offer 2 is not an empty point"),
        (Rif, "h8h9h10a1", offered("b1b1"), "offers 1 and 2 are the same"),
        (Soosyrv(8), "h8h9i8i9", offered("g8g9j8"), "offers 1 and 3 are the same"),
        (Swap2, "h8h9h10a1", offered("b1b2"), "no fifth moves are offered"),
        (Rif, "h8h9h10a1", swapped(), "no swap at this step"),
    ] {
        let error = stage(rule, moves, said).err().unwrap_or_default();
        assert!(error.contains(cause), "{rule} {moves}: {error}");
    }
    assert!(Stage::new(Rif, Game::new(19, Rule::Renju).unwrap(), none()).is_err());
}

#[test]
fn a_rule_is_known_by_its_usual_spellings() {
    let names = ["RIF", "Soosõrv-8", "soosyrv", "soosyrv4", "Taraguchi 10", "swap2", "Swap-2"];
    let rules = [Rif, Soosyrv(8), Soosyrv(8), Soosyrv(4), Taraguchi(10), Swap2, Swap2];
    assert_eq!(names.map(str::parse), rules.map(Ok));
    for name in ["", "swap", "rif2", "soosyrv-0", "taraguchi-99999999999999999999", "soosyrv-８"] {
        assert!(name.parse::<OpeningRule>().is_err(), "{name}");
    }
}
