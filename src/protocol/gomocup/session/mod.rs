//! What each command does.

mod notes;
mod openings;
mod yixin;

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use super::command::Command;
use super::inbox::{Inbox, Request};
use super::position;
use super::report::Reporter;
use super::settings::{Setting, Settings};
use crate::engine::Notebook;
use crate::game::{Game, GameError, Point};
use crate::platform::Instant;
use crate::protocol::lines::Replies;
use crate::protocol::notation::Notation;
use crate::protocol::player::Player;
use crate::protocol::ponder;
use crate::protocol::serve::{Setup, WHERE_TO_LOOK};
use crate::search::{Analysis, Limits, Stop};
use yixin::Gui;

/// Why a command was not carried out.
enum Failure {
    /// The host gets an ERROR with this cause.
    Refused(String),
    /// The same, for a breach of the rules.
    Illegal(GameError),
    /// The host cannot be reached.
    Output(io::Error),
}

type Answer<T = ()> = Result<T, Failure>;

/// A conversation in the Gomocup protocol.
pub(super) struct Session {
    player: Player,
    notebook: Arc<Mutex<Box<dyn Notebook + Send>>>,
    replies: Replies,
    settings: Settings,
    name: String,
    blocked: BTreeSet<Point>,
    has_board: bool,
    gui: Gui,
    /// Whether the opponent is thinking about a move of the engine's.
    awaits_move: bool,
    /// INFO has no reply, so complaints about it wait for the next move request.
    bad_rule: Option<String>,
    bad_value: Option<String>,
    /// To such a host, bit 2 of a rule's code is the continuous game.
    follows_specification: bool,
    /// The complaint about the present rule, should the host turn out to be one.
    doubtful_rule: Option<String>,
    /// When the time for the current command began to run.
    started: Instant,
    stop: Stop,
}

impl Session {
    pub(super) fn new(
        Setup { engine, notebook, limits, is_hash_given, name, ponder, .. }: Setup,
        replies: Replies,
    ) -> Session {
        let mut settings = Settings::new(limits, engine.options().clone(), is_hash_given);
        settings.ponder = ponder;
        Session {
            settings,
            player: Player::new(engine),
            notebook: Arc::new(Mutex::new(notebook)),
            replies,
            name: if name.is_empty() { "wuzi".to_owned() } else { name.replace('"', "'") },
            blocked: BTreeSet::new(),
            has_board: false,
            gui: Gui::default(),
            awaits_move: false,
            bad_rule: None,
            bad_value: None,
            follows_specification: false,
            doubtful_rule: None,
            started: Instant::now(),
            stop: Stop::default(),
        }
    }

    pub(super) fn answer(&mut self, request: Request, inbox: &Inbox) -> io::Result<()> {
        let Request { command, read_at, stop } = request;
        let is_turn = matches!(command, Command::Begin | Command::Turn(_) | Command::Board(_));
        // Yixin-Board sends these by itself after each move.
        let is_routine = matches!(command, Command::Note(..))
            || self.gui.is_present
                && matches!(
                    command,
                    Command::ShowForbidden | Command::UnblockAll | Command::UnblockPaths
                );
        let awaited_move = std::mem::take(&mut self.awaits_move);
        let is_search = command.is_search();
        (self.started, self.stop) = (self.started.max(read_at), stop);
        let answer = match self.gui.is_present && command.is_slow() {
            true => self.clerk().serve_during(inbox, || self.act(command)),
            false => self.act(command),
        };
        match answer {
            Ok(()) => {
                self.awaits_move = is_turn || (awaited_move && is_routine);
                if self.awaits_move
                    && self.settings.ponder
                    && let Some(more_input) = inbox.more_input()
                {
                    // On this thread, so that it takes no more memory than a search does.
                    ponder::until(&mut self.player.engine, &more_input);
                }
                return Ok(());
            }
            Err(failure) => failure.tell(self.reporter(), &mut self.replies)?,
        }
        if is_search { self.release_gui() } else { Ok(()) }
    }

    fn act(&mut self, command: Command) -> Answer {
        match command {
            Command::Start(size, has_two_sides) => {
                self.gui.is_original = has_two_sides;
                // Yixin-Board sends START after every edit of one game.
                self.start(size, !self.gui.is_present)?;
            }
            Command::Restart => self.start(self.game()?.size(), true)?,
            Command::Begin if !self.game()?.stones().is_empty() => {
                return Err(self.refusal_to_begin());
            }
            Command::Begin => self.move_in(self.game()?.clone(), None)?,
            Command::Turn(point) => {
                let mut game = self.game()?.clone();
                game.play(point)?;
                self.move_in(game, None)?;
            }
            Command::Board(stones) => {
                self.move_in(position::for_own_side(self.game()?, &stones)?, None)?;
            }
            Command::Rank(count) => self.move_in(self.game()?.clone(), Some(count))?,
            Command::Defend => self.defend()?,
            Command::Balance(stones, target) => self.balance(stones, target)?,
            Command::Swap2(points) => self.swap2(&points)?,
            Command::Swap2Step(step) => self.swap2_step(step)?,
            Command::Soosyrv(step, points) => self.soosyrv(step, &points)?,
            Command::SetBoard(stones) => {
                let game = position::as_played(self.game()?, &stones)?;
                self.player.engine.set_game(game);
            }
            Command::Play(point) => {
                self.game()?;
                self.replies.say(Notation::Xy.write(self.player.play(point)?))?;
            }
            Command::Takeback(point) => self.take_back(point)?,
            Command::Block(points) => self.blocked.extend(points),
            Command::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Command::UnblockAll => self.blocked.clear(),
            Command::UnblockPaths => {}
            Command::Note(note, moves) => self.clerk().serve(note, &moves)?,
            Command::Info(setting) => self.apply(setting)?,
            Command::About => {
                self.replies.say(format_args!(
                    r#"name="{}", version="{}""#,
                    self.name,
                    env!("CARGO_PKG_VERSION")
                ))?;
            }
            Command::Status => {
                let status = position::status(self.game()?);
                self.replies.say(status)?;
            }
            Command::ShowForbidden => {
                let forbidden = position::forbidden(self.game()?);
                self.replies.say(forbidden)?;
            }
            Command::ShowInfo => self.greet_gui()?,
            Command::ClearHash => self.player.forget(),
            // The inbox has acted on these already.
            Command::Stop | Command::End => {}
            Command::Help => {
                self.replies.say(format_args!(r#"UNKNOWN command "HELP"; {WHERE_TO_LOOK}"#))?
            }
            Command::Unknown(word) => self.replies.say(format_args!("UNKNOWN command {word}"))?,
            Command::UnknownSearch(word) => {
                self.act(Command::Unknown(word))?;
                if self.gui.is_present {
                    self.move_in(self.game()?.clone(), None)?;
                }
            }
            Command::Database(word) => self.clerk().disclaim(&word)?,
            Command::Invalid(cause) => return Err(Failure::Refused(cause)),
        }
        Ok(())
    }

    fn game(&self) -> Answer<&Game> {
        let no_board = || Failure::Refused("there is no board yet: send START 15 first".to_owned());
        self.has_board.then(|| self.player.game()).ok_or_else(no_board)
    }

    fn reporter(&self) -> Reporter {
        let screen = self.gui.is_present.then(|| self.player.game().size());
        Reporter { detail: self.settings.detail, screen, ranks_all: false }
    }

    fn refusal_to_begin(&self) -> Failure {
        match self.player.game().outcome() {
            Some(outcome) => GameError::Over(outcome.clone()).into(),
            None => Failure::Refused("BEGIN needs an empty board: send RESTART first".to_owned()),
        }
    }

    fn start(&mut self, size: usize, is_new_game: bool) -> Answer {
        self.player.engine.set_game(Game::new(size, self.player.game().rule())?);
        self.has_board = true;
        self.settings.clock.restart();
        if is_new_game {
            self.player.forget();
        }
        Ok(self.replies.say("OK")?)
    }

    fn take_back(&mut self, point: Point) -> Answer {
        let last = self.game()?.moves().next_back();
        let cause = match last {
            Some(last) if last == point => {
                self.player.engine.undo();
                return Ok(self.replies.say("OK")?);
            }
            Some(last) => {
                format!("only the last stone, {}, can be taken back", Notation::Xy.write(last))
            }
            None => "there is no stone to take back".to_owned(),
        };
        Err(Failure::Refused(cause))
    }

    fn apply(&mut self, setting: Setting) -> Answer {
        match setting {
            Setting::Rule(rule) => {
                let game = self.player.game();
                if rule != game.rule() {
                    let game = Game::from_stones(game.size(), rule, game.stones(), game.to_move())?;
                    self.player.engine.set_game(game);
                }
                (self.bad_rule, self.doubtful_rule) = (None, None);
            }
            Setting::GuiRule(_, cause) if self.follows_specification => self.bad_rule = Some(cause),
            Setting::GuiRule(rule, cause) => {
                self.apply(Setting::Rule(rule))?;
                self.doubtful_rule = Some(cause);
            }
            Setting::GameType => {
                self.follows_specification = true;
                self.bad_rule = self.bad_rule.take().or(self.doubtful_rule.take());
            }
            Setting::Number(key, value) => {
                let mut settings = self.settings.clone();
                settings.set(key, value);
                let options = settings.options();
                if options != *self.player.engine.options()
                    && let Err(error) = self.player.engine.set_options(options)
                {
                    self.bad_value = Some(format!("ignored a setting: {error}"));
                } else {
                    self.settings = settings;
                }
            }
            Setting::BadRule(cause) => self.bad_rule = Some(cause),
            Setting::BadValue(cause) => self.bad_value = Some(cause),
        }
        Ok(())
    }

    /// Makes `game` the current one and moves in it, ranking `lines` moves if that is given.
    fn move_in(&mut self, game: Game, lines: Option<usize>) -> Answer {
        let limits = self.take_up(game)?;
        self.play_best(&Limits { lines, ..limits }, self.reporter())
    }

    fn play_best(&mut self, limits: &Limits, reporter: Reporter) -> Answer {
        let best = self.search(limits, reporter)?.best_move();
        let point = self.player.play(best)?;
        self.conclude(&Notation::Xy.write(point))
    }

    /// Begins a move request: voices held complaints, sets the position, and gives the limits.
    fn take_up(&mut self, game: Game) -> Answer<Limits> {
        if let Some(cause) = self.bad_value.take() {
            self.replies.say(format_args!("MESSAGE {cause}"))?;
        }
        if let Some(cause) = self.bad_rule.take() {
            return Err(Failure::Refused(cause));
        }
        let on_board = |point: &Point| game.board().contains(*point);
        let excluded = self.blocked.iter().copied().filter(on_board).collect();
        self.player.engine.set_game(game);
        let (started, stop) = (Some(self.started), self.stop.clone());
        Ok(Limits { started, stop, excluded, ..self.settings.limits() })
    }

    fn search(&mut self, limits: &Limits, reporter: Reporter) -> Answer<Analysis> {
        let report = narrate(&mut self.replies, reporter, &limits.stop);
        let analysis = self.player.engine.think_aloud(limits, report)?;
        self.replies.say(reporter.conclusion(&analysis))?;
        Ok(analysis)
    }

    /// Ends a move request. The time of one that has been waiting runs from here.
    fn conclude(&mut self, reply: &str) -> Answer {
        self.replies.say(reply)?;
        self.settings.clock.spend(self.started.elapsed());
        self.started = Instant::now();
        Ok(())
    }
}

/// Tells the host of each iteration.
fn narrate(replies: &mut Replies, reporter: Reporter, stop: &Stop) -> impl FnMut(&Analysis) {
    move |so_far| {
        // With nobody listening there is no point in going on; the next write reports it.
        if replies.say(reporter.progress(so_far)).is_err() {
            stop.raise();
        }
    }
}

impl Failure {
    fn tell(self, reporter: Reporter, replies: &mut Replies) -> io::Result<()> {
        replies.refuse(match self {
            Failure::Refused(cause) => cause,
            Failure::Illegal(GameError::Occupied(point)) => {
                format!("{} ({}) is occupied", Notation::Xy.write(point), reporter.name(point))
            }
            Failure::Illegal(error) => Notation::Xy.explain(&error),
            Failure::Output(error) => return Err(error),
        })
    }
}

impl From<GameError> for Failure {
    fn from(error: GameError) -> Failure {
        Failure::Illegal(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}
