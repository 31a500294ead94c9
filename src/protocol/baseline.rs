//! The baseline protocol: a player id, then a move for a move.

use std::io::{self, BufRead};

use super::lines::{Line, Lines, Replies};
use super::notation::{Notation, Written, number_pair};
use super::player::Player;
use super::ponder;
use super::serve::{Setup, WHERE_TO_LOOK};
use crate::game::{Game, GameError, Names, Origin, Point};
use crate::platform::Instant;
use crate::search::{Analysis, Limits};
use crate::study::balance;

/// The stones on the board when the second player may swap.
const STONES_AT_SWAP: usize = 3;

/// What a host can ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    /// A player id. Which side opens shows in the next request, so its value does not matter.
    NewGame,
    /// `-1 -1`: open the game, or move after the opponent's swap.
    NoStone,
    /// The opponent's move.
    Stone(Written),
}

impl Request {
    pub(crate) fn read(line: &Line) -> Result<Request, String> {
        match line.read()? {
            "0" | "1" => Ok(Request::NewGame),
            text if number_pair(text) == Some((-1, -1)) => Ok(Request::NoStone),
            text if text.eq_ignore_ascii_case("help") => {
                Err(format!("help is not a point; {WHERE_TO_LOOK}"))
            }
            text => Notation::RowCol.read_written(text).map(Request::Stone),
        }
    }
}

/// What a request led to.
#[derive(Clone, Copy)]
pub(crate) enum Reply {
    Name,
    Stone(Point),
    Swap,
    GameOver,
}

/// All of a session that a move changes.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) game: Game,
    /// Whether the first stone was the engine's.
    pub(crate) opened: bool,
}

/// A conversation in the baseline protocol.
pub(crate) struct Session {
    pub(crate) player: Player,
    pub(crate) limits: Limits,
    replies: Replies,
    name: String,
    origin: Origin,
    may_swap: bool,
    may_ponder: bool,
    /// Whether the first stone was the engine's.
    opened: bool,
    /// Whether the engine has answered with a move since it last waited for input.
    has_moved: bool,
    /// When the last input came, and so when the time for its answer began to run.
    read_at: Instant,
}

impl Session {
    pub(crate) fn new(
        Setup { engine, limits, name, swap, ponder, origin, .. }: Setup,
        replies: Replies,
    ) -> Session {
        Session {
            player: Player::new(engine),
            limits: limits.or_default_time(),
            replies,
            name,
            origin,
            may_swap: swap,
            may_ponder: ponder,
            opened: false,
            has_moved: false,
            read_at: Instant::now(),
        }
    }

    /// Answers `first` and every line after it.
    pub(super) fn run(mut self, first: Line, mut lines: Lines<impl BufRead>) -> io::Result<()> {
        let mut next = Some(first);
        while let Some(line) = next {
            self.answer(Request::read(&line))?;
            next = self.await_input(|| lines.next())?;
        }
        Ok(())
    }

    /// Calls `read`, and ponders meanwhile if that is due.
    pub(crate) fn await_input<T>(&mut self, read: impl FnOnce() -> T) -> T {
        // The time that pondering takes to stop comes out of the move's own.
        let timed = || (read(), Instant::now());
        let (input, read_at) = if std::mem::take(&mut self.has_moved) && self.may_ponder {
            ponder::during(&mut self.player.engine, timed)
        } else {
            timed()
        };
        self.read_at = read_at;
        input
    }

    /// Carries out a request and sends its one line. Returns the reply, unless that was an error.
    pub(crate) fn answer(&mut self, request: Result<Request, String>) -> io::Result<Option<Reply>> {
        let reply = request.and_then(|request| self.act(request));
        self.send(reply)
    }

    /// As [`Session::answer`], for a move by the side to move, whichever that is.
    pub(crate) fn move_now(&mut self) -> io::Result<Option<Reply>> {
        if self.game().stones().is_empty() || self.game().outcome().is_some() {
            return self.answer(Ok(Request::NoStone));
        }
        self.opened = false;
        let analysis = self.player.engine.think(&self.move_limits());
        let point = analysis.and_then(|analysis| self.player.play(analysis.best_move()));
        self.send(point.map(Reply::Stone).map_err(|error| error.to_string()))
    }

    pub(crate) fn game(&self) -> &Game {
        self.player.game()
    }

    pub(crate) fn names(&self) -> Names {
        self.origin.on(self.game().size())
    }

    pub(crate) fn new_game(&mut self) {
        self.player.clear_board();
        self.player.forget();
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { game: self.game().clone(), opened: self.opened }
    }

    pub(crate) fn restore(&mut self, Snapshot { game, opened }: Snapshot) {
        self.player.engine.set_game(game);
        self.opened = opened;
    }

    /// Searches at full strength for the side to move, and plays nothing.
    pub(crate) fn hint(&mut self) -> Result<Analysis, GameError> {
        self.player.engine.think(&self.limits.clone().for_analysis())
    }

    /// Whether the opponent may now take the engine's stones.
    pub(crate) fn offers_swap(&self) -> bool {
        self.opened && self.game().stones().len() == STONES_AT_SWAP
    }

    fn send(&mut self, reply: Result<Reply, String>) -> io::Result<Option<Reply>> {
        match &reply {
            Ok(Reply::Name) if self.name.is_empty() => {}
            Ok(Reply::Name) => self.replies.say(&self.name)?,
            Ok(Reply::Stone(point)) => self.replies.say(Notation::RowCol.write(*point))?,
            Ok(Reply::Swap | Reply::GameOver) => self.replies.say("-1 -1")?,
            Err(cause) => self.replies.refuse(cause)?,
        }
        self.has_moved = matches!(reply, Ok(Reply::Stone(_) | Reply::Swap));
        Ok(reply.ok())
    }

    fn move_limits(&self) -> Limits {
        Limits { started: Some(self.read_at), ..self.limits.clone() }
    }

    fn act(&mut self, request: Request) -> Result<Reply, String> {
        let limits = self.move_limits();
        let is_first = self.game().stones().is_empty();
        let reply = match request {
            Request::NewGame => {
                self.new_game();
                Ok(Reply::Name)
            }
            _ if self.game().outcome().is_some() => Ok(Reply::GameOver),
            Request::NoStone if is_first || self.offers_swap() => {
                self.opened = true;
                self.take_turn(limits)
            }
            Request::NoStone => {
                return Err("-1 -1 is only for the empty board, or for the swap after the \
                            third stone of a game that the engine opened: expected row col"
                    .to_owned());
            }
            Request::Stone(written) => {
                let point = written.place(self.names());
                self.opened &= !is_first;
                self.player.play(point).and_then(|_| self.take_turn(limits))
            }
        };
        reply.map_err(|error| Notation::RowCol.explain_named(&error, self.names()))
    }

    fn take_turn(&mut self, limits: Limits) -> Result<Reply, GameError> {
        if self.game().outcome().is_some() {
            return Ok(Reply::GameOver);
        }
        let stones = self.game().stones().len();
        let point = if self.may_swap && self.opened && stones < STONES_AT_SWAP {
            let Player { engine, random } = &mut self.player;
            return balance::play_balancing_stone(engine, random, &limits).map(Reply::Stone);
        } else if self.may_swap && !self.opened && stones == STONES_AT_SWAP {
            let analysis = self.player.engine.think(&limits.for_analysis())?;
            if balance::should_swap(&analysis) {
                return Ok(Reply::Swap);
            }
            analysis.best_move()
        } else if stones == 0 {
            // Some hosts draw the first stone in the centre without reading the reply.
            self.game().centre()
        } else {
            self.player.engine.think(&limits)?.best_move()
        };
        self.player.play(point).map(Reply::Stone)
    }
}
