use super::samples::{played, points, set_up};
use super::{Color, Foul, Game, GameError, Outcome, Point, Rule};

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn black_wins(rule: Rule, black: &str, white: &str, at: &str) -> bool {
    set_up(rule, black, white, Color::Black).board().makes_five(point(at), Color::Black, rule)
}

fn foul(black: &str, white: &str, at: &str) -> Option<Foul> {
    set_up(Rule::Renju, black, white, Color::Black).board().foul(point(at))
}

#[test]
fn notation_round_trips_and_refuses_nonsense() {
    assert_eq!(point("H8"), Point::new(7, 7));
    assert_eq!(Point::new(8, 19).to_string(), "i20");
    for bad in ["", "h", "8", "h0", "h+8", "h256", "é8", "hh8"] {
        assert!(bad.parse::<Point>().is_err(), "{bad}");
    }
}

#[test]
fn each_rule_judges_fives_sixes_and_caps() {
    let verdicts = |black, white, at| Rule::ALL.map(|rule| black_wins(rule, black, white, at));
    assert_eq!(verdicts("b1c1d1e1", "", "f1"), [true; 5]);
    assert_eq!(verdicts("b1c1d1e1g1", "", "f1"), [true, false, false, true, false]);
    assert_eq!(verdicts("b1c1d1e1", "a1g1", "f1"), [true, true, true, false, false]);
    assert_eq!(verdicts("a1b1c1d1", "f1", "e1"), [true; 5], "the edge is no cap");
}

#[test]
fn white_wins_renju_with_an_overline() {
    let mut game = set_up(Rule::Renju, "", "b1c1d1e1g1", Color::White);
    game.play(point("f1")).unwrap();
    let row = points("b1c1d1e1f1g1");
    assert_eq!(game.outcome(), Some(&Outcome::Five { winner: Color::White, row }));
}

#[test]
fn fouls_follow_the_rules_order() {
    assert_eq!(foul("c8d8e8g8h8", "", "f8"), Some(Foul::Overline));
    assert_eq!(foul("c8d8e8g8h8f4f5f6f7", "", "f8"), None, "a five wins first");
    for one_line in ["e8g8i8k8", "e8f8i8k8l8", "d8e8f8j8k8l8"] {
        assert_eq!(foul(one_line, "", "h8"), Some(Foul::DoubleFour), "{one_line}");
    }
    assert_eq!(foul("f8g8h6h7", "", "h8"), Some(Foul::DoubleThree));
    assert_eq!(foul("e8f8g8h6h7", "", "h8"), None, "a four-three is legal");
    assert_eq!(foul("f8g8h6h7", "d8j8", "h8"), None, "a hemmed three is no three");
}

#[test]
fn a_three_whose_four_is_forbidden_is_false() {
    assert_eq!(foul("f8g8h6h7", "d8", "h8"), Some(Foul::DoubleThree));
    assert_eq!(foul("f8g8h6h7i10i11i12i7i9", "d8i6", "i8"), Some(Foul::Overline));
    assert_eq!(foul("f8g8h6h7i10i11i12i7i9", "d8i6", "h8"), None);
}

#[test]
fn a_foul_ends_the_game_and_undo_reopens_it() {
    let mut game = played(Rule::Renju, "f8a1g8a3h6a5h7a7h8");
    assert_eq!(game.outcome(), Some(&Outcome::Foul(Foul::DoubleThree)));
    let rebuilt = Game::from_stones(15, Rule::Renju, game.stones(), Color::White).unwrap();
    assert_eq!(rebuilt, game);
    assert!(matches!(game.play(point("a9")), Err(GameError::Over(_))));
    assert_eq!(game.undo(), Some(point("h8")));
    assert_eq!((game.outcome(), game.forbidden_points()), (None, points("h8")));
}

#[test]
fn bad_moves_change_nothing() {
    let mut game = played(Rule::Freestyle, "h8");
    let before = game.clone();
    assert_eq!(game.play(point("h8")), Err(GameError::Occupied(point("h8"))));
    assert_eq!(game.play(point("p1")), Err(GameError::OffBoard(point("p1"), 15)));
    assert_eq!(game, before);
    assert_eq!(Game::new(23, Rule::Freestyle), Err(GameError::Size(23)));
}

#[test]
fn a_full_board_is_a_draw() {
    let color = |p: Point| Color::ALL[usize::from((p.x() / 2 + p.y()) % 2)];
    let stones: Vec<_> = super::Board::new(5).points().map(|p| (p, color(p))).collect();
    let game = Game::from_stones(5, Rule::Freestyle, &stones, Color::Black).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::Draw));
}
