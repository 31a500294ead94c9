//! What the person sees and types, apart from the protocol's replies.

use std::fmt::Display;
use std::io;

use crate::game::{Game, Origin};
use crate::protocol::lines::{Line, Lines};
use crate::record::Reader;
use crate::record::diagram::{self, Style};
use crate::search::Stop;

/// The person's terminal and files, which the library is handed.
pub(crate) trait Console {
    fn print_line(&mut self, text: &str) -> io::Result<()>;

    /// A line as it was typed, with its ending. It is empty at the end of input.
    fn read_line(&mut self, prompt: &str) -> io::Result<Vec<u8>>;

    /// From now on lines may be read ahead, as a line editor does, since no other protocol will
    /// want them. `first` has been typed already.
    fn begin_editing(&mut self, first: &str);

    /// A signal that Ctrl-C raises, until the next line is asked for.
    fn interruption(&mut self) -> Stop;

    fn has_file(&self, name: &str) -> bool;

    fn read_file(&self, name: &str) -> Result<Reader, String>;

    /// Replaces the file whole, or not at all.
    fn write_file(&self, name: &str, text: &str) -> Result<(), String>;
}

pub(crate) struct Screen {
    pub(super) console: Box<dyn Console>,
    style: Style,
    /// The last line, before it was tidied.
    typed: String,
}

impl Screen {
    pub(crate) fn new(console: impl Console + 'static, color: bool, origin: Origin) -> Screen {
        let style = Style { color, flipped: false, origin };
        Screen { console: Box::new(console), style, typed: String::new() }
    }

    pub(super) fn begin_editing(&mut self) {
        self.console.begin_editing(&self.typed);
    }

    /// The next line, blank or not; none at the end of input.
    pub(super) fn ask(&mut self, prompt: String) -> io::Result<Option<Line>> {
        let bytes = self.console.read_line(&prompt)?;
        self.typed = String::from_utf8_lossy(&bytes).trim().to_owned();
        Lines(bytes.as_slice()).next_or_blank()
    }

    /// What followed the first word of the last line, exactly as it was typed.
    pub(super) fn argument(&self) -> &str {
        self.typed.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start())
    }

    pub(super) fn origin(&self) -> Origin {
        self.style.origin
    }

    pub(super) fn flip(&mut self) {
        self.style.flipped = !self.style.flipped;
    }

    pub(super) fn draw(&mut self, game: &Game) -> io::Result<()> {
        self.tell(format_args!("\n{}\n", diagram::text(game, self.style).trim_end()))
    }

    pub(super) fn tell(&mut self, text: impl Display) -> io::Result<()> {
        self.console.print_line(&text.to_string())
    }
}
