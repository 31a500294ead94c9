//! Follows a win that the playing search sees, which gives more direction than proof numbers do.
//! It only suggests the attacker's moves; what it thinks of them is never evidence.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::prover::{Attacks, Prover};
use super::store::{Cover, Win};
use crate::engine::Engine;
use crate::game::Game;
use crate::pattern::{Cell, Threats};
use crate::platform;
use crate::search::{Analysis, Limits, Line, Score, Stop};

/// How many earlier answers are tried against a reply before it gets a search of its own.
const MODELS: usize = 4;
/// The nodes of proof search that a position gets before advice is sought.
const FIRST_TRY_NODES: u64 = 3000;
/// How many suggested moves are tried in one position.
const TRIES: usize = 2;
/// A search of more nodes than this is too slow to see a stop only between its iterations.
const LONG_SEARCH: u64 = 200_000;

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
        let Prover { position, budget, scouts, .. } = prover;
        let mut game = self.root.clone();
        for &cell in &position.stones()[game.stones().len()..] {
            game.play(position.point(cell)).ok()?;
        }
        self.engine.set_game(game);
        let left = budget.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(budget.nodes));
        let limits = Limits {
            time: budget.limits.time.map(|most| most.saturating_sub(budget.started.elapsed())),
            excluded: excluded.iter().map(|&cell| position.point(cell)).collect(),
            threads: Some(1 + budget.shared.helpers - *scouts),
            ..Limits::nodes(nodes.min(left).max(1)).for_analysis()
        };
        let (stop, shared) = (&budget.limits.stop, budget.shared);
        let is_needless = || stop.is_raised() || shared.is_overtaken.load(Relaxed);
        // A deeper search would only shorten the win.
        let stop_at_a_win = |so_far: &Analysis| {
            if matches!(so_far.score(), Score::Win(_)) || is_needless() {
                limits.stop.raise();
            }
        };
        let mut think = || self.engine.think_aloud(&limits, stop_at_a_win).ok();
        let mut analysis = if nodes > LONG_SEARCH {
            relaying(is_needless, &limits.stop, think)?
        } else {
            think()?
        };
        budget.nodes += analysis.nodes;
        budget.check_limits();
        Some(analysis.lines.swap_remove(0))
    }

    /// A win for the attacker, who is to move.
    pub(super) fn attack(&mut self, prover: &mut Prover) -> Option<Win> {
        if let Some(win) = prover.search(Attacks::Likely, FIRST_TRY_NODES).win() {
            return Some(win);
        }
        let mut failed = Vec::new();
        while failed.len() < TRIES && !prover.budget.spent() {
            let line = self.advice(prover, self.effort, &failed)?;
            if !matches!(line.score, Score::Win(_)) {
                return prover.search(Attacks::Likely, self.effort).win();
            }
            let attack = prover.position.cell(line.moves[0]);
            if failed.contains(&attack) || !prover.may_play(attack) {
                break;
            }
            let expected = line.moves.get(1).map(|&point| prover.position.cell(point));
            let try_it = |prover: &mut Prover| {
                let cover = prover.after(attack, |prover| self.defend(prover, expected))?;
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
    pub(super) fn defend(&mut self, prover: &mut Prover, expected: Option<Cell>) -> Option<Cover> {
        let proven = prover.proven_by(|prover| {
            let mut defences = match prover.common.broadest {
                Attacks::All => prover.all_defences(None)?,
                _ => prover.defences_to_threat(None)?,
            };
            let mut replies = std::mem::take(&mut defences.open);
            let defender = !prover.aim.attacker;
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
                models.truncate(MODELS);
                prover.aim.allowed = prover.common.broadest;
                let win = prover.after(reply, |prover| {
                    let simulated = match so_far {
                        Some(cover) => prover.simulate_answer(cover, reply),
                        None => prover.simulate_any(&mut models),
                    };
                    simulated.or_else(|| self.attack(prover).inspect(|&win| models.insert(0, win)))
                })?;
                defences.answered.push((reply, win));
            }
            Some(prover.cover(&defences)?.into())
        });
        Some(proven?.cover)
    }
}

/// Runs `search`, which heeds `to`, while a helper thread raises that as soon as it `is_due`.
/// The search cannot share the solver's signal, since it raises its own at a win.
fn relaying(
    is_due: impl Fn() -> bool + Sync,
    to: &Stop,
    search: impl FnOnce() -> Option<Analysis>,
) -> Option<Analysis> {
    let relay = |_| {
        while !is_due() && !to.is_raised() {
            std::thread::sleep(Duration::from_millis(1));
        }
        to.raise();
        None
    };
    let main = || {
        let analysis = search();
        to.raise();
        analysis
    };
    platform::with_helpers(0..1, relay, main).swap_remove(0)
}

#[cfg(test)]
#[test]
fn a_stop_is_relayed_to_a_search_with_no_limit() {
    let (from, limits) = (Stop::default(), Limits::default().for_analysis());
    let mut engine = Engine::new(crate::Options::quick()).unwrap();
    let search = || engine.think_aloud(&limits, |_| from.raise()).ok();
    assert!(relaying(|| from.is_raised(), &limits.stop, search).is_some());
}
