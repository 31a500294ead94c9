//! The baseline protocol for a person: the same replies, with a board and a few words on screen.

mod advice;
mod files;
mod history;
mod screen;
mod settings;

use std::io;

use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::protocol::baseline::{Reply, Request, Session};
use crate::protocol::lines::{Line, Replies};
use crate::protocol::{self, Host, Setup, gomocup, quote};
use crate::record::Record;
use history::History;
pub(crate) use screen::{Console, Screen};

const HELP: &str = "\
h8          play a stone (or row and column from 0, as in 7 7)
go          let the engine move for the side to move
swap        take the engine's stones, after the third stone of a game that it opened
undo, redo  take back your last move, or play it again
hint        ask for a good move
solve       look for a proof that either side wins; solve 30s looks for longer
board       draw the board again
flip        draw it the other way up
new         start a new game
save FILE   write the game to a .sgf or .json file
load FILE   go on from a game in a file
level 3.5   set the engine's strength, from 1 to 10
time 2s     set its time for a move
rule renju  set the rule: freestyle, standard, renju, caro or caro-exact
size 19     start a new game on another board
help        show this list
quit        leave";

/// Plays with a person, unless the first line is a command of another protocol.
pub(crate) fn serve(setup: Setup, host: Host, mut screen: Screen) -> io::Result<()> {
    let Some(line) = greet(setup.engine.game(), &mut screen)? else { return Ok(()) };
    // Gomocup's BOARD is of no use before START, so the word is the person's.
    if line.is_json() || gomocup::is_command(&line) && !line.text.eq_ignore_ascii_case("board") {
        return protocol::serve_program(setup, line, host);
    }
    run(Session::new(setup, Replies(host.output)), screen, line)
}

/// Shows the empty board and asks until a line is typed; none at the end of input.
fn greet(game: &Game, screen: &mut Screen) -> io::Result<Option<Line>> {
    screen.tell(format_args!("wuzi {}: {}", env!("CARGO_PKG_VERSION"), variant(game)))?;
    screen.draw(game)?;
    screen.tell(format_args!(
        "Type a point such as {}, go to let the engine open, or help.",
        screen.origin().on(game.size()).of(game.centre())
    ))?;
    loop {
        match screen.ask(prompt(game))? {
            Some(line) if line.read() == Ok("") => {}
            line => return Ok(line),
        }
    }
}

/// Plays with a person, whose first line has been read, until they leave.
fn run(session: Session, mut screen: Screen, first: Line) -> io::Result<()> {
    screen.begin_editing();
    let mut terminal = Terminal { history: History::new(session.game().clone()), session, screen };
    let mut next = Some(first);
    while let Some(line) = next {
        if matches!(line.text.to_ascii_lowercase().as_str(), "quit" | "exit") {
            break;
        }
        terminal.session.limits.stop = terminal.screen.console.interruption();
        if let Err(error) = terminal.obey(&line) {
            // A bare I/O error is the terminal's own. Those of files come as text.
            match error.downcast::<io::Error>() {
                Ok(error) => return Err(error),
                Err(refusal) => terminal.screen.tell(format_args!("{refusal:#}"))?,
            }
        }
        let prompt = prompt(terminal.session.game());
        next = terminal.session.await_input(|| terminal.screen.ask(prompt))?;
    }
    for game in terminal.history.unsaved() {
        let moves = terminal.screen.origin().on(game.size()).all(&Vec::from_iter(game.moves()));
        // The terminal may have gone.
        let _ =
            terminal.screen.tell(format_args!("Unsaved, {}: {}", variant(game), moves.concat()));
    }
    Ok(())
}

/// Each word is a method, whose error tells the person why nothing was done.
struct Terminal {
    session: Session,
    screen: Screen,
    history: History,
}

impl Terminal {
    fn obey(&mut self, line: &Line) -> Result<()> {
        let Ok(text) = line.read().map(str::to_ascii_lowercase) else {
            return self.request(Request::read(line));
        };
        match text.split_once(' ').unwrap_or((&text, "")) {
            ("", "") => Ok(()),
            ("help" | "?", "") => Ok(self.screen.tell(HELP)?),
            ("board", "") => self.show(),
            ("flip", "") => {
                self.screen.flip();
                self.show()
            }
            ("go", "") => {
                let reply = self.session.move_now()?;
                self.show_reply(reply)
            }
            ("swap", "") => {
                ensure!(
                    self.session.offers_swap(),
                    "The swap comes after the third stone of a game that the engine opened."
                );
                self.request(Ok(Request::NoStone))
            }
            ("new", "") => {
                let game = self.session.game();
                self.begin(Record::new(Game::new(game.size(), game.rule())?))
            }
            ("undo", "") => self.travel(History::undo, "There is no move to take back."),
            ("redo", "") => self.travel(History::redo, "There is no move to play again."),
            ("hint", "") => self.hint(),
            ("solve", time) => self.solve(time),
            ("save", _) => self.save(),
            ("load", _) => self.load(),
            ("level", level) => self.level(level),
            ("time", time) => self.time(time),
            ("rule", rule) => self.rule(rule),
            ("size", size) => self.size(size),
            (word, "") if word.chars().all(char::is_alphabetic) => {
                self.request(Err(format!("{} is not a point or a word from help", quote(word))))
            }
            _ => self.request(Request::read(line)),
        }
    }

    fn request(&mut self, request: Result<Request, String>) -> Result<()> {
        let reply = self.session.answer(request)?;
        self.show_reply(reply)
    }

    fn show_reply(&mut self, reply: Option<Reply>) -> Result<()> {
        let Some(reply) = reply else { return Ok(()) };
        match reply {
            Reply::Name => self.history.begin(Record::new(self.session.game().clone())),
            _ => self.history.add(self.session.snapshot())?,
        }
        self.screen.draw(self.session.game())?;
        match reply {
            Reply::Name => {
                self.screen.tell("A new game: type a point, or go to let the engine open.")?
            }
            Reply::Stone(point) => self
                .screen
                .tell(format_args!("The engine plays {}.", self.session.names().of(point)))?,
            Reply::Swap => {
                self.screen.tell("The engine swaps: it takes black, and you move for white.")?
            }
            Reply::GameOver => {}
        }
        if self.session.offers_swap() {
            self.screen.tell("You may type swap to take the black stones.")?;
        }
        self.announce_result()
    }

    /// Takes up another game.
    fn begin(&mut self, record: Record) -> Result<()> {
        let had_stones = !self.session.game().stones().is_empty();
        self.history.begin(record);
        self.session.new_game();
        self.session.restore(self.history.current().clone());
        self.show()?;
        if had_stones {
            self.screen.tell("To get the earlier game back, undo past the start of this one.")?;
        }
        Ok(())
    }

    /// Goes back or forth in the history. `step` says whether it crossed into another game.
    fn travel(
        &mut self,
        step: fn(&mut History) -> Option<bool>,
        refusal: &'static str,
    ) -> Result<()> {
        let is_another_game = step(&mut self.history).context(refusal)?;
        self.session.restore(self.history.current().clone());
        self.show()?;
        if is_another_game {
            let variant = variant(self.session.game());
            self.screen.tell(format_args!("This is another game: {variant}."))?;
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        self.screen.draw(self.session.game())?;
        self.announce_result()
    }

    fn announce_result(&mut self) -> Result<()> {
        let Some(outcome) = self.session.game().outcome() else { return Ok(()) };
        Ok(self.screen.tell(format_args!("Game over: {outcome}. Type new, undo or quit."))?)
    }
}

fn variant(game: &Game) -> String {
    format!("{0} on {1}x{1}", game.rule(), game.size())
}

fn prompt(game: &Game) -> String {
    if game.outcome().is_some() { "> ".to_owned() } else { format!("{}> ", game.to_move()) }
}
