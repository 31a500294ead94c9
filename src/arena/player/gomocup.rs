//! The manager's end of the Gomocup protocol.

use std::time::Duration;

use super::{Action, Player, START_TIME, Seat, Turn, begins_with, place, refusal, two_numbers};
use crate::arena::played::Offence;
use crate::arena::process::{Failure, Process};
use crate::game::Color;

/// How often, and how many times, an engine is asked whether it is listening.
const PING_INTERVAL: Duration = Duration::from_millis(20);
const MAX_PINGS: usize = 100;
/// The protocol's `time_left` for a game with no clock.
const NO_CLOCK: u128 = i32::MAX as u128;

/// One process plays game after game, until it forfeits.
pub(super) struct Gomocup<'a> {
    seat: Seat<'a>,
    process: Option<Process>,
    /// The engine's answer to ABOUT, if it is to be pinged with that before each request.
    pong: Option<String>,
    /// The settings, which go out with each game's first move request.
    unsent: String,
}

impl<'a> Gomocup<'a> {
    pub(super) fn new(seat: Seat<'a>) -> Gomocup<'a> {
        Gomocup { seat, process: None, pong: None, unsent: String::new() }
    }

    fn launch(&mut self) -> Result<(), Failure> {
        let process = Process::spawn(self.seat.command.prepare(&[]), self.seat.stop);
        self.process = Some(process.map_err(Failure::Launch)?);
        // ABOUT is optional, so its answer may be anything, an ERROR included, or never come.
        let mut about = None;
        let request = format!("ABOUT\nSTART {}\n", self.seat.terms.size);
        self.ask(request, START_TIME, |line| {
            let chatter = begins_with(line, "MESSAGE") || begins_with(line, "DEBUG");
            if about.is_none() && !chatter && !is_ok(line) {
                about = Some(line.to_owned());
                return None;
            }
            readiness(line)
        })?;
        self.pong = about.filter(|about| about.contains("name=") && !about.contains("\"wuzi\""));
        Ok(())
    }

    fn ask<T>(
        &mut self,
        request: String,
        timeout: Duration,
        interpret: impl FnMut(&str) -> Option<Result<T, Failure>>,
    ) -> Result<(T, Duration), Failure> {
        let process = self.process.as_mut().expect("the engine has been launched");
        let (answer, time) = process.ask(request, timeout, interpret)?;
        Ok((answer?, time))
    }

    /// Some engines, Rapfi among them, drop what comes just after their move. No fixed pause is
    /// long enough on a busy machine, so this repeats a harmless command until it is answered.
    fn await_listening(&mut self) -> Result<(), Failure> {
        let Some(pong) = self.pong.take() else { return Ok(()) };
        for _ in 0..MAX_PINGS {
            let is_pong = |line: &str| (line == pong).then_some(Ok(()));
            match self.ask("ABOUT\n".to_owned(), PING_INTERVAL, is_pong) {
                Err(Failure::Forfeit(Offence::Timeout, _)) => {}
                answer => {
                    self.pong = Some(pong);
                    return answer.map(drop);
                }
            }
        }
        Ok(())
    }

    fn settings(&self) -> String {
        let terms = self.seat.terms;
        let allowance = terms.limits[self.seat.side.index()];
        let increment = u64::from(terms.increment_ms);
        let settings = [
            ("rule", Some(terms.rule.code().into())),
            ("timeout_turn", Some(allowance.move_time().as_millis() as u64)),
            ("timeout_match", Some(allowance.clock_ms.unwrap_or(0).into())),
            ("time_increment", (increment > 0).then_some(increment)),
            ("max_node", allowance.nodes),
            ("max_memory", Some(u64::from(terms.memory_mb) << 20)),
        ];
        let line = |(key, value): (&str, Option<u64>)| Some(format!("INFO {key} {}\n", value?));
        settings.into_iter().filter_map(line).collect()
    }
}

impl Player for Gomocup<'_> {
    fn start(&mut self, _color: Color) -> Result<(), Failure> {
        self.unsent = self.settings();
        // An engine that can play only one game has broken no rule, and gets a new process.
        let request = format!("START {}\n", self.seat.terms.size);
        let listens = self.process.is_some() && self.await_listening().is_ok();
        if listens && self.ask(request, START_TIME, readiness).is_ok() {
            return Ok(());
        }
        self.dismiss();
        self.launch()
    }

    fn act(&mut self, turn: &Turn) -> Result<(Action, Duration), Failure> {
        let mut request = std::mem::take(&mut self.unsent);
        self.await_listening()?;
        let time_left = turn.clock.map_or(NO_CLOCK, |left| left.as_millis().min(NO_CLOCK));
        request += &format!("INFO time_left {time_left}\n{}", move_request(turn));
        self.ask(request, turn.timeout, |line| match two_numbers(line) {
            Some((x, y)) => Some(place(x, y, line, turn.game)),
            None => refusal(line),
        })
    }

    fn dismiss(&mut self) {
        self.process = None;
    }
}

impl Drop for Gomocup<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.close("END\n");
        }
    }
}

fn is_ok(line: &str) -> bool {
    line.eq_ignore_ascii_case("OK")
}

fn readiness(line: &str) -> Option<Result<(), Failure>> {
    if is_ok(line) { Some(Ok(())) } else { refusal(line) }
}

fn move_request(&Turn { game, last_move, .. }: &Turn) -> String {
    if let Some(point) = last_move {
        return format!("TURN {},{}\n", point.x(), point.y());
    }
    if game.stones().is_empty() {
        return "BEGIN\n".to_owned();
    }
    let mut request = "BOARD\n".to_owned();
    for &(point, color) in game.stones() {
        let owner = if color == game.to_move() { 1 } else { 2 };
        request += &format!("{},{},{owner}\n", point.x(), point.y());
    }
    request + "DONE\n"
}
