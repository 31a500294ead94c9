//! Many games at once.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;

use super::played::pair_of;
use super::player::Seat;
use super::{EngineCommand, PlayedGame, Side, Terms, referee};
use crate::game::{Game, Point};
use crate::search::Stop;
use crate::shard::Shard;

/// Two engines, and what they are to play.
pub(crate) struct Match {
    pub(crate) commands: [EngineCommand; 2],
    pub(crate) terms: Terms,
    /// One for each pair of games, starting over if there are too few; never empty.
    pub(crate) openings: Vec<Vec<Point>>,
    /// Abandons the games in progress, and starts no more.
    pub(crate) stop: Stop,
}

impl Match {
    /// The numbers of the games that `shard` plays. It owns whole pairs.
    pub(crate) fn schedule(games: u32, shard: Option<Shard>) -> impl Iterator<Item = u32> {
        (1..=games).filter(move |&game| shard.is_none_or(|shard| shard.owns(pair_of(game).into())))
    }

    /// Plays the games with these `numbers`, and calls `record` on this thread as each ends.
    /// No engine is left when it returns.
    pub(crate) fn play(
        &self,
        numbers: Vec<u32>,
        concurrency: usize,
        mut record: impl FnMut(PlayedGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let workers = concurrency.min(numbers.len());
        let queue = Mutex::new(numbers.into_iter());
        let next = || queue.lock().ok()?.next().filter(|_| !self.stop.is_raised());
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for sender in vec![sender; workers] {
                let worker = thread::Builder::new()
                    .spawn_scoped(scope, move || self.play_games(next, &sender));
                worker
                    .inspect_err(|_| self.stop.raise())
                    .context("cannot start a thread for each of the concurrent games")?;
            }
            let mut games = finished.into_iter().take_while(|_| !self.stop.is_raised());
            games.try_for_each(|game| record(game?)).inspect_err(|_| self.stop.raise())
        })
    }

    fn play_games(
        &self,
        next: impl Fn() -> Option<u32>,
        finished: &mpsc::Sender<anyhow::Result<PlayedGame>>,
    ) {
        let Match { commands, terms, openings, stop } = self;
        let seat = |side: Side| Seat { side, command: &commands[side.index()], terms, stop };
        let mut players = Side::ALL.map(|side| seat(side).player());
        while let Some(number) = next() {
            let moves = &openings[pair_of(number) as usize % openings.len()];
            let opening = Game::from_moves(terms.size, terms.rule, moves).expect("it was checked");
            let Some(game) = referee::play(&mut players, terms, opening, number).transpose() else {
                break;
            };
            if finished.send(game).is_err() {
                break;
            }
        }
    }
}
