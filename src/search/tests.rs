use std::time::Duration;

use proptest::prelude::*;

use super::deepening::ThreadResult;
use super::entry::{Bound, Entry, storable};
use super::value::{INFINITY, MAX_EVAL, PLY, loss_on, to_score, win_on};
use super::vcf::Vcf;
use super::write_log::WriteLog;
use super::{Analysis, Limits, Line, Score, Search, TableMemory, Tunables, vote};
use crate::eval::patterns::Patterns;
use crate::eval::weights::Weights;
use crate::eval::{Evaluator, Model, StaticEval};
use crate::game::samples::{crowded, crowded_games, for_all, played, points};
use crate::game::{Game, Rule};
use crate::pattern::tactics::{blocks, danger, quick_win};
use crate::pattern::{Cell, Position, Threats};
use crate::random::{generator, scatter};

fn model() -> Patterns {
    let weights = Weights::decode(include_bytes!("../../tests/data/patterns-v1.weights"));
    Patterns::new(&weights.unwrap().padded())
}

fn search(
    game: &Game,
    model: &impl Model,
    limits: Limits,
    selective: bool,
    megabytes: usize,
) -> Analysis {
    let (mut memory, tunables) =
        (TableMemory::new(megabytes).unwrap(), Tunables { selective, ..Tunables::default() });
    let limits = limits.for_analysis();
    let search = Search {
        game,
        limits: &limits,
        table: memory.begin_search(),
        tunables: &tunables,
        histories: &[Default::default()],
        variety: None,
    };
    search.run(model, &mut |_| {})
}

/// Textbook alpha-beta over the same tree: no table, ordering, null windows or pruning.
fn alpha_beta(
    position: &mut Position,
    evaluator: &mut impl Evaluator,
    depth: i32,
    mut alpha: i32,
    beta: i32,
) -> i32 {
    let (us, ply) = (position.to_move(), position.ply() as i32);
    if let Some(win) = quick_win(position) {
        return win_on(ply + win.plies);
    }
    if position.is_full() {
        return 0;
    }
    let (moves, lost_on, next_depth) = if position.threats(!us).has(Threats::FIVE) {
        (blocks(position), 2, depth)
    } else if depth == 0 {
        let win = Vcf::find(position, &mut 0, Tunables::default().vcf_budget);
        return win.map_or(evaluator.evaluate(position).value.clamp(-MAX_EVAL, MAX_EVAL), |win| {
            win_on(ply + win.plies)
        });
    } else {
        danger(position).map_or((position.candidates(), 2, depth - 1), |danger| {
            (danger.replies, danger.plies, depth - 1)
        })
    };
    alpha = alpha.max(loss_on(ply + lost_on));
    for cell in moves {
        if alpha < beta && position.is_legal(cell, us) {
            position.play(cell);
            alpha = alpha.max(-alpha_beta(position, evaluator, next_depth, -beta, -alpha));
            position.undo();
        }
    }
    alpha
}

/// Positions that the threats do not already decide.
fn open_games(seed: u64, size: usize, stones: usize) -> impl Iterator<Item = Game> {
    let mut random = generator(Some(seed));
    let games =
        Rule::ALL.into_iter().cycle().map(move |rule| crowded(&mut random, size, rule, stones));
    games.filter(is_open)
}

fn is_open(game: &Game) -> bool {
    let position = Position::new(game);
    quick_win(&position).is_none()
        && danger(&position).is_none_or(|danger| danger.plies > 2 && !danger.replies.is_empty())
}

#[test]
fn without_pruning_the_value_is_plain_alpha_betas_with_the_table_on_or_off() {
    let model = model();
    for (cases, size, stones, depths) in [(60, 8, 11, 1..=3), (20, 6, 13, 4..=4)] {
        let games =
            crowded_games(size..=size, stones - 2..stones + 2).prop_filter("decided", is_open);
        for_all(cases, (games, depths), |(game, depth)| {
            let mut position = Position::new(&game);
            let mut evaluator = model.evaluator(&position);
            let expected =
                to_score(alpha_beta(&mut position, &mut evaluator, depth, -INFINITY, INFINITY));
            for megabytes in [0, 1] {
                let found = search(&game, &model, Limits::depth(depth as u32), false, megabytes);
                prop_assert_eq!(found.score(), expected, "{} MB", megabytes);
            }
            Ok(())
        });
    }
}

/// Pruning is off, or the table would also change which lines are reduced and extended.
#[test]
fn the_table_saves_nodes_to_a_fixed_depth() {
    let model = model();
    let nodes =
        |game: &Game, megabytes| search(game, &model, Limits::depth(4), false, megabytes).nodes;
    let games: Vec<Game> = open_games(5, 15, 4).take(15).collect();
    let [without, with] =
        [0, 64].map(|megabytes| games.iter().map(|game| nodes(game, megabytes)).sum::<u64>());
    println!("{without} nodes without the table, {with} with it");
    assert!(10 * with < 9 * without);
}

#[test]
fn an_announced_win_is_carried_through_against_the_best_defence() {
    let (model, mut wins) = (model(), 0);
    for mut game in open_games(3, 12, 12).take(150) {
        let Score::Win(_) = search(&game, &model, Limits::nodes(3000), true, 1).score() else {
            continue;
        };
        let attacker = game.to_move();
        while game.outcome().is_none() {
            game.play(search(&game, &model, Limits::nodes(30_000), true, 1).best_move()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(attacker), "{game:?}");
        wins += 1;
    }
    assert!(wins >= 20, "only {wins} wins were met");
}

#[test]
fn the_table_returns_what_was_stored_and_keeps_the_deepest() {
    let mut memory = TableMemory::new(1).unwrap();
    let table = memory.begin_search();
    let entry = |depth| Entry {
        value: -29_990,
        bound: Bound::Upper,
        depth: depth * PLY,
        best: Some(Cell::new(483)),
        static_eval: storable(StaticEval { value: -7, upside: 5000, downside: 45 }),
        lacks_vcf: true,
    };
    // Keys with the same low bits share a bucket of four.
    for (key, depth) in [(1, 9), (2, 1), (3, 7), (4, 8), (5, 2)] {
        table.store(key << 40, entry(depth));
    }
    assert_eq!([1, 2, 5].map(|key| table.probe(key << 40)), [Some(entry(9)), None, Some(entry(2))]);
    memory.clear();
    assert_eq!(memory.begin_search().probe(1 << 40), None);
}

#[test]
fn a_growing_table_keeps_its_entries_and_is_cleared_whole() {
    let entry = Entry::unpack(1, 1);
    let keys = || (0..2000).map(scatter);
    for megabytes in [9, 21] {
        let mut memory = TableMemory::new(megabytes).unwrap();
        let table = memory.begin_search();
        keys().for_each(|key| table.store(key, entry));
        table.make_room(u64::from(u32::MAX));
        let kept = keys().filter(|&key| table.probe(key) == Some(entry)).count();
        assert_eq!(kept, 2000, "in {megabytes} MB");
        memory.clear();
        let table = memory.begin_search();
        table.make_room(u64::from(u32::MAX));
        assert!(keys().all(|key| table.probe(key).is_none()));
    }
}

/// Every write is counted as contended, as it might be with a core for each thread.
#[test]
fn no_cache_line_is_written_often_by_sixteen_threads() {
    let (mut memory, log) = (TableMemory::new(16).unwrap(), WriteLog::default());
    let mut table = memory.begin_search();
    table.write_log = Some(&log);
    let search = Search {
        game: &played(Rule::Freestyle, "a1c2b3"),
        limits: &Limits::nodes(300_000).for_analysis(),
        table,
        tunables: &Tunables::default(),
        histories: &<[_; 16]>::default(),
        variety: None,
    };
    let model = model();
    let (nodes, writes) = (search.run(&model, &mut |_| {}).nodes, log.by_line());
    println!("{nodes} nodes; the busiest lines took {:?} writes", &writes[..3]);
    assert!(writes.iter().sum::<u64>() > nodes / 4, "the table's writes were not counted");
    assert!(writes[0] < nodes / 100);
}

#[test]
fn the_threads_vote_for_the_soonest_win_or_else_the_deepest_move_that_stands() {
    let result = |pos: &str, score, depth, refuted: &str| {
        let (lines, elapsed) = (vec![Line::new(score, points(pos), None)], Duration::ZERO);
        let analysis =
            Analysis { lines, depth, selective_depth: 0, nodes: 0, elapsed, root_moves: vec![] };
        ThreadResult { analysis, refuted: points(refuted) }
    };
    let estimate = |pos, depth, refuted| result(pos, Score::Estimate(0), depth, refuted);
    let win = |pos, plies| result(pos, Score::Win(plies), 1, "");
    for (results, choice) in [
        (vec![estimate("a1", 9, ""), estimate("b1", 9, "")], "a1"),
        (vec![estimate("a1", 9, ""), estimate("b1", 10, "")], "b1"),
        (vec![estimate("a1", 9, "b1"), estimate("b1", 10, "")], "a1"),
        (vec![estimate("a1", 9, ""), estimate("b1", 3, "a1")], "b1"),
        (vec![estimate("a1", 30, ""), win("b1", 21), win("c1", 9), win("d1", 11)], "c1"),
    ] {
        assert_eq!(vote(results).best_move().to_string(), choice);
    }
}
