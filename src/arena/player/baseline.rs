//! The host's end of the baseline protocol.

use std::time::Duration;

use super::{Action, Player, START_TIME, Seat, Turn, place, refusal, two_numbers};
use crate::arena::played::Offence;
use crate::arena::process::{Failure, Process, excerpt};
use crate::game::{Color, Game};

/// Each game gets a new process, since most of these engines can play only one.
pub(super) struct Baseline<'a> {
    seat: Seat<'a>,
    process: Option<Process>,
}

impl<'a> Baseline<'a> {
    pub(super) fn new(seat: Seat<'a>) -> Baseline<'a> {
        Baseline { seat, process: None }
    }

    /// The protocol has no settings, so they travel in the environment.
    fn environment(&self) -> Vec<(&'static str, String)> {
        let terms = self.seat.terms;
        let allowance = terms.limits[self.seat.side.index()];
        let mut variables = vec![
            ("WUZI_TIME_MS", allowance.move_time().as_millis().to_string()),
            ("WUZI_RULE", terms.rule.to_string()),
            ("WUZI_SIZE", terms.size.to_string()),
        ];
        variables.extend(allowance.nodes.map(|nodes| ("WUZI_NODES", nodes.to_string())));
        variables
    }
}

impl Player for Baseline<'_> {
    fn start(&mut self, color: Color) -> Result<(), Failure> {
        self.dismiss();
        let command = self.seat.command.prepare(&self.environment());
        let process = Process::spawn(command, self.seat.stop).map_err(Failure::Launch)?;
        let id = format!("{}\n", color.index());
        self.process.insert(process).ask(id, START_TIME, |_name| Some(())).map(drop)
    }

    fn act(&mut self, turn: &Turn) -> Result<(Action, Duration), Failure> {
        let process = self.process.as_mut().expect("the game has been started");
        let request = match turn.last_move {
            Some(point) => format!("{} {}\n", point.y(), point.x()),
            None => "-1 -1\n".to_owned(),
        };
        let interpret = |line: &str| refusal(line).or_else(|| Some(action(line, turn.game)));
        let (action, time) = process.ask(request, turn.timeout, interpret)?;
        Ok((action?, time))
    }

    fn dismiss(&mut self) {
        self.process = None;
    }
}

fn action(line: &str, game: &Game) -> Result<Action, Failure> {
    match two_numbers(line) {
        Some((-1, -1)) => Ok(Action::Swap),
        Some((row, column)) => place(column, row, line, game),
        None => Err(Failure::Forfeit(Offence::Illegal, format!("{} is no move", excerpt(line)))),
    }
}
