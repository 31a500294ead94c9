//! Advice under Swap2.

use rand::seq::{IndexedRandom, SliceRandom};

use super::advice::LEVEL;
use super::probe::{Probe, Probed, after, imbalance};
use super::{Advice, Stage};
use crate::game::{Game, Point};

/// The stones on the board when the second player chooses, and when the first does.
const CHOICES: [usize; 2] = [3, 5];
/// Stones are placed this near to the others, where they bear on the game.
const REACH: u8 = 3;
/// One more set of stones is tried for so many nodes, within limits.
const NODES_FOR_A_TRY: u64 = 2000;
const TRIES: (u64, u64) = (16, 512);

pub(super) fn advise(probe: &mut Probe, stage: &Stage, nodes: u64) -> Probed<Advice> {
    let (game, [second_chooses, first_chooses]) = (&stage.game, CHOICES);
    match stage.stones() {
        stones if stones < second_chooses => level_stones(probe, game, second_chooses, nodes),
        stones if !CHOICES.contains(&stones) => level_stones(probe, game, first_chooses, nodes),
        stones => {
            let may_add = stones == second_chooses && stage.may_swap();
            let (point, rate) = probe.best(game, if may_add { nodes / 2 } else { nodes })?;
            // A level opening is one that its author knows well, so two more stones change it.
            if may_add && imbalance(rate) < LEVEL {
                let advice = level_stones(probe, game, first_chooses, nodes / 2)?;
                if advice.black_win_rate.is_some_and(|rate| imbalance(rate) < LEVEL) {
                    return Ok(advice);
                }
            }
            Ok(Advice::to_place(vec![point], rate).unless_behind(stage))
        }
    }
}

/// The most level of some random ways to go on until there are `stones`.
fn level_stones(probe: &mut Probe, game: &Game, stones: usize, nodes: u64) -> Probed<Advice> {
    let tries = (nodes / NODES_FOR_A_TRY).clamp(TRIES.0, TRIES.1);
    let mut sets = Vec::from_iter((0..tries).map(|_| scattered(probe, game, stones)));
    sets.sort_unstable();
    sets.dedup();
    sets.shuffle(&mut probe.random);
    probe.cheapest(sets, nodes, |probe, set, nodes| {
        let later = set.iter().fold(game.clone(), |game, &point| after(&game, point));
        let (_, rate) = probe.best(&later, nodes)?;
        Ok((imbalance(rate), Advice::to_place(set.clone(), rate)))
    })
}

fn scattered(probe: &mut Probe, game: &Game, stones: usize) -> Vec<Point> {
    let mut later = game.clone();
    while later.stones().len() < stones {
        let is_near = |point: &Point| {
            later.stones().is_empty() || later.moves().any(|it| it.distance(*point) <= REACH)
        };
        let points = Vec::from_iter(later.board().empty_points().filter(is_near));
        later = after(&later, *points.choose(&mut probe.random).expect("four stones leave room"));
    }
    later.moves().skip(game.stones().len()).collect()
}
