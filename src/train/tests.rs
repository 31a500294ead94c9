use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::adam::Adam;
use super::checkpoint;
use super::data::{self, Appender, PlayedGame, Turn};
use super::labels::for_each_label;
use super::network::{POLICY_WEIGHT, SWING_WEIGHT};
use super::{Fit, Learner, NetworkLearner, PatternLearner, Progress, SelfPlay};
use crate::engine::{Evaluation, Options};
use crate::eval::network::{Network, layout};
use crate::eval::patterns::Patterns;
use crate::eval::weights::{Kind, Weights};
use crate::eval::{Evaluator, Model, POLICY_SCALE, SCORE_SCALE, StaticEval};
use crate::game::samples::points;
use crate::game::{Color, Game, Rule};
use crate::pattern::{Cell, Position};
use crate::random::generator;
use crate::search::Score;

fn play(rule: Rule, count: u64, shard: &str, threads: usize) -> Vec<PlayedGame> {
    let options =
        Options { hash_mb: 1, evaluation: Some(Evaluation::Patterns), ..Options::default() };
    let mut games = Vec::new();
    let keep = |game| {
        games.push(game);
        Ok(())
    };
    SelfPlay { options, rule, size: 13, nodes: 300, seed: 1 }
        .run(count, shard.parse().unwrap(), threads, keep)
        .unwrap();
    games
}

fn mixed_games() -> Vec<PlayedGame> {
    Rule::ALL.into_iter().flat_map(|rule| play(rule, 2, "1/1", 1)).collect()
}

fn samples<L: Learner>(learner: &L, games: &[PlayedGame]) -> Vec<L::Sample> {
    let mut samples = Vec::new();
    for game in games {
        for_each_label(game, 0.7, |position, label| samples.push(learner.sample(position, label)));
    }
    samples
}

#[test]
fn shards_and_threads_play_the_same_games() {
    let whole = play(Rule::Renju, 6, "1/1", 1);
    let parts = [play(Rule::Renju, 6, "1/2", 2), play(Rule::Renju, 6, "2/2", 1)].concat();
    assert!(parts.len() == 6 && whole.iter().all(|game| parts.contains(game)));
    assert_ne!(whole[0], whole[1]);
}

#[test]
fn a_file_cut_anywhere_loses_only_its_last_game_and_can_be_appended_to() {
    let (folder, games) = (tempfile::tempdir().unwrap(), play(Rule::Freestyle, 2, "1/1", 1));
    let path = folder.path().join("cut.games");
    let append = |game| Appender::open(&path).unwrap().append(game).unwrap();
    append(&games[0]);
    let first_end = fs::read(&path).unwrap().len();
    append(&games[1]);
    let whole = fs::read(&path).unwrap();
    for cut in 0..whole.len() {
        fs::write(&path, &whole[..cut]).unwrap();
        let kept = &games[..usize::from(cut >= first_end)];
        assert_eq!(data::read(&path).unwrap(), kept);
        append(&games[1]);
        assert_eq!(data::read(&path).unwrap(), [kept, &games[1..]].concat());
    }
    fs::write(&path, whole.repeat(2)).unwrap();
    assert_eq!(data::read(&path).unwrap(), [games.clone(), games].concat());
}

#[test]
fn damaged_and_foreign_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.games");
    Appender::open(&path).unwrap().append(&play(Rule::Freestyle, 1, "1/1", 1)[0]).unwrap();
    let good = fs::read(&path).unwrap();
    for (at, cause) in
        [(0, "not a wuzi self-play file"), (8, "version 3"), (20, "byte 10 is damaged")]
    {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        fs::write(&path, &bytes).unwrap();
        assert!(format!("{:#}", data::read(&path).unwrap_err()).contains(cause), "{cause}");
        assert!(Appender::open(&path).is_err());
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn td_lambda_stops_at_an_explored_move() {
    let [h8, a1, c3, e5, g1] = points("h8a1c3e5g1")[..] else { unreachable!() };
    let turn = |played, best| Turn { played, best, score: Score::Estimate(0) };
    let turns = vec![turn(a1, a1), turn(c3, g1), turn(e5, e5), turn(g1, g1)];
    let game = PlayedGame {
        rule: Rule::Freestyle,
        size: 15,
        winner: Some(Color::Black),
        opening: vec![h8],
        turns,
    };
    let mut values = Vec::new();
    for_each_label(&game, 0.5, |_, label| values.insert(0, label.value));
    assert_eq!(values, [0.5, 0.5, 0.375, 0.75]);
}

/// Compares the gradient with finite differences, where it is large enough to rise above rounding.
fn assert_gradient<L: Learner>(
    mut learner: L,
    policy_weight: f32,
    parts: &[std::ops::Range<usize>],
) {
    let mut random = generator(Some(2));
    let mut parameters = learner.start(&mut random);
    parameters.iter_mut().for_each(|parameter| *parameter += random.random_range(-0.02..0.02));
    let batch: Vec<_> = samples(&learner, &mixed_games()).into_iter().step_by(13).collect();
    let (mut gradient, mut scratch) = (vec![0.0; parameters.len()], vec![0.0; parameters.len()]);
    learner.learn(&parameters, &batch, &mut gradient);
    for part in parts {
        let steep: Vec<usize> = part
            .clone()
            .filter(|&at| gradient.get(at).is_some_and(|slope| slope.abs() > 0.02))
            .collect();
        assert!(!steep.is_empty(), "no slope in {part:?}");
        let (mut error, mut size) = (0.0, 0.0);
        for &at in steep.sample(&mut random, 12) {
            const STEP: f32 = 5e-4;
            let mut loss_at = |shift: f32| {
                let mut shifted = parameters.clone();
                shifted[at] += shift;
                let loss = learner.learn(&shifted, &batch, &mut scratch);
                loss.value
                    + f64::from(policy_weight) * loss.policy
                    + f64::from(SWING_WEIGHT) * loss.swing
            };
            let measured = (loss_at(STEP) - loss_at(-STEP)) as f32 / (2.0 * STEP);
            (error, size) = (error + (measured - gradient[at]).abs(), size + gradient[at].abs());
        }
        assert!(error < 0.04 * size, "{part:?}: off by {error} in {size}");
    }
}

#[test]
fn gradients_match_finite_differences() {
    use layout::*;
    let trunk = [FACTORS, REGION_LAYER, REGION_BIAS, TRUNK_FROM_REGIONS, TRUNK_FROM_POOL, CONTEXT];
    let parts =
        [&trunk[..], &[VALUE_LAYER, VALUE_BIAS, POLICY_LAYER, POLICY_BIAS, MOVE_BIAS], &OUTPUTS]
            .concat();
    assert_gradient(NetworkLearner::new(None).unwrap(), POLICY_WEIGHT, &parts);
    assert_gradient(PatternLearner::new(), 1.0, &[0..10_000, 10_000..30_000]);
}

/// The engine's value, upside and downside, and its policy, in nats.
fn engine_outputs(
    model: &impl Model,
    game: &PlayedGame,
    position: &Position,
    moves: &[Cell],
) -> ([f32; 3], Vec<f32>) {
    let root = Position::new(&Game::from_moves(game.size, game.rule, &game.opening).unwrap());
    let (mut evaluator, mut policy) = (model.evaluator(&root), [0; _]);
    evaluator.policy(position, moves.iter().copied().collect(), &mut policy);
    let StaticEval { value, upside, downside } = evaluator.evaluate(position);
    (
        [value, upside, downside].map(|score| score as f32 / SCORE_SCALE),
        moves.iter().map(|cell| policy[cell.index()] as f32 / POLICY_SCALE).collect(),
    )
}

#[test]
fn the_integer_network_stays_close_to_the_float_one() {
    const VALUE_TOLERANCE: f32 = 12.0 / SCORE_SCALE;
    const POLICY_TOLERANCE: f32 = 0.15;
    let weights = Weights::built_in(Kind::Network);
    let (network, mut learner) =
        (Network::new(&weights.values), NetworkLearner::new(Some(&weights)).unwrap());
    let parameters = learner.start(&mut generator(Some(0)));
    assert!(learner.export(&parameters) == weights);
    for game in mixed_games() {
        for_each_label(&game, 0.0, |position, label| {
            let (values, policy) =
                engine_outputs(&network, &game, position, &Vec::from_iter(label.moves()));
            let (float_values, float_policy) =
                learner.predict(&parameters, &learner.sample(position, label));
            for (value, float) in values.into_iter().zip(float_values) {
                assert!((value - float).abs() < VALUE_TOLERANCE, "{value} against {float}");
            }
            for (rank, float_rank) in policy.into_iter().zip(float_policy) {
                assert!(
                    (rank - float_rank).abs() < POLICY_TOLERANCE,
                    "{rank} against {float_rank}"
                );
            }
        });
    }
}

#[test]
fn the_engine_has_the_loss_that_the_pattern_fit_computes() {
    let (mut learner, mut random, games) =
        (PatternLearner::new(), generator(Some(3)), mixed_games());
    let parameters: Vec<f32> =
        learner.groups().iter().map(|_| random.random_range(-0.2..0.2)).collect();
    let patterns = Patterns::new(&learner.export(&parameters).values);
    let fitted = learner.learn(&parameters, &samples(&learner, &games), &mut parameters.clone());
    let mut played = super::loss::Loss::default();
    for game in &games {
        for_each_label(game, 0.7, |position, label| {
            let ([value, ..], mut policy) =
                engine_outputs(&patterns, game, position, &Vec::from_iter(label.moves()));
            played.add_value(value, label.value);
            label.chosen().into_iter().for_each(|chosen| played.add_choice(&mut policy, chosen));
        });
    }
    assert!((played.value / fitted.value - 1.0).abs() < 0.02, "{played} against {fitted}");
    assert!((played.policy / fitted.policy - 1.0).abs() < 0.005, "{played} against {fitted}");
}

#[test]
fn a_resumed_run_ends_exactly_as_an_unbroken_one() {
    let (folder, games) = (tempfile::tempdir().unwrap(), mixed_games());
    let fit = |name, resume| Fit {
        epochs: 3,
        rate: 0.01,
        lambda: 0.7,
        seed: 4,
        output: folder.path().join(name),
        resume,
    };
    let learner = || NetworkLearner::new(None).unwrap();
    fit("unbroken", false).run(&mut learner(), &games, |_| {}).unwrap();
    let die = |progress| assert!(!matches!(progress, Progress::Epoch { .. }), "killed");
    assert!(
        catch_unwind(AssertUnwindSafe(|| fit("resumed", false).run(&mut learner(), &games, die)))
            .is_err()
    );
    let restarted = fit("resumed", false).run(&mut learner(), &games, |_| {});
    assert!(restarted.unwrap_err().to_string().contains("--resume"));
    let changed = Fit { epochs: 1, ..fit("resumed", true) }.run(&mut learner(), &games, |_| {});
    assert!(format!("{:#}", changed.unwrap_err()).contains("other games or settings"));
    fit("resumed", true).run(&mut learner(), &games, |_| {}).unwrap();
    let [unbroken, resumed] =
        ["unbroken", "resumed"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(unbroken == resumed);
}

fn stored(name: &str) -> std::path::PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data", name].iter().collect()
}

#[test]
fn version_1_games_open_whole() {
    let games = data::read(&stored("selfplay-v1.games")).unwrap();
    let outline = |game: &PlayedGame| {
        (game.rule, game.size, game.winner, game.opening.len(), game.turns.len())
    };
    assert_eq!(
        games.iter().map(outline).collect::<Vec<_>>(),
        [(Rule::Renju, 11, None, 5, 116), (Rule::Renju, 11, Some(Color::White), 9, 37)]
    );
    assert_eq!(games[0].turns[0].score, Score::Estimate(-77));
    assert_eq!(games[1].turns.last().unwrap().score, Score::Win(1));
}

#[test]
fn a_version_1_checkpoint_opens_whole() {
    let mut adam = Adam::new(vec![0.0; 2]);
    let epochs =
        checkpoint::restore(&mut adam, &stored("checkpoint-v1.checkpoint"), 99, &[]).unwrap();
    assert_eq!((epochs, adam.steps), (3, 7));
    assert_eq!([adam.parameters, adam.means, adam.squares], [[1.0, -2.0], [0.5, 0.25], [4.0, 8.0]]);
}

#[test]
fn a_checkpoint_of_the_network_without_regions_is_the_start_of_the_present_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.checkpoint");
    let length = (fs::read(stored("network-v1.weights")).unwrap().len() - 20) / 2;
    let old = Adam {
        parameters: vec![1.0; length],
        means: vec![2.0; length],
        squares: vec![3.0; length],
        steps: 9,
    };
    fs::write(&path, checkpoint::encode(&old, 5, 2)).unwrap();

    let mut adam = Adam::new(vec![7.0; layout::LENGTH]);
    let refusal = checkpoint::restore(&mut adam, &path, 5, PatternLearner::FORMER_LENGTHS);
    assert!(format!("{:#}", refusal.unwrap_err()).contains("another evaluation"));
    assert_eq!(
        checkpoint::restore(&mut adam, &path, 5, NetworkLearner::FORMER_LENGTHS).unwrap(),
        2
    );
    let at = |index: usize| [adam.parameters[index], adam.means[index], adam.squares[index]];
    assert_eq!((at(length - 1), at(length), adam.steps), ([1.0, 2.0, 3.0], [7.0, 0.0, 0.0], 9));
}

#[test]
fn games_through_a_test_opening_are_held_out() {
    let mut games = play(Rule::Freestyle, 3, "1/1", 1);
    let kept = [games[0].clone(), games[2].clone()];
    let moves = games[1].opening.iter().chain([&games[1].turns[0].played]);
    let mirrored = moves.map(|point| crate::game::Point::new(point.y(), 12 - point.x())).collect();
    assert_eq!(super::hold_out(&mut games, &[mirrored, points("t20")]), 1);
    assert_eq!(games, kept);
}
