//! The position that a command works on.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::cli::engine_flags::BoardFlags;
use crate::game::Game;
use crate::record::{self, Given, Record};

#[derive(clap::Args)]
pub(super) struct Input {
    /// Moves such as h8i9g7, a file (pos, SGF, .psq, offsets, playok or JSON), or - for stdin
    input: OsString,
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
}

/// The text of an input, ready to be read as games.
pub(super) struct Source {
    /// What to call it in a message.
    name: String,
    text: String,
    given: Given,
}

impl Input {
    pub(super) fn open(&self, board: &BoardFlags) -> Result<Source> {
        let given = Given { size: board.size.map(usize::from), rule: board.rule };
        let path = Path::new(&self.input);
        let (name, text) = match self.input.to_str() {
            Some("-") => ("stdin".into(), record::read_text(path)?),
            // Text with no move in it is no game, so the empty board needs spelling out.
            Some("") => ("the position".into(), "(;)".into()),
            Some(text) if !path.exists() && !resembles_a_path(text) => {
                ("the argument is neither a file nor a position".into(), text.into())
            }
            _ => (path.display().to_string(), record::read_text(path)?),
        };
        Ok(Source { name, text, given })
    }

    /// The chosen game, or else the first.
    pub(super) fn record(&self, board: &BoardFlags) -> Result<Record> {
        let source = self.open(board)?;
        let record = source.game(self.game.map_or(1, NonZeroUsize::get))?;
        if self.game.is_none() && source.holds_several() {
            eprintln!("wuzi: this is the first of several games; --game N chooses another");
        }
        Ok(record)
    }
}

impl Source {
    pub(super) fn games(&self) -> impl Iterator<Item = Result<Record>> {
        record::games(&self.text, self.given)
    }

    pub(super) fn holds_several(&self) -> bool {
        self.games().nth(1).is_some()
    }

    /// The game with this number, from 1.
    pub(super) fn game(&self, number: usize) -> Result<Record> {
        match self.games().take(number).enumerate().last() {
            Some((index, game)) if index + 1 == number => game,
            Some((index, _)) => Err(anyhow::anyhow!("the last game is number {}", index + 1)),
            None => Err(anyhow::anyhow!("it holds no game")),
        }
        .with_context(|| self.name.clone())
    }
}

/// Moves have no folder and no extension.
fn resembles_a_path(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|extension| extension.to_str());
    let lettered = |word: &str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    !text.contains(['[', '{'])
        && !text.contains("1/2")
        && (text.contains(['/', '\\']) || extension.is_some_and(lettered))
}

/// Fails if there is no move left to look for.
pub(super) fn ensure_unfinished(game: &Game) -> Result<()> {
    match game.outcome() {
        Some(outcome) => bail!("the game is over: {outcome}"),
        None => Ok(()),
    }
}
