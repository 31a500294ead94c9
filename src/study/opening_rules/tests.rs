use std::collections::HashSet;

use super::OpeningRule::{self, Rif, Soosyrv, Swap2, Taraguchi, Yamaguchi};
use super::choice::Choice;
use super::probe::Scorer;
use super::{Advice, Declarations, Stage, advise, renju};
use crate::engine::{Engine, Options};
use crate::game::samples::{played, points};
use crate::game::{Color, Game, Point, Rule, canonical};
use crate::random::generator;
use crate::search::{Limits, Line, Score};

const FLOWER: &str = "h8h7i7";
/// Openings that have no symmetry.
const THREE: &str = "h8h7j9";
const FOUR: &str = "h8h7j9e6";

fn engine() -> Engine {
    Engine::new(Options::quick()).unwrap()
}

fn stage(rule: OpeningRule, moves: &str, said: Declarations) -> Result<Stage, String> {
    Stage::new(rule, played(Rule::Renju, moves), said)
}

/// Gives Black's score after a list of moves, and looks one move ahead.
struct Script<F>(F);

impl<F: Fn(&[Point]) -> i32> Scorer for Script<F> {
    fn rank(&mut self, game: &Game, limits: &Limits) -> (Vec<Line>, u64) {
        let sign = if game.to_move() == Color::Black { 1 } else { -1 };
        let line = |point| {
            let moves = Vec::from_iter(game.moves().chain([point]));
            Line::new(Score::Estimate(sign * self.0(&moves)), vec![point], None)
        };
        let allowed = game.board().empty_points().filter(|it| !limits.excluded.contains(it));
        let mut lines = Vec::from_iter(allowed.map(line));
        lines.sort_by_key(|line| -line.score.rank());
        lines.truncate(limits.lines.unwrap_or(1));
        (lines, limits.nodes.unwrap_or(1))
    }
}

fn advice(
    script: impl Fn(&[Point]) -> i32,
    rule: OpeningRule,
    moves: &str,
    said: Declarations,
) -> Advice {
    let (stage, limits) = (stage(rule, moves, said).unwrap(), Limits::nodes(200_000));
    advise(&mut Script(script), &mut generator(Some(1)), &stage, &limits, |_| {})
}

/// Black's fifth move is worth 100 on a1, 50 on b1, 0 on c1, and ever less further on.
fn by_fifth(moves: &[Point]) -> i32 {
    moves.get(4).map_or(0, |fifth| 100 - 50 * (i32::from(fifth.x()) + 15 * i32::from(fifth.y())))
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
fn twins_are_listed_just_where_an_offer_of_them_is_refused() {
    for (moves, sets) in [("h8h9h10h7", 105), ("h8h7i7j6", 0)] {
        let twins = stage(Rif, moves, Declarations::default()).unwrap().twins().unwrap();
        assert_eq!(twins.len(), sets);
        for offers in twins {
            let said = Declarations { offers, ..Declarations::default() };
            assert!(stage(Rif, moves, said).is_err_and(|it| it.contains("symmetry")));
        }
    }
    assert_eq!(stage(Rif, "h8", Declarations::default()).unwrap().twins(), None);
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
        let turn = |score, said| {
            let Advice { swap, place, .. } = advice(|_| score, rule, THREE, said);
            (swap, place.len())
        };
        assert_eq!(turn(200, Declarations::default()), (Some(true), 0), "{rule}");
        assert_eq!(turn(-200, Declarations::default()), (Some(false), 1), "{rule}");
        assert_eq!(turn(200, swapped()), (None, 1), "{rule}");
    }
}

#[test]
fn black_offers_its_best_fifth_moves_and_white_keeps_the_worst() {
    let offer = advice(by_fifth, Soosyrv(8), FOUR, Declarations { swapped: true, ..declared(3) });
    assert_eq!((offer.offer, offer.black_win_rate), (points("a1b1c1"), Some(0.5)));
    assert_eq!(advice(by_fifth, Soosyrv(8), FOUR, offered("a1d1b1")).keep, points("d1").pop());
}

#[test]
fn the_fourth_move_and_the_number_level_an_opening_that_wins() {
    let level = points("e6");
    let script = |moves: &[Point]| by_fifth(moves) + if moves[3] == level[0] { 0 } else { 1000 };
    let Advice { place, declare, .. } = advice(script, Soosyrv(8), THREE, swapped());
    assert_eq!((place, declare), (level, Some(3)));
}

#[test]
fn an_offer_has_no_mirror_twins() {
    for moves in ["h8h7i8i7", "h8h7i7i8"] {
        let said = Declarations { swapped: true, ..declared(20) };
        let offers = advice(|_| 0, Soosyrv(20), moves, said).offer;
        assert_eq!(offers.len(), 20);
        stage(Soosyrv(20), moves, Declarations { offers, ..Declarations::default() }).unwrap();
    }
}

#[test]
fn swap2_opens_with_level_stones() {
    let script = |moves: &[Point]| 100 * i32::from(moves[2].x() % 3);
    let opening = advice(script, Swap2, "", Declarations::default());
    assert_eq!((opening.place.len(), script(&opening.place)), (3, 0));
}

#[test]
fn swap2_adds_two_stones_to_a_level_opening_if_it_stays_level() {
    let added = |later: i32| {
        let script = |moves: &[Point]| if moves.len() > 4 { later } else { -1 };
        advice(script, Swap2, THREE, Declarations::default()).place.len()
    };
    assert_eq!([added(0), added(300)], [2, 1]);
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
