//! Proofs that need quiet moves, or more direction than proof numbers give. The playing search
//! suggests the attacker's moves; what it thinks of them is never evidence.

use super::prover::{Prover, Repertoire};
use super::store::{Cover, Win};
use crate::engine::Engine;
use crate::game::Game;
use crate::pattern::{Cell, Threats};
use crate::search::{Analysis, Limits, Line, Score};

/// How many earlier answers are tried against a reply before it gets a search of its own.
const MODELS: usize = 4;
/// The nodes of proof search that a position gets before advice is sought.
const GLANCE: u64 = 3000;
/// How many suggested moves are tried in one position.
const TRIES: usize = 2;
/// The win rate at which a move is tried although the playing search sees no win.
const HOPEFUL: f64 = 0.8;

pub(super) struct Guide<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) root: &'a Game,
    /// The most nodes for one piece of advice.
    pub(super) effort: u64,
}

impl Guide<'_> {
    /// The playing search's best line in the prover's position.
    pub(super) fn advice(
        &mut self,
        prover: &mut Prover,
        nodes: u64,
        excluded: &[Cell],
    ) -> Option<Line> {
        let Prover { position, budget, .. } = prover;
        let mut game = self.root.clone();
        for &cell in &position.stones()[game.stones().len()..] {
            game.play(position.point(cell)).ok()?;
        }
        self.engine.set_game(game);
        let left = budget.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(budget.nodes));
        let limits = Limits {
            time: budget.limits.time.map(|most| most.saturating_sub(budget.started.elapsed())),
            lines: Some(1),
            excluded: excluded.iter().map(|&cell| position.point(cell)).collect(),
            ..Limits::nodes(nodes.min(left).max(1))
        };
        // A deeper search would only shorten the win.
        let stop_at_a_win = |so_far: &Analysis| {
            if matches!(so_far.score(), Score::Win(_)) {
                limits.stop.raise();
            }
        };
        let mut analysis = self.engine.think_aloud(&limits, stop_at_a_win).ok()?;
        budget.nodes += analysis.nodes;
        budget.check_limits();
        Some(analysis.lines.swap_remove(0))
    }

    /// A win for the attacker, who is to move. With `may_guess`, one move on each line may be one
    /// that the playing search likes without seeing a win.
    pub(super) fn attack(&mut self, prover: &mut Prover, may_guess: bool) -> Option<Win> {
        if let Some(win) = prover.search(Repertoire::Threats, GLANCE).win() {
            return Some(win);
        }
        let mut failed = Vec::new();
        while failed.len() < TRIES && !prover.budget.spent() {
            let line = self.advice(prover, self.effort, &failed)?;
            let sure = matches!(line.score, Score::Win(_));
            if !sure {
                let found = prover.search(Repertoire::Threats, self.effort).win();
                let guess = may_guess && failed.is_empty() && line.score.win_rate() > HOPEFUL;
                if found.is_some() || !guess {
                    return found;
                }
            }
            let attack = prover.position.cell(line.moves[0]);
            if failed.contains(&attack) || !prover.may_play(attack) {
                break;
            }
            let expected = line.moves.get(1).map(|&point| prover.position.cell(point));
            let try_it = |prover: &mut Prover| {
                let cover = prover
                    .after(attack, |prover| self.defend(prover, expected, may_guess && sure))?;
                Some(Win { attack, cover })
            };
            if let Some(win) = prover.proven_by(try_it) {
                return Some(win);
            }
            failed.push(attack);
        }
        None
    }

    /// Answers to every move of the defender. The `expected` one comes first, to fail early.
    pub(super) fn defend(
        &mut self,
        prover: &mut Prover,
        expected: Option<Cell>,
        may_guess: bool,
    ) -> Option<Cover> {
        let proven = prover.proven_by(|prover| {
            let mut defences = prover.all_defences(None)?;
            let mut replies = std::mem::take(&mut defences.open);
            let defender = !prover.attacker;
            let is_four = |prover: &Prover, cell| {
                prover.position.threats_at(cell, defender).has(Threats::FOUR)
            };
            replies.sort_by_cached_key(|&cell| {
                let worth = prover.promise(cell, defender) + prover.promise(cell, !defender);
                (is_four(prover, cell), Some(cell) != expected, std::cmp::Reverse(worth))
            });
            let mut models: Vec<Win> = Vec::new();
            for reply in replies {
                let so_far =
                    if is_four(prover, reply) { Some(prover.cover(&defences)?) } else { None };
                let win = prover.after(reply, |prover| {
                    let borrowed = match so_far {
                        Some(cover) => prover.imitate_answer(cover, reply),
                        None => borrow(prover, &mut models),
                    };
                    borrowed.or_else(|| {
                        self.attack(prover, may_guess).inspect(|&win| models.insert(0, win))
                    })
                })?;
                defences.answered.push((reply, win));
            }
            Some(prover.cover(&defences)?.into())
        });
        Some(proven?.cover)
    }
}

/// Imitates the models in turn, and moves the one that works to the front.
fn borrow(prover: &mut Prover, models: &mut Vec<Win>) -> Option<Win> {
    if let Some(win) = prover.proven_by(|prover| prover.quick_fours(u32::MAX)) {
        return Some(win);
    }
    models.truncate(MODELS);
    let (index, win) =
        models.iter().enumerate().find_map(|(i, &model)| Some((i, prover.imitate(model)?)))?;
    models[..=index].rotate_right(1);
    Some(win)
}
