//! Reading and writing games, a file per format.

pub(crate) mod diagram;
mod draft;
pub(crate) mod json;
mod lines;
pub(crate) mod list;
pub(crate) mod offsets;
mod playok;
pub(crate) mod pos;
pub(crate) mod psq;
pub(crate) mod sgf;
pub(crate) mod svg;
mod text;

use anyhow::{Result, bail};

pub(crate) use draft::Given;
pub(crate) use text::{read_capped, read_text};

use crate::game::{Color, Game, Outcome, Point};

/// A game, and what a file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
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
}

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win(Color),
    Draw,
}

impl From<&Outcome> for GameResult {
    fn from(outcome: &Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

impl Record {
    /// A record with no names or comments, and the result that stands on the board.
    pub(crate) fn new(game: Game) -> Record {
        Record {
            setup: if game.alternates() { 0 } else { game.stones().len() },
            black: None,
            white: None,
            result: game.outcome().map(GameResult::from),
            summary: None,
            comments: vec![None; game.stones().len()],
            game,
        }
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

/// The games in a text of any known format. A broken game is an error in its place.
pub(crate) fn games(text: &str, given: Given) -> Box<dyn Iterator<Item = Result<Record>> + '_> {
    let drafts: Box<dyn Iterator<Item = Result<draft::Draft>>> = if json::recognises(text) {
        Box::new(json::read(text))
    } else if playok::recognises(text) {
        Box::new(playok::read(text))
    } else if psq::recognises(text) {
        Box::new(std::iter::once(psq::read(text)))
    } else if !lines::starts_with_moves(text) && sgf::recognises(text) {
        Box::new(sgf::read(text))
    } else {
        lines::read(text, given.size())
    };
    Box::new(drafts.map(move |draft| draft?.finish(given)))
}

/// The start of a piece of input, quoted for a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}

#[cfg(test)]
mod tests;
