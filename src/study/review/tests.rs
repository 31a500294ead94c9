use super::*;
use crate::engine::Options;
use crate::game::samples::{played, points};
use crate::game::{Origin, Rule};
use tally::Tally;

fn reviewed(
    game: &Game,
    last: usize,
    limits: &Limits,
    progress: impl FnMut(usize),
) -> Vec<ReviewedMove> {
    let options = Options { hash_mb: 8, ..Options::strong() };
    let (mut engine, mut solver) =
        (Engine::new(options.clone()).unwrap(), Solver::new(options).unwrap());
    review(&mut engine, &mut solver, game, game.stones().len() - last, limits, progress).unwrap()
}

#[test]
fn the_fall_in_win_rate_names_the_fault() {
    let line = |name, value| Line::new(Score::Estimate(value), points(name), None);
    let fault = |name, value| Fault::of(&line(name, value), &line("h8", 0));
    // The win rate falls from 50% by 14.6, 15.7, 29.4 and 30.2 points.
    let faults = [None, Some(Fault::Mistake), Some(Fault::Mistake), Some(Fault::Blunder)];
    assert_eq!([-120, -130, -270, -280].map(|value| fault("a1", value)), faults);
    assert_eq!(fault("h8", -900), None);
}

#[test]
fn a_stop_keeps_the_moves_that_were_done() {
    let game = played(Rule::Freestyle, "b2n14b14n2h8");
    let run = |stop_at: usize| {
        let limits = Limits::nodes(500);
        let stop = |done| {
            if done == stop_at {
                limits.stop.raise();
            }
        };
        let moves = reviewed(&game, 5, &limits, stop);
        Vec::from_iter(moves.iter().map(|it| (it.number, it.point, it.score)))
    };
    let whole = run(usize::MAX);
    assert_eq!((whole.len(), whole[0].0), (5, 1));
    assert_eq!(run(2), whole[3..]);
}

#[test]
fn a_move_that_the_solver_proves_to_win_is_not_blamed() {
    // The win that c6 begins is far too long for a search of three plies.
    let game = played(Rule::Freestyle, "d11d9d10g10e10e8h11f9c10d7");
    let (mut engine, mut solver) =
        (Engine::new(Options::strong()).unwrap(), Solver::new(Options::strong()).unwrap());
    let mut slow = Line::new(Score::Estimate(0), points("c6"), None);
    let mut best = Line::new(Score::Win(9), points("a1"), None);
    let limits = Limits::depth(1).for_analysis();
    look_again(&mut engine, &mut solver, &game, [&mut slow, &mut best], &limits).unwrap();
    assert!(is_win(&slow) && slow.moves.len() > 9);
}

#[test]
fn each_verdict_says_why() {
    for (rule, moves, words) in [
        (Rule::Renju, "f8a1g8a15h6o1h7o15h8", "double three: a foul"),
        (Rule::Freestyle, "h8g8i8g9j8g10k8g11o15", "misses five"),
        (Rule::Freestyle, "h8a1i8a15j8o1o15", "misses a win by fours"),
        (Rule::Freestyle, "h8i8i10g9f9g10g7h9j7g11g12f11e12h11a1", "allows an open four at e11"),
        (Rule::Freestyle, "h8g8i8g9j8h10k8a1", "allows five at l8"),
    ] {
        let last = reviewed(&played(rule, moves), 1, &Limits::nodes(1000), |_| {}).remove(0);
        let reason = last.reason.map(|it| it.in_words(Origin::Top.on(15)));
        assert_eq!(reason.as_deref(), Some(words), "{moves}");
        assert!(Reason::is_worded(words) && !Reason::is_worded(&format!("{words}!")));
    }
}

#[test]
fn a_positional_verdict_names_a_fact_of_the_board() {
    // The moves so far; then the move played, the reply and the best move.
    for (moves, three, words) in [
        ("h8a1i8o1j8", "g8o15k8", "blocks at the wrong point"),
        ("h8g8i8a1j8o1", "k8l8j9", "wastes a four"),
        ("h8a1i8", "h9j8g8", "allows an attack from j8"),
        ("h8a1i8o1", "j8k8h9", "wastes a three, which is blocked at k8"),
        ("h8a1i8o1", "h9g8j8", "misses an attack from j8"),
        ("h8", "c8i9h9", "is too near the edge"),
        ("h8", "d8i9h9", "is too far from the other stones"),
        ("h8a1j9o1", "g8o15i8", "misses two open twos at i8"),
        ("h8a1j9", "g7i8h7", "allows two open twos at i8"),
        ("h8a1i8", "h9o15j8", "leaves an open two unblocked at j8"),
        ("h8h9", "j9o15i8", "misses an open two at i8"),
        ("h8", "h9i9g7", "leaves the opponent a strong point at i9"),
    ] {
        let (game, mut line) = (played(Rule::Freestyle, moves), points(three));
        let best = line.remove(2);
        let line = Line::new(Score::Estimate(0), line, None);
        let reason = Reason::of(&game, Fault::Mistake, &line, best).unwrap();
        assert_eq!(reason.in_words(Origin::Top.on(15)), words);
    }
}

#[test]
fn accuracy_leaves_out_the_moves_of_a_lost_game() {
    // Black has an open four, and is in no hurry.
    let game = played(Rule::Freestyle, "h8a1i8a15j8o1k8o15c3g8l8");
    let moves = reviewed(&game, 5, &Limits::nodes(500), |_| {});
    assert_eq!(Color::ALL.map(|color| Tally::of(&moves, color).accuracy()), [Some(1.0), None]);
    let game = played(Rule::Freestyle, "h8g8i8g9j8h10k8a1l8");
    let moves = reviewed(&game, 2, &Limits::nodes(500), |_| {});
    assert_eq!(Tally::of(&moves, Color::White).accuracy(), Some(0.0));
}
