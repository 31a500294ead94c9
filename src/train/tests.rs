use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::checkpoint::{self, Stage};
use super::games::{Appender, Candidate, GameSet, Origin, PlayedGame, Turn};
use super::labels::Batch;
use super::loss::Loss;
use super::network::{DRAW_WEIGHT, EXPECTILE_WEIGHT};
use super::soap::{ParamGroup, Soap};
use super::{Fit, HoldOut, Learner, NetworkLearner, PatternLearner, Progress, SelfPlay, Targets};
use crate::engine::{Evaluation, Options};
use crate::eval::network::{Network, layout};
use crate::eval::parts::{self, Part};
use crate::eval::patterns::Patterns;
use crate::eval::weights::{Kind, Weights};
use crate::eval::{Evaluator, Model, POLICY_SCALE, SCORE_SCALE, StaticEval, win_rate};
use crate::game::samples::points;
use crate::game::{Color, Game, Point, Rule};
use crate::pattern::{Cell, Position};
use crate::random::generator;
use crate::search::Score;

fn selfplay(rule: Rule) -> SelfPlay {
    let options =
        Options { hash_mb: 1, evaluation: Some(Evaluation::Patterns), ..Options::default() };
    let origin = Origin { generation: 0, settings: 0, seed: 1, number: 0 };
    SelfPlay {
        options,
        rule,
        size: 13,
        nodes: 300,
        deep_nodes: 1000,
        deep_share: 0.2,
        solver_nodes: 0,
        origin,
    }
}

fn play(selfplay: SelfPlay, numbers: &[u64], threads: usize) -> Vec<PlayedGame> {
    let mut games = Vec::new();
    let keep = |game| {
        games.push(game);
        Ok(())
    };
    selfplay.run(numbers.iter().copied(), threads, keep).unwrap();
    games
}

fn mixed_games() -> Vec<PlayedGame> {
    Rule::ALL.into_iter().flat_map(|rule| play(selfplay(rule), &[0, 1], 1)).collect()
}

fn batch(games: &[PlayedGame]) -> Batch<'_> {
    Batch { games, targets: Targets::DEFAULT }
}

fn record(opening: &str, turns: Vec<Turn>) -> PlayedGame {
    let (opening, winner) = (points(opening), Some(Color::Black));
    PlayedGame { origin: None, rule: Rule::Freestyle, size: 15, winner, opening, turns }
}

#[test]
fn shards_and_threads_play_the_same_games() {
    let renju = |numbers, threads| play(selfplay(Rule::Renju), numbers, threads);
    let whole = renju(&[0, 1, 2, 3, 4, 5], 1);
    let parts = [renju(&[0, 2, 4], 2), renju(&[1, 3, 5], 1)].concat();
    assert!(parts.len() == 6 && whole.iter().all(|game| parts.contains(game)));
    assert_ne!(whole[0].turns, whole[1].turns);
}

#[test]
fn a_share_of_the_turns_is_deep_and_each_records_its_rivals() {
    let turns: Vec<Turn> = mixed_games().into_iter().flat_map(|game| game.turns).collect();
    let searched: Vec<&Turn> = turns.iter().filter(|turn| turn.nodes >= 300).collect();
    let deep = searched.iter().filter(|turn| turn.nodes >= 1000).count();
    assert!(
        searched.len() / 10 < deep && deep < searched.len() / 3,
        "{deep} of {}",
        searched.len()
    );
    let total =
        |turn: &Turn| turn.candidates.iter().map(|rival| u32::from(rival.share)).sum::<u32>();
    assert!(searched.iter().all(|turn| total(turn) <= 255));
    let leads = |turn: &&&Turn| turn.candidates.first().is_some_and(|top| top.point == turn.best);
    assert!(searched.iter().filter(leads).count() > searched.len() / 2);
}

#[test]
fn the_solver_relabels_only_what_the_winner_could_have_forced() {
    let numbers = Vec::from_iter(0..30);
    let plain = play(selfplay(Rule::Freestyle), &numbers, 1);
    let solved = play(SelfPlay { solver_nodes: 10_000, ..selfplay(Rule::Freestyle) }, &numbers, 1);
    let mut proved = 0;
    for (plain, solved) in plain.iter().zip(&solved) {
        for (index, (old, new)) in plain.turns.iter().zip(&solved.turns).enumerate() {
            let mover = Color::ALL[(plain.opening.len() + index) % 2];
            match new.score {
                _ if !new.is_proved => assert_eq!(old, new),
                Score::Win(_) => assert_eq!(plain.winner, Some(mover)),
                Score::Loss(_) => assert_eq!(plain.winner, Some(!mover)),
                Score::Estimate(_) => panic!("an estimate is no proof"),
            }
            proved += usize::from(new.is_proved);
        }
    }
    assert!(proved >= 5, "only {proved} were proved");
}

#[test]
fn td_lambda_stops_at_an_explored_move() {
    let [a1, c3, e5, g1] = points("a1c3e5g1")[..] else { unreachable!() };
    let turn = |played, best| Turn::plain(played, best, Score::Estimate(0));
    let game = record("h8", vec![turn(a1, a1), turn(c3, g1), turn(e5, e5), turn(g1, g1)]);
    let (targets, mut values) = (Targets { lambda: 0.5, softness: 0.0 }, Vec::new());
    targets.for_each_label(&game, |_, label| values.insert(0, label.value));
    assert_eq!(values, [0.5, 0.5, 0.375, 0.75]);
}

#[test]
fn a_soft_target_follows_the_nodes_and_leaves_out_lost_moves() {
    let [best, rival, lost] = points("i9h9g7")[..] else { unreachable!() };
    let candidates =
        [(best, Score::Estimate(0)), (rival, Score::Estimate(-9)), (lost, Score::Loss(8))]
            .map(|(point, score)| Candidate { point, share: 51, score })
            .to_vec();
    let turn = Turn { nodes: 1_000_000, candidates, ..Turn::plain(best, best, Score::Estimate(0)) };
    let mut shares = [0.0; 3];
    Targets { lambda: 0.5, softness: 0.5 }.for_each_label(
        &record("h8", vec![turn]),
        |position, label| {
            for (place, share) in label.policy.into_iter().filter(|&(_, share)| share > 0.0) {
                let point = position.point(label.moves.into_iter().nth(place.into()).unwrap());
                shares[[best, rival, lost].iter().position(|&known| known == point).unwrap()] +=
                    share;
            }
        },
    );
    // So deep a search has the greatest weight, which is 2.
    assert_eq!(shares.map(|share| (share * 100.0).round()), [180.0, 20.0, 0.0]);
}

#[test]
fn the_vector_exponential_equals_the_library_one() {
    for power in (0..2000).map(|step| step as f32 / -100.0) {
        assert!((super::linear::exp(power) / power.exp() - 1.0).abs() < 1e-5, "{power}");
    }
}

/// Compares the gradient with finite differences, where it is large enough to rise above rounding.
fn assert_gradient<L: Learner>(mut learner: L, parts: &[std::ops::Range<usize>]) {
    let mut random = generator(Some(2));
    let mut parameters = learner.start(&mut random);
    parameters.iter_mut().for_each(|parameter| *parameter += random.random_range(-0.02..0.02));
    // The last few turns of a game's first half, so that there are threats but no forced wins.
    let games = Vec::from_iter(mixed_games().into_iter().map(|mut game| {
        let earlier = (game.turns.len() / 2).saturating_sub(5);
        game.opening.extend(game.turns.drain(..earlier).map(|turn| turn.played));
        game.turns.truncate(5);
        game
    }));
    let (mut gradient, mut scratch) = (vec![0.0; parameters.len()], vec![0.0; parameters.len()]);
    learner.learn(&parameters, batch(&games), &mut gradient);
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
                let loss = learner.learn(&shifted, batch(&games), &mut scratch);
                loss.value
                    + loss.policy
                    + f64::from(DRAW_WEIGHT) * loss.draw
                    + f64::from(EXPECTILE_WEIGHT) * loss.expectile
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
    let parts = [
        &trunk[..],
        &[VALUE_LAYER, VALUE_BIAS, POLICY_LAYER, POLICY_BIAS, SHIFT_LAYER, MOVE_BIAS],
        &OUTPUTS,
    ]
    .concat();
    let threats = THREAT_LAYERS.iter().flat_map(|it| {
        [
            &it.link_biases[0],
            &it.link_biases[1],
            &it.messages.layer,
            &it.messages.gains,
            &it.bias,
            &it.scale,
            &it.mix,
            &it.mix_bias,
            &it.to_trunk,
            &it.policy_layer,
            &it.policy_bias,
        ]
    });
    let trained = NetworkLearner::new(Some(&full_weights())).unwrap();
    // Those of renju's Black, and of sharp situations.
    let deltas = [VALUE_LAYER, THEIR_GAINS].map(|part| [2, DELTAS - 1].map(|n| delta(&part, n)));
    let others = deltas.as_flattened().iter().chain(&[FAVOURITE_LAYER, FAVOURITE_GAINS, MOVE_BIAS]);
    assert_gradient(trained, &Vec::from_iter(threats.chain(others).cloned()));
    assert_gradient(NetworkLearner::new(None).unwrap(), &[&parts[..], &[PHASE]].concat());
    assert_gradient(PatternLearner::new(), &[0..10_000, 10_000..30_000]);
}

/// Weights in which every part of the shape has an effect.
fn full_weights() -> Weights {
    let (learner, mut random) =
        (NetworkLearner::new(Some(&version_4_weights())).unwrap(), generator(Some(5)));
    let mut parameters = learner.start(&mut random);
    let idle = parameters.iter_mut().filter(|parameter| **parameter == 0.0);
    idle.for_each(|parameter| *parameter = random.random_range(-0.05..0.05));
    learner.export(&parameters)
}

fn version_4_weights() -> Weights {
    Weights::read(&stored("network-v4.weights")).unwrap()
}

/// An evaluator that has followed the game from its opening.
fn evaluator<'a, M: Model>(model: &'a M, game: &PlayedGame) -> M::Evaluator<'a> {
    model.evaluator(&Position::new(&Game::from_moves(game.size, game.rule, &game.opening).unwrap()))
}

/// The engine's value, upside and downside, and its policy, in nats.
fn engine_outputs(
    evaluator: &mut impl Evaluator,
    position: &Position,
    moves: &[Cell],
) -> ([f32; 3], Vec<f32>) {
    let mut policy = [0; _];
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
    let near = |a: f32, b: f32, tolerance| assert!((a - b).abs() < tolerance, "{a} against {b}");
    let chances = |logits: &[f32]| {
        let total: f32 = logits.iter().map(|logit| logit.exp()).sum();
        Vec::from_iter(logits.iter().map(|logit| logit.exp() / total))
    };
    // Trained messages magnify the rounding of a few logits, though hardly that of the chances.
    for (weights, tolerance) in [(Weights::built_in(Kind::Network), 0.6), (full_weights(), 0.15)] {
        let mut learner = NetworkLearner::new(Some(&weights)).unwrap();
        let parameters = learner.start(&mut generator(Some(0)));
        let network = Network::new(&learner.export(&parameters).values);
        for game in mixed_games() {
            Targets::DEFAULT.for_each_label(&game, |position, label| {
                let (evaluator, moves) =
                    (&mut evaluator(&network, &game), Vec::from_iter(label.moves));
                let (values, policy) = engine_outputs(evaluator, position, &moves);
                let (floats, logits) = learner.predict(&parameters, position, label.moves);
                values.into_iter().zip(floats).for_each(|(a, b)| near(a, b, VALUE_TOLERANCE));
                if let Some(rate) = evaluator.draw_rate(position) {
                    near(rate, win_rate(floats[3] * SCORE_SCALE), 0.02);
                }
                chances(&policy).iter().zip(chances(&logits)).for_each(|(&a, b)| near(a, b, 0.03));
                policy.into_iter().zip(logits).for_each(|(a, b)| near(a, b, tolerance));
            });
        }
    }
}

#[test]
fn smaller_weights_start_training_with_the_values_that_they_had() {
    let games = mixed_games();
    for name in ["network-v1.weights", "network-v4.weights", "network-v5.weights"] {
        let weights = Weights::read(&stored(name)).unwrap();
        let learner = NetworkLearner::new(Some(&weights)).unwrap();
        let grown = learner.export(&learner.start(&mut generator(Some(0))));
        assert_eq!(grown.values == weights.padded(), weights.shape == *layout::SHAPE);
        let networks = [weights, grown].map(|weights| Network::new(&weights.padded()));
        Targets::DEFAULT.for_each_label(&games[0], |position, _| {
            let [old, new] =
                networks.each_ref().map(|it| evaluator(it, &games[0]).evaluate(position));
            assert_eq!(old, new, "{name}");
        });
    }
}

#[test]
fn a_batch_has_the_gradient_of_its_positions_taken_one_by_one() {
    let mut learner = NetworkLearner::new(Some(&full_weights())).unwrap();
    let parameters = learner.start(&mut generator(Some(0)));
    let (mut whole, mut summed) = (vec![0.0; parameters.len()], vec![0.0; parameters.len()]);
    // With no λ, a turn's label does not depend on the rest of its game.
    let (targets, mut games) = (Targets { lambda: 0.0, ..Targets::DEFAULT }, mixed_games());
    games.push(play(SelfPlay { size: 20, ..selfplay(Rule::Freestyle) }, &[0], 1).remove(0));
    games.iter_mut().for_each(|game| game.turns.truncate(20));
    learner.learn(&parameters, Batch { games: &games, targets }, &mut whole);
    for mut game in games {
        for turn in std::mem::take(&mut game.turns) {
            let alone = PlayedGame { turns: vec![turn.clone()], ..game.clone() };
            learner.learn(&parameters, Batch { games: &[alone], targets }, &mut summed);
            game.opening.push(turn.played);
        }
    }
    let error: f32 = whole.iter().zip(&summed).map(|(a, b)| (a - b).abs()).sum();
    let size: f32 = summed.iter().map(|slope| slope.abs()).sum();
    assert!(error < 0.01 * size, "off by {error} in {size}");
}

#[test]
fn the_engine_has_the_loss_that_the_pattern_fit_computes() {
    let (mut learner, mut random, games) =
        (PatternLearner::new(), generator(Some(3)), mixed_games());
    let parameters: Vec<f32> =
        learner.start(&mut random).iter().map(|_| random.random_range(-0.2..0.2)).collect();
    let patterns = Patterns::new(&learner.export(&parameters).values);
    let fitted = learner.learn(&parameters, batch(&games), &mut parameters.clone());
    let mut played = Loss::default();
    for game in &games {
        Targets::DEFAULT.for_each_label(game, |position, label| {
            let ([value, ..], mut policy) = engine_outputs(
                &mut evaluator(&patterns, game),
                position,
                &Vec::from_iter(label.moves),
            );
            played.add_value(value, label.value);
            played.add_policy(&mut policy, &label.policy, 1.0);
        });
    }
    assert!((played.value / fitted.value - 1.0).abs() < 0.02, "{played} against {fitted}");
    assert!((played.policy / fitted.policy - 1.0).abs() < 0.005, "{played} against {fitted}");
}

fn short_games(folder: &Path, count: usize) -> GameSet {
    let (path, games, mut set) = (folder.join("games"), mixed_games(), GameSet::default());
    let (mut file, _) = Appender::open(&path, drop).unwrap();
    for game in games.iter().cycle().take(count) {
        file.append(&PlayedGame { turns: game.turns[..1].to_vec(), ..game.clone() }).unwrap();
    }
    set.add(&path, |_| true).unwrap();
    set
}

fn fit(output: PathBuf, resume: bool) -> Fit {
    let (targets, checkpoint_interval) = (Targets::DEFAULT, Duration::ZERO);
    Fit { epochs: 2, rate: 0.01, targets, seed: 4, threads: 2, output, resume, checkpoint_interval }
}

#[test]
fn a_run_killed_within_an_epoch_resumes_and_ends_exactly_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    // An epoch has two chunks, and the second starts at 0.48 of the run.
    let (games, learner) = (short_games(folder.path(), 3200), NetworkLearner::new(None).unwrap());
    let fit = |name, resume| fit(folder.path().join(name), resume);
    let run = |fit: Fit| fit.run(&learner, &games, |_| {}).map_err(|error| format!("{error:#}"));
    run(fit("unbroken", false)).unwrap();
    let die = |progress| assert!(!matches!(progress, Progress::Share(0.48..)), "killed");
    assert!(
        catch_unwind(AssertUnwindSafe(|| fit("resumed", false).run(&learner, &games, die)))
            .is_err()
    );
    assert!(run(fit("resumed", false)).unwrap_err().contains("--resume"));
    assert!(
        run(Fit { epochs: 1, ..fit("resumed", true) })
            .unwrap_err()
            .contains("other games or settings")
    );

    fs::write(folder.path().join("resumed"), "precious").unwrap();
    assert!(run(fit("resumed", true)).unwrap_err().contains("resumed exists"));
    assert_eq!(fs::read(folder.path().join("resumed")).unwrap(), b"precious");
    fs::remove_file(folder.path().join("resumed")).unwrap();

    let not_from_the_start = |progress| assert!(!matches!(progress, Progress::Share(..0.48)));
    fit("resumed", true).run(&learner, &games, not_from_the_start).unwrap();
    let [unbroken, resumed] =
        ["unbroken", "resumed"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(unbroken == resumed);
}

#[test]
fn threads_share_out_the_work_of_one() {
    let folder = tempfile::tempdir().unwrap();
    // In one batch, the order of the samples changes only the rounding.
    let (few, learner) = (short_games(folder.path(), 200), PatternLearner::new());
    let [one, three] = [1, 3].map(|threads| {
        let output = folder.path().join(threads.to_string());
        Fit { threads, rate: 1.0, ..fit(output.clone(), false) }
            .run(&learner, &few, |_| {})
            .unwrap();
        Weights::read(&output).unwrap().values
    });
    assert!(one.iter().any(|weight| weight.abs() > 5));
    assert!(one.iter().zip(three).all(|(a, b)| (a - b).abs() <= 1));
}

fn stored(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data", name].iter().collect()
}

fn optimiser(parameters: Vec<f32>) -> Soap {
    let group =
        ParamGroup { part: 0..parameters.len(), columns: Some(2), lr_scale: 1.0, decay: 0.0 };
    Soap::new(parameters, &[group])
}

#[test]
fn checkpoints_of_every_version_open_whole() {
    let shape = [Part { rows: 1, columns: 2 }];
    for (version, chunk) in [(1, 0), (2, 5), (3, 6), (4, 7)] {
        let (mut soap, path) =
            (optimiser(vec![0.0; 2]), stored(&format!("checkpoint-v{version}.checkpoint")));
        let stage = checkpoint::restore(&mut soap, &shape, &path, 99).unwrap();
        assert_eq!((stage, soap.steps), (Stage { epoch: 3, chunk }, 7));
        assert_eq!(soap.bases == optimiser(vec![0.0; 2]).bases, version < 3);
        assert_eq!(
            checkpoint::encode(&soap, &shape, 99, stage) == fs::read(path).unwrap(),
            version == 4
        );
        assert_eq!(
            [soap.parameters, soap.means, soap.squares],
            [[1.0, -2.0], [0.5, 0.25], [4.0, 8.0]]
        );
    }
}

#[test]
fn a_checkpoint_of_an_earlier_network_is_the_start_of_the_present_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.checkpoint");
    for version in 1..=4 {
        let shape = Weights::read(&stored(&format!("network-v{version}.weights"))).unwrap().shape;
        let length = parts::length(&shape);
        let numbers =
            [1.0_f32, 2.0, 3.0].into_iter().flat_map(|number| vec![number.to_bits(); length]);
        let words = [2, 5, 2, 9, 0].into_iter().chain(numbers).flat_map(u32::to_le_bytes);
        fs::write(
            &path,
            crate::container::seal::<8>(b"WUZICKPT".iter().copied().chain(words).collect()),
        )
        .unwrap();

        let mut soap = optimiser(vec![0.0; parts::length(&layout::SHAPE)]);
        let mut restore = |shape: &[Part]| checkpoint::restore(&mut soap, shape, &path, 5);
        let refusal = restore(&PatternLearner::new().shape()).unwrap_err();
        assert!(format!("{refusal:#}").contains("another evaluation"));
        assert_eq!(restore(&layout::SHAPE).unwrap(), Stage { epoch: 2, chunk: 0 });
        let count = |all: &[f32], number| all.iter().filter(|&&it| it == number).count();
        let counts =
            [count(&soap.parameters, 1.0), count(&soap.means, 2.0), count(&soap.squares, 3.0)];
        assert_eq!((counts, soap.steps), ([length; 3], 9));
    }
}

#[test]
fn games_through_a_test_opening_are_held_out() {
    let games = play(selfplay(Rule::Freestyle), &[0, 1, 2], 1);
    let moves = games[1].opening.iter().chain([&games[1].turns[0].played]);
    let mirrored = moves.map(|point| Point::new(point.y(), 12 - point.x())).collect();
    let openings = HoldOut::new(&[mirrored, points("t20")]);
    assert_eq!(Vec::from_iter(games.iter().map(|game| openings.meets(game))), [false, true, false]);
}
