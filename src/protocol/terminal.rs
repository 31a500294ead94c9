//! The baseline protocol for a person: the same replies, with a board and a few words on screen.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

use super::baseline::{Reply, Request, Session};
use super::lines::{Line, Lines, quote};
use crate::game::{Color, Game};
use crate::record::diagram::{self, Style};

const HELP: &str = "\
h8      play a stone (or row and column from 0, as in 7 7)
go      let the engine open the game
swap    take the engine's stones, after the third stone of a game that it opened
undo    take back your last move
hint    ask for a good move
board   draw the board again
flip    draw it the other way up
new     start a new game
help    show this list
quit    leave";

/// Shows the empty board and asks until a line is typed; none at the end of input.
pub(super) fn greet(game: &Game, screen: &mut Screen) -> io::Result<Option<Line>> {
    let (size, rule) = (game.size(), game.rule());
    screen.tell(format_args!("wuzi {}: {rule} on {size}x{size}", env!("CARGO_PKG_VERSION")))?;
    screen.draw(game)?;
    screen.tell(format_args!(
        "Type a point such as {}, go to let the engine open, or help.",
        game.centre()
    ))?;
    loop {
        match screen.ask(game)? {
            Some(line) if line.read() == Ok("") => {}
            None => return screen.tell("").map(|()| None),
            line => return Ok(line),
        }
    }
}

/// Plays with a person, whose first line has been read, until they leave.
pub(super) fn run(session: Session, screen: Screen, first: Line) -> io::Result<()> {
    let mut terminal = Terminal { session, screen, turns: Vec::new() };
    let mut next = Some(first);
    while let Some(line) = next {
        if matches!(line.text.to_ascii_lowercase().as_str(), "quit" | "exit") {
            return Ok(());
        }
        terminal.obey(&line)?;
        next = terminal.screen.ask(terminal.session.game())?;
    }
    // The end of input leaves the cursor after the prompt.
    terminal.screen.tell("")
}

struct Terminal {
    session: Session,
    screen: Screen,
    /// The number of stones before each of the person's turns, for `undo`.
    turns: Vec<usize>,
}

impl Terminal {
    fn obey(&mut self, line: &Line) -> io::Result<()> {
        match line.text.to_ascii_lowercase().as_str() {
            "" if line.flaw.is_none() => Ok(()),
            "help" | "?" => self.screen.tell(HELP),
            "board" => self.show(),
            "hint" => self.hint(),
            "go" if !self.session.game().stones().is_empty() => {
                self.screen.tell("The game has begun: type new first.")
            }
            "swap" if !self.session.offers_swap() => self
                .screen
                .tell("The swap comes after the third stone of a game that the engine opened."),
            "go" | "swap" => self.request(Ok(Request::NoStone)),
            "flip" => {
                self.screen.style.flipped = !self.screen.style.flipped;
                self.show()
            }
            "new" => {
                self.session.new_game();
                self.turns.clear();
                self.show()
            }
            "undo" => match self.turns.pop() {
                Some(count) => {
                    self.session.rewind(count);
                    self.show()
                }
                None => self.screen.tell("There is no move to take back."),
            },
            word if !word.is_empty() && word.chars().all(char::is_alphabetic) => {
                self.request(Err(format!("{} is not a point or a word from help", quote(word))))
            }
            _ => self.request(Request::read(line)),
        }
    }

    fn request(&mut self, request: Result<Request, String>) -> io::Result<()> {
        let before = self.session.game().stones().len();
        let Some(reply) = self.session.answer(request)? else { return Ok(()) };
        match self.session.game().stones().len() {
            0 => self.turns.clear(),
            count if count > before => self.turns.push(before),
            _ => {}
        }
        self.screen.draw(self.session.game())?;
        match reply {
            Reply::Name => {
                self.screen.tell("A new game: type a point, or go to let the engine open.")?
            }
            Reply::Stone(point) => self.screen.tell(format_args!("The engine plays {point}."))?,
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

    fn hint(&mut self) -> io::Result<()> {
        match self.session.hint() {
            Ok(analysis) => {
                let (point, percent) = (analysis.best_move(), 100.0 * analysis.score().win_rate());
                self.screen.tell(format_args!("Try {point}, with a win rate of {percent:.0}%."))
            }
            Err(_) => self.announce_result(),
        }
    }

    fn show(&mut self) -> io::Result<()> {
        self.screen.draw(self.session.game())?;
        self.announce_result()
    }

    fn announce_result(&mut self) -> io::Result<()> {
        let Some(outcome) = self.session.game().outcome() else { return Ok(()) };
        self.screen.tell(format_args!("Game over: {outcome}. Type new, undo or quit."))
    }
}

/// What the person sees, apart from the protocol's replies.
pub(crate) struct Screen {
    keys: Lines<Box<dyn BufRead>>,
    out: Box<dyn Write>,
    style: Style,
}

impl Screen {
    pub(crate) fn new(
        keys: impl BufRead + 'static,
        out: impl Write + 'static,
        color: bool,
    ) -> Screen {
        Screen {
            keys: Lines(Box::new(keys)),
            out: Box::new(out),
            style: Style { color, flipped: false },
        }
    }

    fn draw(&mut self, game: &Game) -> io::Result<()> {
        self.tell(format_args!("\n{}\n", diagram::text(game, self.style).trim_end()))
    }

    fn ask(&mut self, game: &Game) -> io::Result<Option<Line>> {
        let side = match (game.outcome(), game.to_move()) {
            (Some(_), _) => "",
            (None, Color::Black) => "black",
            (None, Color::White) => "white",
        };
        write!(self.out, "{side}> ")?;
        self.out.flush()?;
        self.keys.next_or_blank()
    }

    fn tell(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }
}
