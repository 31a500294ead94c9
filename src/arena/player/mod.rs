//! An engine in a match, whichever protocol it speaks.

mod baseline;
mod gomocup;

use std::time::Duration;

use super::played::Offence;
use super::process::{Failure, excerpt};
use super::{EngineCommand, Side, Terms};
use crate::game::{Color, Game, Point};
use crate::search::Stop;

/// How long an engine has to be ready for a game.
const START_TIME: Duration = Duration::from_secs(5);

/// A move request.
pub(super) struct Turn<'a> {
    pub(super) game: &'a Game,
    /// The opponent's last stone, if the engine knows the position up to it.
    pub(super) last_move: Option<Point>,
    /// What is left on the engine's game clock.
    pub(super) clock: Option<Duration>,
    /// When to stop waiting.
    pub(super) timeout: Duration,
}

pub(super) enum Action {
    Place(Point),
    Swap,
}

pub(super) trait Player {
    /// Gets ready for a game as `color`, launching the engine if need be.
    fn start(&mut self, color: Color) -> Result<(), Failure>;

    /// The engine's answer, and how long it took.
    fn act(&mut self, turn: &Turn) -> Result<(Action, Duration), Failure>;

    /// Kills the engine, which can no longer be trusted. The next game gets a new one.
    fn dismiss(&mut self);
}

/// Who plays, and under which terms.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub(super) side: Side,
    pub(super) command: &'a EngineCommand,
    pub(super) terms: &'a Terms,
    pub(super) stop: &'a Stop,
}

impl<'a> Seat<'a> {
    pub(super) fn player(self) -> Box<dyn Player + 'a> {
        if self.command.is_baseline() {
            Box::new(baseline::Baseline::new(self))
        } else {
            Box::new(gomocup::Gomocup::new(self))
        }
    }
}

/// Two whole numbers, apart by a comma or spaces.
fn two_numbers(line: &str) -> Option<(i64, i64)> {
    let mut words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let pair = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    words.next().is_none().then_some(pair)
}

fn place(x: i64, y: i64, line: &str, game: &Game) -> Result<Action, Failure> {
    let off_board =
        || Failure::Forfeit(Offence::Illegal, format!("{} is off the board", excerpt(line)));
    Point::on_board(x, y, game.size()).map(Action::Place).ok_or_else(off_board)
}

fn begins_with(line: &str, keyword: &str) -> bool {
    line.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

/// The forfeit that an `ERROR` line earns.
fn refusal<T>(line: &str) -> Option<Result<T, Failure>> {
    begins_with(line, "ERROR").then(|| Err(Failure::Forfeit(Offence::Error, excerpt(line))))
}
