use std::collections::HashSet;
use std::time::Duration;

use super::{Engine, Evaluation, Options};
use crate::game::samples::{crowded, played, points, set_up};
use crate::game::{Color, Game, GameError, Outcome, Point, Rule};
use crate::platform::Instant;
use crate::random::generator;
use crate::search::{Analysis, Limits, Score};

fn engine(options: Options) -> Engine {
    Engine::new(Options { hash_mb: 2, ..options }).unwrap()
}

/// Black's stones are a knight's move apart, as are White's, so each blocks every line.
fn dead_lattice() -> Vec<Point> {
    let lattice = |rest: u8| {
        let points = (0..15).flat_map(|y| (0..15).map(move |x| Point::new(x, y)));
        points.filter(move |point| (point.x() + 2 * point.y()) % 5 == rest)
    };
    lattice(0).zip(lattice(2)).flat_map(<[Point; 2]>::from).collect()
}

fn think(game: Game, limits: &Limits) -> Analysis {
    let mut engine = engine(Options::quick());
    engine.set_game(game);
    engine.think(limits).unwrap()
}

fn play_out(engines: &mut [Engine; 2], mut game: Game, limits: &Limits) -> Game {
    while game.outcome().is_none() {
        let engine = &mut engines[game.to_move().index()];
        engine.set_game(game.clone());
        game.play(engine.think(limits).unwrap().best_move()).unwrap();
    }
    game
}

#[test]
fn the_first_stone_is_the_centre_and_the_second_varies() {
    let mut engine = engine(Options::quick());
    assert_eq!(engine.think(&Limits::nodes(1000)).unwrap().best_move(), Point::new(7, 7));
    engine.play(Point::new(7, 7)).unwrap();
    let mut reply = || {
        engine.forget();
        engine.think(&Limits::nodes(1000)).unwrap().best_move()
    };
    assert!((0..30).map(|_| reply()).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn a_seed_and_a_node_limit_repeat_a_game() {
    let options = Options { seed: Some(7), ..Options::quick() };
    let mut engines = [engine(options.clone()), engine(options)];
    let empty = Game::new(15, Rule::Freestyle).unwrap();
    let first = play_out(&mut engines, empty.clone(), &Limits::nodes(2000));
    engines.iter_mut().for_each(Engine::forget);
    assert_eq!(play_out(&mut engines, empty, &Limits::nodes(2000)), first);
}

#[test]
fn a_forced_move_gets_only_a_glance_and_none_if_the_search_must_repeat() {
    let (now, second) = (Instant::now(), Duration::from_secs(1));
    let depth = |started, nodes| {
        let limits = Limits { started: Some(started), nodes, ..Limits::time(600 * second) };
        let found = think(played(Rule::Freestyle, "h8g8i8a1j8a3c12o1d12o3e12o15k8"), &limits);
        assert_eq!(found.best_move(), points("l8")[0]);
        found.depth
    };
    // A start in the future stops the clock.
    let later = now + 600 * second;
    assert_eq!([depth(now - second, None), depth(later, Some(100_000))], [1, 1]);
    assert!(depth(later, None) > 1);
}

#[test]
fn a_lost_position_is_still_defended() {
    let open_four =
        think(set_up(Rule::Freestyle, "e8f8g8h8", "a1", Color::White), &Limits::nodes(5000));
    assert!(points("d8i8").contains(&open_four.best_move()));
    assert_eq!(open_four.score(), Score::Loss(2));

    // Two threes cannot both be stopped, but White's one four buys two plies.
    let two_threes = think(
        set_up(Rule::Freestyle, "f8g8h8l2l3l4", "a13a14a15", Color::White),
        &Limits::nodes(5000),
    );
    assert!(points("a11a12").contains(&two_threes.best_move()));
    assert_eq!(two_threes.score(), Score::Loss(6));
}

#[test]
fn white_wins_by_forcing_a_foul_and_black_does_not_commit_it() {
    let mut game = set_up(Rule::Renju, "f8g8h6h7m13", "j10k11l12", Color::White);
    let attack = think(game.clone(), &Limits::nodes(5000));
    assert_eq!((attack.best_move(), attack.score()), (points("i9")[0], Score::Win(3)));
    game.play(attack.best_move()).unwrap();
    game.play(think(game.clone(), &Limits::nodes(5000)).best_move()).unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_caro_four_can_be_stopped_by_capping_it() {
    let game = set_up(Rule::Caro, "e8f8g8h8", "d8", Color::White);
    let found = think(game, &Limits { lines: Some(9), ..Limits::depth(2) });
    let replies: HashSet<Point> = found.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(replies, points("i8j8").into_iter().collect());
}

#[test]
fn lines_are_distinct_ranked_and_playable_and_leave_out_the_excluded() {
    let game = played(Rule::Freestyle, "h8i9g10");
    let excluded = vec![think(game.clone(), &Limits::depth(4)).best_move(), Point::new(200, 200)];
    let found = think(
        game.clone(),
        &Limits { lines: Some(4), excluded: excluded.clone(), ..Limits::depth(6) },
    );
    let firsts: HashSet<Point> = found.lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts.len() == 4 && !firsts.contains(&excluded[0]));
    assert!(found.lines.is_sorted_by(|a, b| a.score.win_rate() >= b.score.win_rate()));
    for line in found.lines {
        let mut game = game.clone();
        assert_eq!(line.moves.iter().try_for_each(|&point| game.play(point)), Ok(()));
    }
}

#[test]
fn a_raised_stop_still_yields_a_block() {
    let limits = Limits::default();
    limits.stop.raise();
    let found = think(played(Rule::Freestyle, "h8a1i8a3j8"), &limits);
    assert!(points("g8k8").contains(&found.best_move()));
}

#[test]
fn every_evaluation_level_and_thread_count_plays_whole_legal_games_under_every_rule() {
    let mut random = generator(Some(1));
    let evaluations =
        [Evaluation::Network, Evaluation::Patterns, Evaluation::Strings, Evaluation::Runs];
    for round in 0..20 {
        let (evaluation, level) = (Some(evaluations[round % 4]), 1 + round as u8 / 2);
        let options = Options { evaluation, level, threads: 1 + round % 3, ..Options::default() };
        let opening = crowded(&mut random, 5 + round * 7 % 18, Rule::ALL[round % 5], 4);
        let mut game =
            play_out(&mut [engine(options.clone()), engine(options)], opening, &Limits::nodes(300));
        if matches!(game.outcome(), Some(Outcome::Foul(_))) {
            game.undo();
            assert_eq!(game.forbidden_points().len(), game.board().empty_points().count());
        }
    }
}

#[test]
fn a_high_level_beats_a_low_one() {
    let mut random = generator(Some(2));
    let player = |level| engine(Options { level, seed: Some(3), ..Options::quick() });
    for strong in Color::ALL.repeat(3) {
        let mut engines = Color::ALL.map(|color| player(if color == strong { 8 } else { 1 }));
        let game = play_out(
            &mut engines,
            crowded(&mut random, 15, Rule::Freestyle, 2),
            &Limits::default(),
        );
        assert_eq!(game.outcome().unwrap().winner(), Some(strong));
    }
}

#[test]
fn bad_options_are_named_and_change_nothing() {
    let mut engine = engine(Options::default());
    let before = engine.options().clone();
    let mut refusal = |options| engine.set_options(options).unwrap_err().to_string();
    assert_eq!(
        refusal(Options { level: 0, ..before.clone() }),
        "level is 0, but must be from 1 to 10"
    );
    assert!(
        refusal(Options { weights: Some("no-such-file".into()), ..before.clone() })
            .contains("no-such-file")
    );
    assert_eq!(engine.options(), &before);
}

#[test]
fn a_level_is_kept_to_hundredths() {
    let kept = |level| Options::default().with_level(level).ok().map(|it| it.exact_level());
    assert_eq!([3.0, 1.15, 2.999].map(kept), [3.0, 1.15, 3.0].map(Some));
    assert_eq!([0.999, 10.001, f64::NAN].map(kept), [None; 3]);
}

#[test]
fn a_finished_game_cannot_be_searched() {
    let mut engine = engine(Options::quick());
    engine.set_game(played(Rule::Freestyle, "a1a2b1b2c1c2d1d2e1"));
    assert!(matches!(engine.think(&Limits::depth(1)), Err(GameError::Over(_))));
}

#[test]
fn a_win_once_proved_is_kept_with_no_time_to_find_it_again() {
    let (mut random, mut long_wins) = (generator(Some(4)), 0);
    let [mut winner, mut loser] = [(); 2].map(|()| engine(Options::quick()));
    for _ in 0..120 {
        winner.forget();
        winner.set_game(crowded(&mut random, 15, Rule::Freestyle, 6));
        let mut found = winner.think(&Limits::nodes(20_000)).unwrap();
        long_wins += usize::from(matches!(found.score(), Score::Win(11..)));
        while let Score::Win(plies @ 2..) = found.score() {
            winner.play(found.best_move()).unwrap();
            loser.set_game(winner.game().clone());
            winner.play(loser.think(&Limits::nodes(3000)).unwrap().best_move()).unwrap();
            found = winner.think(&Limits::depth(1)).unwrap();
            let moves: String = winner.game().moves().map(|point| point.to_string()).collect();
            assert!(
                matches!(found.score(), Score::Win(_)),
                "+M{plies} became {} at {moves}",
                found.score()
            );
        }
    }
    assert!(long_wins >= 5, "only {long_wins} long wins were met");
}

#[test]
fn each_analysed_move_keeps_its_line_while_the_others_are_searched() {
    let mut engine = engine(Options::quick());
    engine.set_game(played(Rule::Freestyle, "h8i9j9"));
    let found = engine.think(&Limits { lines: Some(3), ..Limits::nodes(100_000) }).unwrap();
    assert!(found.lines.iter().all(|line| line.moves.len() >= 4), "{:?}", found.lines);
}

#[test]
fn a_line_runs_as_far_as_the_search_saw_wherever_that_is_cut_off() {
    for nodes in (1..=15).map(|step| step * 10_000) {
        let found = think(played(Rule::Renju, "h8h9h7"), &Limits::nodes(nodes).for_analysis());
        assert!(found.lines[0].moves.len() >= 5, "{nodes} nodes: {:?}", found.lines);
    }
}

#[test]
fn a_forced_result_runs_to_its_five_on_the_ply_that_its_score_names() {
    let (mut random, mut long_results) = (generator(Some(5)), 0);
    let mut engine = engine(Options::quick());
    for round in 0..200 {
        let start = match round {
            0 => played(Rule::Freestyle, "h8a1i8a3j8a5"),
            _ => crowded(&mut random, 15, Rule::ALL[round % 5], 6 + round % 7),
        };
        engine.set_game(start.clone());
        let limits = Limits { lines: (round % 3 < 2).then_some(3), ..Limits::nodes(12_000) };
        let lines = engine.think(&limits).unwrap().lines;
        assert!(lines.is_sorted_by_key(|line| -line.score.rank()));
        for line in lines {
            let (winner, plies) = match line.score {
                Score::Win(plies) => (start.to_move(), plies),
                Score::Loss(plies) => (!start.to_move(), plies),
                Score::Estimate(_) => continue,
            };
            let mut game = start.clone();
            line.moves.iter().for_each(|&point| game.play(point).unwrap());
            let ending = (game.outcome().and_then(Outcome::winner), line.moves.len());
            assert_eq!(ending, (Some(winner), plies as usize), "{start:?} {line:?}");
            long_results += usize::from(plies > 10);
        }
    }
    assert!(long_results >= 20, "only {long_results} long results were met");
}

#[test]
fn weights_load_from_bytes() {
    let bytes = include_bytes!("../../tests/data/patterns-v1.weights");
    let options = Options::with_weights;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/patterns-v1.weights");
    let from_file = Options { weights: Some(path.into()), ..Options::default() };
    let mut engine = engine(Options::quick());
    engine.set_game(played(Rule::Freestyle, "h8i9j9"));
    let mut lines = |options| {
        engine.set_options(options)?;
        Ok::<_, super::EngineError>(engine.think(&Limits::depth(4).for_analysis()).unwrap().lines)
    };
    let [built_in, loaded, read] = [Options::default(), options(bytes), from_file.clone()]
        .map(|options| lines(options).unwrap());
    assert!(loaded == read && loaded != built_in);
    assert!(lines(options(&bytes[1..])).unwrap_err().to_string().contains("not a wuzi weights"));
    let both = Options { weights: from_file.weights, ..options(bytes) };
    assert!(lines(both).unwrap_err().to_string().contains("both set"));
}

#[test]
fn a_nearly_dead_position_is_told_from_an_even_one() {
    let draw_rate = |weights: &[u8], moves: &[Point]| {
        let mut engine = engine(Options::with_weights(weights));
        engine.set_game(Game::from_moves(15, Rule::Renju, moves).unwrap());
        engine.think(&Limits::nodes(2000).for_analysis()).unwrap().lines[0].draw_rate()
    };
    let dead = dead_lattice().split_off(2);
    let version_3 = include_bytes!("../../tests/data/network-v3.weights");
    assert!(draw_rate(version_3, &dead) > Some(0.5));
    assert!(draw_rate(version_3, &points("h8h9h6i10")).unwrap() < 0.2);
    assert_eq!(draw_rate(include_bytes!("../../tests/data/network-v2.weights"), &dead), None);
}

#[test]
fn a_played_move_has_a_draw_rate_at_every_level() {
    for level in 1..=Options::MAX_LEVEL {
        let mut engine = engine(Options { level, seed: Some(1), ..Options::strong() });
        engine.set_game(played(Rule::Freestyle, "h8i8k7f10"));
        assert!(engine.think(&Limits::nodes(300)).unwrap().lines[0].draw_rate().is_some());
    }
}

#[test]
fn a_dead_board_is_a_draw_without_a_search() {
    for (level, rule) in (1..=Options::MAX_LEVEL).zip(Rule::ALL.into_iter().cycle()) {
        let mut engine = engine(Options { level, seed: Some(1), ..Options::strong() });
        engine.set_game(Game::from_moves(15, rule, &dead_lattice()).unwrap());
        for lines in [None, None, None, Some(3)] {
            let found = engine.think(&Limits { lines, ..Limits::nodes(50_000) }).unwrap();
            assert_eq!((found.nodes, found.lines.len()), (0, lines.unwrap_or(1)));
            for line in found.lines {
                assert_eq!((line.score, line.draw_rate()), (Score::Estimate(0), Some(1.0)));
            }
        }
    }
}

#[test]
fn mirror_twins_share_a_score_or_are_listed_once() {
    let ranked = |lines, distinct, excluded| {
        let limits = Limits { lines: Some(lines), distinct, excluded, ..Limits::depth(3) };
        think(played(Rule::Renju, "h8"), &limits).lines
    };
    let kind = |point: Point| {
        let (dx, dy) = (point.x().abs_diff(7), point.y().abs_diff(7));
        (dx.min(dy), dx.max(dy))
    };
    let all = ranked(8, false, Vec::new());
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|line| line.moves[0])).len(), 8);
    for line in &all[..4] {
        assert_eq!((kind(line.moves[0]), line.score), (kind(all[0].moves[0]), all[0].score));
    }
    let distinct = ranked(8, true, Vec::new());
    assert_eq!(HashSet::<_>::from_iter(distinct.iter().map(|line| kind(line.moves[0]))).len(), 8);
    let excluded = points("g7h7i7g8i8g9h9");
    let rest =
        Vec::from_iter(ranked(225, false, excluded.clone()).iter().map(|line| line.moves[0]));
    assert!(rest.contains(&Point::new(8, 8)) && !rest.iter().any(|it| excluded.contains(it)));
}
