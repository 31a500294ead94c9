use super::*;
use crate::game::samples::{played, points};
use crate::game::{Color, Rule, images};

const VCF: &str = "h8h9i10i9k10j9k9k8g9i7h10j10i11f8k11k12i12j7a1l11";
const VCT: &str = "h8h6h10j8i11g9i9k9l10i10h11h9";

fn composer() -> Composer {
    Composer::new(&Options::quick(), DEFAULT_NODES, &Stop::default()).unwrap()
}

fn puzzle(game: &Game) -> Option<Puzzle> {
    composer().find(game, game.stones().len()).pop()
}

fn set_up(rule: Rule, black: &str, white: &str) -> Game {
    let sides = [(black, Color::Black), (white, Color::White)];
    let stones = sides.map(|(names, color)| points(names).into_iter().map(move |it| (it, color)));
    Game::from_stones(15, rule, &Vec::from_iter(stones.into_iter().flatten()), Color::White)
        .unwrap()
}

#[test]
fn each_kind_is_found_with_its_answers() {
    let freestyle = |moves| played(Rule::Freestyle, moves);
    for (game, kind, answers, length) in [
        (freestyle(VCF), Kind::Vcf, "j12i13", 4),
        (freestyle(VCT), Kind::Vct, "k11", 4),
        (set_up(Rule::Freestyle, "h6j10k9k7i7", "j6h7i5l8k5"), Kind::Defence, "j8", 2),
        (set_up(Rule::Renju, "h6h7f10g9d8j8e4", "f8g8e5e6e7"), Kind::Trap, "e8", 3),
    ] {
        let found = puzzle(&game).unwrap_or_else(|| panic!("no {kind:?}"));
        let length_found = found.proof.winning_moves();
        assert_eq!((found.kind, found.answers, length_found), (kind, points(answers), length));
        assert_eq!(found.proof.verify(&Limits::default()), Verdict::Valid);
    }
}

#[test]
fn a_long_win_takes_a_higher_level_than_a_four_three() {
    let easy = puzzle(&set_up(Rule::Freestyle, "a2", "b2c2d2e3e4")).unwrap();
    assert!(easy.difficulty < puzzle(&played(Rule::Freestyle, VCT)).unwrap().difficulty);
}

#[test]
fn a_second_solution_or_a_second_defence_spoils_a_puzzle() {
    // In each corner, White has a four that makes a three.
    assert!(puzzle(&set_up(Rule::Freestyle, "a2", "b2c2d2e3e4")).is_some());
    assert!(puzzle(&set_up(Rule::Freestyle, "a2a14", "b2c2d2e3e4b14c14d14e13e12")).is_none());
    assert!(puzzle(&played(Rule::Freestyle, "h8h9i8g7j8")).is_none());
}

#[test]
fn a_win_by_threats_spoils_a_win_by_fours_unless_it_is_slower() {
    // Here d4 wins too, a move later.
    assert!(puzzle(&set_up(Rule::Freestyle, "a2g2", "b2c2d2e3e4")).is_some());
    // Without l11, the three at j11 wins in as many moves as the fours.
    assert!(puzzle(&played(Rule::Freestyle, VCF.strip_suffix("a1l11").unwrap())).is_none());
}

#[test]
fn the_rest_of_a_solution_is_no_new_puzzle() {
    let (game, setup) = (played(Rule::Freestyle, &format!("{VCF}j12k13")), points(VCF).len());
    assert!(puzzle(&game).is_some());
    let found = composer().find(&game, setup);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.game.stones().len())), [setup]);
}

#[test]
fn mirror_images_count_once() {
    let found = |symmetry: usize| {
        let moves = Vec::from_iter(points(VCF).into_iter().map(|it| images(it, 15)[symmetry]));
        vec![puzzle(&Game::from_moves(15, Rule::Freestyle, &moves).unwrap()).unwrap()]
    };
    let mut batch = Batch::new(None);
    assert_eq!([0, 5].map(|symmetry| batch.admit(found(symmetry)).len()), [1, 0]);
}

#[test]
fn a_stop_leaves_no_half_made_puzzle() {
    let (mut composer, game) = (composer(), played(Rule::Freestyle, VCF));
    composer.limits.stop.raise();
    assert!(composer.find(&game, 0).is_empty());
}
