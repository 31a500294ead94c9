//! Time management: how long one move may take.

use std::time::Duration;

use super::{Clock, Limits};
use crate::game::Game;
use crate::platform::Instant;

/// Games are decided early, so the clock is shared out as if this many moves were left.
const MOVES_TO_PLAN_FOR: u32 = 24;
/// How far a wavering search may overrun its share of the clock.
const MAX_STRETCH: u32 = 5;
/// Kept back on the clock for each move that may remain, to pay for pipes and scheduling.
const OVERHEAD_PER_MOVE: Duration = Duration::from_millis(6);
/// The least and the most that is kept back from a per-move limit.
const RESERVE: [Duration; 2] = [Duration::from_millis(4), Duration::from_millis(40)];
/// A forced move is still searched this long, for the sake of its score. Nobody notices the wait.
const GLANCE: Duration = Duration::from_millis(20);

/// What the iterations so far say about the worth of another.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// 0 for a settled search, and about 1 just after its best move changed or its score fell.
    pub(super) instability: f64,
    /// The best move's share of the nodes. It is small when rivals are hard to refute.
    pub(super) best_move_effort: f64,
    pub(super) win_rate: f64,
    pub(super) draw_rate: f64,
}

impl Outlook {
    /// The part of a move's share of the clock within which another iteration may begin.
    fn worth(self) -> f64 {
        let doubt = 1.5 * (0.7 - self.best_move_effort);
        let comfort = (self.win_rate - 0.5) + 0.7 * self.draw_rate;
        0.55 * (1.0 + 1.3 * self.instability) * (doubt - comfort).exp()
    }
}

pub(super) struct TimeManager {
    started: Instant,
    /// The search is cut off here.
    deadline: Option<Duration>,
    /// This move's share of the game clock.
    share: Option<Duration>,
    /// The time for a forced move.
    glance: Duration,
}

impl TimeManager {
    pub(super) fn start(limits: &Limits, game: &Game) -> TimeManager {
        let own_moves_left = (game.size().pow(2) - game.stones().len()).div_ceil(2) as u32;
        let budget = limits.clock.map(|clock| budget(clock, own_moves_left));
        let per_move =
            limits.time.map(|time| time.saturating_sub((time / 50).clamp(RESERVE[0], RESERVE[1])));
        let share = budget.map(|(share, _)| share);
        let usual = per_move.into_iter().chain(share).min().unwrap_or_default();
        // A search that is limited by nodes or depth must repeat.
        let must_repeat = limits.nodes.is_some() || limits.depth.is_some();
        TimeManager {
            started: limits.started.unwrap_or_else(Instant::now),
            deadline: per_move.into_iter().chain(budget.map(|(_, most)| most)).min(),
            share,
            glance: if must_repeat { Duration::ZERO } else { GLANCE.min(usual / 10) },
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    pub(super) fn is_past_glance(&self) -> bool {
        self.elapsed() >= self.glance
    }

    pub(super) fn allows_iteration(&self, outlook: Outlook) -> bool {
        self.share.is_none_or(|share| {
            self.elapsed().as_secs_f64() < share.as_secs_f64() * outlook.worth()
        })
    }
}

/// A move's usual share of the clock, and the most that it may take.
fn budget(Clock { remaining, increment }: Clock, own_moves_left: u32) -> (Duration, Duration) {
    let overhead = OVERHEAD_PER_MOVE.saturating_sub(increment) * own_moves_left + RESERVE[1];
    let usable = remaining.saturating_sub(overhead).max(remaining / (2 * own_moves_left + 2));
    let share =
        (usable / own_moves_left.clamp(1, MOVES_TO_PLAN_FOR)).saturating_add(increment / 4 * 3);
    let most = share.saturating_mul(MAX_STRETCH).min(usable / 2);
    (share.min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;

    #[test]
    fn a_clock_survives_the_longest_game_with_every_move_at_its_most() {
        for (seconds, size) in [(10, 15_u32), (10, 22), (1000, 20)] {
            let mut remaining = Duration::from_secs(seconds);
            for left in (1..=size.pow(2).div_ceil(2)).rev() {
                let (_, most) = budget(Clock { remaining, increment: Duration::ZERO }, left);
                remaining =
                    remaining.checked_sub(most + Duration::from_millis(2)).expect("lost on time");
            }
        }
    }

    #[test]
    fn a_doubtful_search_gets_more_of_the_clock() {
        let clock = Clock { remaining: Duration::from_secs(18_000), increment: Duration::ZERO };
        let mut time = TimeManager::start(
            &Limits { clock: Some(clock), ..Limits::default() },
            &Game::new(15, Rule::Freestyle).unwrap(),
        );
        time.share = Some(Duration::from_secs(30));
        time.started -= Duration::from_secs(10);
        let settled =
            Outlook { instability: 0.0, best_move_effort: 0.9, win_rate: 0.6, draw_rate: 0.5 };
        assert!(!time.allows_iteration(settled));
        assert!(time.allows_iteration(Outlook { instability: 1.0, ..settled }));
        assert!(time.allows_iteration(Outlook { best_move_effort: 0.5, ..settled }));
        assert!(time.allows_iteration(Outlook { win_rate: 0.25, ..settled }));
        assert!(time.allows_iteration(Outlook { draw_rate: 0.0, ..settled }));
    }
}
