//! Game records: reading pos strings, Gomocup offsets, SGF, Piskvork's .psq, playok's text and
//! wuzi's JSON, and writing most of them.
//!
//! ```
//! use wuzi::record::{Format, GameResult, Record};
//! use wuzi::{Color, Rule};
//!
//! let record: Record = "(;GM[4]RU[renju]PB[Ada]RE[B+R];B[hh];W[ii])".parse()?;
//! assert_eq!(record.game().rule(), Rule::Renju);
//! assert_eq!(record.player(Color::Black), Some("Ada"));
//! assert_eq!(record.result(), Some(GameResult::Win(Color::Black)));
//! assert_eq!(record.to_text(Format::Pos)?, "h8i9\n");
//! # Ok::<(), wuzi::record::RecordError>(())
//! ```
//!
//! A [`Reader`] reads a file's bytes, or a text that holds several games.

mod comment;
pub(crate) mod diagram;
mod draft;
mod error;
#[cfg(feature = "cli")]
mod file;
mod json;
mod lines;
#[cfg(feature = "cli")]
pub(crate) mod list;
mod memory;
mod offsets;
mod playok;
pub(crate) mod pos;
mod psq;
mod reader;
mod row;
mod rule_names;
pub(crate) mod sgf;
pub(crate) mod svg;
mod text;

use std::str::FromStr;

use anyhow::{Result, bail};

pub(crate) use error::Hint;
pub use error::RecordError;
use error::excerpt;
#[cfg(feature = "cli")]
pub(crate) use file::{read_capped, read_text};
pub use reader::Reader;

use crate::game::{Color, Game, Outcome, Point};

/// A game, and what a file says about it.
///
/// ```
/// use wuzi::record::{Format, GameResult, Record};
/// use wuzi::{Color, Game, Rule};
///
/// let mut record = Record::new(Game::from_moves(15, Rule::Standard, &["h8".parse()?])?);
/// record.set_player(Color::White, "Ada");
/// record.set_result(Some(GameResult::Draw));
/// let sgf = record.to_text(Format::Sgf)?;
/// assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[standard]PW[Ada]RE[0]\n;B[hh])\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) game: Game,
    /// How many of the first stones were set up rather than played.
    pub(crate) setup: usize,
    pub(crate) black: Option<String>,
    pub(crate) white: Option<String>,
    /// A game may have a result without an outcome on the board: by resignation, say.
    pub(crate) result: Option<GameResult>,
    /// A comment on the game as a whole.
    pub(crate) summary: Option<String>,
    /// A comment for each stone; the list may end early.
    pub(crate) comments: Vec<Option<String>>,
    pub(crate) warnings: Vec<RecordError>,
}

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

/// A format that a record can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Alternating moves run together, as in `h8i9g7`.
    Pos,
    /// The Smart Game Format, which holds the whole record.
    Sgf,
    /// Piskvork's: the size, alternating moves and the names.
    Psq,
    /// wuzi's JSON, which holds the whole record.
    Json,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

impl Record {
    /// A record with no names or comments, and the result that stands on the board.
    pub fn new(game: Game) -> Record {
        Record {
            setup: if game.alternates() { 0 } else { game.stones().len() },
            black: None,
            white: None,
            result: game.outcome().map(GameResult::from),
            summary: None,
            comments: vec![None; game.stones().len()],
            warnings: Vec::new(),
            game,
        }
    }

    /// The game of the main line, after its last move.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of the player who had `color`.
    pub fn player(&self, color: Color) -> Option<&str> {
        [&self.black, &self.white][color.index()].as_deref()
    }

    /// Names the player who had `color`. A blank name stands for none.
    pub fn set_player(&mut self, color: Color, name: &str) {
        *[&mut self.black, &mut self.white][color.index()] = draft::tidy(name);
    }

    /// Who won, on the board or otherwise: by resignation, say.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Says who won, or that it is not known.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.result = result;
    }

    /// What the reader had to guess or leave out, where that could change the position or the rule.
    ///
    /// ```
    /// let record: wuzi::record::Record = "h8i9g7\tM5".parse()?;
    /// let warning = record.warnings().next().unwrap().to_string();
    /// assert_eq!(warning, r#"line 1: "M5" follows a tab, so it was taken as a label, not a move"#);
    /// # Ok::<(), wuzi::record::RecordError>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = &RecordError> {
        self.warnings.iter()
    }

    /// The record as text, ending in a newline. Fails if `format` cannot hold its position.
    pub fn to_text(&self, format: Format) -> Result<String, RecordError> {
        let text = match format {
            Format::Pos => pos::write(self),
            Format::Sgf => Ok(sgf::write(self)),
            Format::Psq => psq::write(self),
            Format::Json => json::write(self),
        };
        text.map_err(RecordError::flatten)
    }

    /// The comment on the stone with this index.
    pub(crate) fn comment(&self, index: usize) -> Option<&str> {
        self.comments.get(index)?.as_deref()
    }

    /// Moves that lead to the position, for the formats that know no setup stones or passes.
    fn alternating_moves(&self) -> Result<Vec<Point>> {
        let game = &self.game;
        let mut stones = Color::ALL
            .map(|color| game.moves().filter(move |&point| game.stone_at(point) == Some(color)));
        let moves: Vec<Point> = (0..).map_while(|turn: usize| stones[turn % 2].next()).collect();
        match Game::from_moves(game.size(), game.rule(), &moves) {
            Ok(replayed)
                if replayed.board() == game.board()
                    && replayed.to_move() == game.to_move()
                    && replayed.outcome().is_some() == game.outcome().is_some() =>
            {
                Ok(moves)
            }
            _ => {
                bail!("this position is not a list of alternating moves; sgf and json can hold it")
            }
        }
    }
}

/// Reads a text that holds exactly one game, in any known format.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Record, RecordError> {
        Reader::from_text(text).only_record()
    }
}

#[cfg(test)]
mod tests;
