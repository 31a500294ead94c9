//! What to do at one step of an opening, worked out in rounds of growing effort.

use rand::RngExt;

use super::probe::{Probe, Probed, Scorer, imbalance};
use super::{OpeningRule, Stage, renju, swap2};
use crate::game::{Color, Point};
use crate::platform::Instant;
use crate::random::{Random, generator};
use crate::search::{Limits, Stop};

/// A win rate this near to a half counts as level.
pub(super) const LEVEL: f64 = 0.04;
/// The first round runs to its end whatever the limits, so that there is always an answer.
const FIRST_NODES: u64 = 1000;
const GROWTH: u64 = 8;
/// Only rounds whose searches all end early get this far.
const LAST_NODES: u64 = 1 << 50;

/// One player's whole turn. The player holds the side to move, and acts in the fields' order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Advice {
    /// Whether to take the other colour, which ends the turn. None where that is not the choice.
    pub(crate) swap: Option<bool>,
    /// The fifth move to keep.
    pub(crate) keep: Option<Point>,
    /// The stones to place, in alternating colours.
    pub(crate) place: Vec<Point>,
    /// The number of fifth moves to declare.
    pub(crate) declare: Option<usize>,
    /// The fifth moves to offer, best first.
    pub(crate) offer: Vec<Point>,
    /// What Black can expect once the opening is over. None if the advice took no search.
    pub(crate) black_win_rate: Option<f64>,
}

impl Advice {
    pub(super) fn to_place(place: Vec<Point>, black_win_rate: f64) -> Advice {
        Advice { place, black_win_rate: Some(black_win_rate), ..Advice::default() }
    }

    /// This advice, or a swap if it leaves the side to move behind.
    pub(super) fn unless_behind(self, stage: &Stage) -> Advice {
        let is_black = stage.game.to_move() == Color::Black;
        let is_behind = self.black_win_rate.is_some_and(|rate| (rate < 0.5) == is_black);
        self.or_swap(stage, is_behind)
    }

    /// This advice, or a swap if it is not level. For steps after which the other player may swap.
    pub(super) fn unless_lopsided(self, stage: &Stage) -> Advice {
        let is_lopsided = self.black_win_rate.is_some_and(|rate| imbalance(rate) > LEVEL);
        self.or_swap(stage, is_lopsided)
    }

    fn or_swap(self, stage: &Stage, wants_to: bool) -> Advice {
        let swap = stage.may_swap().then_some(wants_to);
        let rest = Advice { black_win_rate: self.black_win_rate, ..Advice::default() };
        Advice { swap, ..if swap == Some(true) { rest } else { self } }
    }
}

/// The `time`, `nodes` and `stop` of `limits` apply, and `report` hears each round's advice.
/// An engine's game is replaced.
pub(crate) fn advise(
    scorer: &mut dyn Scorer,
    random: &mut Random,
    stage: &Stage,
    limits: &Limits,
    mut report: impl FnMut(&Advice),
) -> Advice {
    let (started, seed) = (limits.started.unwrap_or_else(Instant::now), Some(random.random()));
    let random = generator(seed);
    let mut probe = Probe { scorer, random, stop: Stop::default(), started, time: None, nodes: 0 };
    let mut effort = FIRST_NODES;
    let Ok(mut advice) = round(&mut probe, stage, effort) else { unreachable!("it has no limit") };
    (probe.stop, probe.time) = (limits.stop.clone(), limits.time);
    while probe.nodes > 0 && effort < LAST_NODES {
        report(&advice);
        let affordable = affordable_nodes(&probe, limits);
        if affordable < 2 * effort {
            break;
        }
        // The last round takes all that is left.
        effort = if affordable < 3 * GROWTH * effort { affordable } else { GROWTH * effort };
        probe.random = generator(seed);
        let Ok(deeper) = round(&mut probe, stage, effort) else { break };
        advice = deeper;
    }
    advice
}

fn round(probe: &mut Probe, stage: &Stage, nodes: u64) -> Probed<Advice> {
    match stage.rule {
        OpeningRule::Swap2 => swap2::advise(probe, stage, nodes),
        _ => renju::advise(probe, stage, nodes),
    }
}

/// The nodes that one more round may take, at the speed seen so far.
fn affordable_nodes(probe: &Probe, limits: &Limits) -> u64 {
    let elapsed = probe.started.elapsed();
    let in_time = limits.time.map(|time| {
        // A round that is cut short is wasted, so it aims well inside the limit.
        let left = (time / 4 * 3).saturating_sub(elapsed);
        (probe.nodes as f64 * left.div_duration_f64(elapsed)) as u64
    });
    let left = limits.nodes.map(|nodes| nodes.saturating_sub(probe.nodes));
    in_time.into_iter().chain(left).min().unwrap_or(u64::MAX)
}
