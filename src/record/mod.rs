//! Game records, each a tree of variations. Pos strings, SGF, RenLib's libraries, Piskvork's .psq
//! and wuzi's JSON are read and written. Gomocup offsets, RenjuNet's database, playok's text, the
//! Chinese championship's text, Yixin's .sav, binary .pos and links are read.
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

mod binary_pos;
mod branches;
mod championship;
pub(crate) mod charset;
mod comment;
mod details;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod diagram;
mod draft;
mod edit;
mod error;
#[cfg(feature = "cli")]
mod file;
mod json;
mod left_out;
mod line;
mod lines;
pub(crate) mod link;
#[cfg(feature = "cli")]
pub(crate) mod list;
mod matching;
mod offsets;
mod playok;
pub(crate) mod pos;
#[cfg(feature = "cli")]
mod positions;
mod psq;
mod reader;
mod renlib;
mod review;
mod rif;
mod row;
mod rule_names;
mod sav;
mod sgf;
pub(crate) mod svg;
mod text;
mod tree;

use std::str::FromStr;

use anyhow::{Result, bail};

pub use branches::Branch;
pub use error::RecordError;
use error::excerpt;
pub(crate) use error::{Coded, Hint};
#[cfg(feature = "cli")]
pub(crate) use file::{read_capped, read_file, read_text};
use line::Line;
pub(crate) use reader::MAX_MIB;
pub use reader::Reader;
use tree::Tree;

use crate::game::{Color, Game, Origin, Outcome, Point};

/// A game, its variations, and what a file says about them.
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
#[derive(Clone, Debug)]
pub struct Record {
    tree: Tree,
    line: Line,
    /// Whether `line` is still the main line.
    is_at_end: bool,
    players: [Option<String>; 2],
    /// A game may have a result without an outcome on the board: by resignation, say.
    result: Option<GameResult>,
    warnings: Vec<RecordError>,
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
    /// A RenLib library, which is not text: a 15×15 board's variations, comments and labels.
    Lib,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

/// Only a node with 10,000 properties can fail to take one more.
const ROOM: &str = "the tree has room for a property";

impl Record {
    /// A record with no names or comments, and the result that stands on the board.
    pub fn new(game: Game) -> Record {
        let setup = if game.alternates() { 0 } else { game.stones().len() };
        Record::with_setup(game, setup)
    }

    /// The same, for a game whose first stones were set up rather than played.
    pub(crate) fn with_setup(game: Game, setup: usize) -> Record {
        let (line, tree) = Line::of(game, setup);
        let mut record = Record::assemble(tree, line, Vec::new());
        record.settle_result(None).expect(ROOM);
        record
    }

    /// The game after the last move of the main line, or where [`go_to`](Record::go_to) has led.
    pub fn game(&self) -> &Game {
        &self.line.game
    }

    /// How many of the game's first stones were set up rather than played.
    pub(crate) fn setup(&self) -> usize {
        self.line.setup
    }

    /// Fails if the tree has more than `most` nodes after its root.
    pub(crate) fn ensure_within(&self, most: usize) -> Result<(), RecordError> {
        self.tree
            .subtree(tree::ROOT)
            .nth(most + 1)
            .map_or(Ok(()), |_| Err(tree::too_many_nodes(most)))
    }

    /// The name of the player who had `color`.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.players[color.index()].as_deref()
    }

    /// Names the player who had `color`. A blank name stands for none.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.name_player(color, name).expect(ROOM);
    }

    /// Who won, on the board or otherwise: by resignation, say.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// Says who won, or that it is not known.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.name_result(result).expect(ROOM);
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

    /// The record as text, ending in a newline. Fails if `format` cannot hold its position, or is
    /// not text.
    pub fn to_text(&self, format: Format) -> Result<String, RecordError> {
        let refusal = |_| RecordError::new("a RenLib library is not text".into(), None);
        String::from_utf8(self.to_bytes(format, Origin::Top)?).map_err(refusal)
    }

    /// The record as a file. Only a pos string names its points, and so depends on `origin`.
    /// [`left_out`](Record::left_out) tells what the file lacks.
    pub fn to_bytes(&self, format: Format, origin: Origin) -> Result<Vec<u8>, RecordError> {
        let mut out = Vec::new();
        let written = match format {
            Format::Pos => pos::write(self, origin, &mut out),
            Format::Sgf => sgf::write(self, &mut out),
            Format::Psq => psq::write(self, &mut out),
            Format::Json => json::write(self, &mut out),
            Format::Lib => renlib::write(self, &mut out),
        };
        written.map(|()| out).map_err(RecordError::flatten)
    }

    /// Moves that lead to the position, for the formats that know no setup stones or passes.
    fn alternating_moves(&self) -> Result<Vec<Point>> {
        let game = self.game();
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

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        let (ours, theirs) = (self.game(), other.game());
        (ours.board(), ours.rule(), self.result) == (theirs.board(), theirs.rule(), other.result)
            && self.warnings == other.warnings
            && self.tree == other.tree
    }
}

impl Eq for Record {}

/// Reads a text that holds exactly one game, in any known format.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Record, RecordError> {
        Reader::from_text(text).only_record()
    }
}

#[cfg(test)]
mod tests;
