//! Many games at once.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;

use super::openings::Made;
use super::played::pair_of;
use super::player::Seat;
use super::process::Process;
use super::{EngineCommand, PlayedGame, Side, Terms, referee};
use crate::game::{Game, Point};
use crate::search::Stop;
use crate::shard::Shard;

/// A match or a tournament: the engines, and what they are to play.
pub(crate) struct Contest {
    pub(crate) commands: Vec<EngineCommand>,
    pub(crate) terms: Terms,
    /// One for each round, starting over if there are too few. With none, they are made.
    pub(crate) openings: Vec<Vec<Point>>,
    /// Abandons the games in progress, and starts no more.
    pub(crate) stop: Stop,
}

impl Contest {
    /// The numbers of the games that `shard` plays. It owns whole pairs.
    pub(crate) fn numbers(&self, games: u32, shard: Option<Shard>) -> Vec<u32> {
        let is_owned = |&game: &u32| shard.is_none_or(|shard| shard.owns(pair_of(game).into()));
        self.terms.schedule().numbers(games).filter(is_owned).collect()
    }

    /// Plays the games with these `numbers` after the `earlier` ones, and calls `record` on this
    /// thread as each ends. No engine is left when it returns.
    pub(crate) fn play(
        &self,
        numbers: Vec<u32>,
        earlier: &[PlayedGame],
        concurrency: usize,
        mut record: impl FnMut(PlayedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if self.commands.len() > 2 && !numbers.is_empty() {
            self.call_roll()?;
        }
        let workers = concurrency.min(numbers.len());
        let queue = Mutex::new(numbers.into_iter());
        let next = || queue.lock().ok()?.next().filter(|_| !self.stop.is_raised());
        let ((sender, finished), made) = (mpsc::channel(), &Made::after(earlier, &self.terms));
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                let worker = thread::Builder::new()
                    .spawn_scoped(scope, move || self.play_games(next, made, &sender));
                worker
                    .inspect_err(|_| self.stop.raise())
                    .context("cannot start a thread for each of the concurrent games")?;
            }
            let mut games = finished.into_iter().take_while(|_| !self.stop.is_raised());
            games.try_for_each(|game| record(game?)).inspect_err(|_| self.stop.raise())
        })
    }

    /// Finds a mistyped command before any game is stored, since the files then fix the commands.
    fn call_roll(&self) -> anyhow::Result<()> {
        self.commands.iter().enumerate().try_for_each(|(engine, command)| {
            let process = Process::spawn(command.prepare(&[]), &self.stop);
            process.map(drop).map_err(|error| self.terms.launch_error(engine, error))
        })
    }

    fn play_games(
        &self,
        next: impl Fn() -> Option<u32>,
        made: &Made,
        finished: &mpsc::Sender<anyhow::Result<PlayedGame>>,
    ) {
        let Contest { commands, terms, openings, stop } = self;
        let schedule = terms.schedule();
        let seat = |side, engine: usize| Seat { side, command: &commands[engine], terms, stop };
        let mut seated = schedule.pairings[0];
        let mut players = Side::ALL.map(|side| seat(side, seated[side.index()]).player());
        while let Some(number) = next() {
            for (side, engine) in Side::ALL.into_iter().zip(schedule.pairing(number)) {
                // An engine that sits out is ended, or it might ponder on the others' cores.
                if std::mem::replace(&mut seated[side.index()], engine) != engine {
                    players[side.index()] = seat(side, engine).player();
                }
            }
            let moves = match (schedule.round(number), openings.len()) {
                (round, 0) => made.of_round(round, terms),
                (round, count) => Ok(openings[round % count].clone()),
            };
            let played = moves.and_then(|moves| {
                let opening = Game::from_moves(terms.size, terms.rule, &moves)?;
                referee::play(&mut players, terms, opening, number)
            });
            let Some(game) = played.transpose() else { break };
            if finished.send(game).is_err() {
                break;
            }
        }
    }
}
