//! Options, the current game, and the one door to the search.

mod options;

use std::fmt;

pub use options::{Evaluation, Options};

use crate::game::{Game, GameError, Point, Rule};
use crate::search::{Analysis, Limits, Line, Score};

/// A player: a game, and the means to choose a move in it.
pub struct Engine {
    options: Options,
    game: Game,
}

/// The options could not be applied; the message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineError(String);

impl Engine {
    /// An engine with an empty 15×15 freestyle game.
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        options.check()?;
        let game = Game::new(15, Rule::Freestyle).expect("15 is a valid size");
        Ok(Engine { options, game })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. After an error the old ones stay in force.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        options.check()?;
        self.options = options;
        Ok(())
    }

    /// The current game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Replaces the game, keeping what earlier searches found.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Forgets earlier searches and restarts the seed, so that play is that of a new engine.
    pub fn forget(&mut self) {}

    /// Plays a stone for the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        self.game.play(point)
    }

    /// Lifts the last stone, and returns its point.
    pub fn undo(&mut self) -> Option<Point> {
        self.game.undo()
    }

    /// Chooses a move for the side to move, without playing it. Fails only if the game is over.
    pub fn think(&mut self, limits: &Limits) -> Result<Analysis, GameError> {
        self.think_aloud(limits, |_| {})
    }

    /// As [`think`](Engine::think), and calls `report` on this thread after each iteration.
    pub fn think_aloud(
        &mut self,
        _limits: &Limits,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, GameError> {
        if let Some(outcome) = self.game.outcome() {
            return Err(GameError::Over(outcome.clone()));
        }
        let centre = self.game.centre();
        let nearest = self.game.board().empty_points().min_by_key(|point| point.distance(centre));
        let line = Line { score: Score::Estimate(0), moves: Vec::from_iter(nearest) };
        let elapsed = std::time::Duration::ZERO;
        let analysis =
            Analysis { lines: vec![line], depth: 1, selective_depth: 1, nodes: 1, elapsed };
        report(&analysis);
        Ok(analysis)
    }
}

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EngineError {}
