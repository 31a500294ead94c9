//! The engine as both protocols use it.

use crate::engine::Engine;
use crate::game::{Game, GameError, Point};
use crate::random::{self, Random};

/// An engine, and the randomness that its seed also governs.
pub(crate) struct Player {
    pub(crate) engine: Engine,
    /// Varies the swap openings.
    pub(crate) random: Random,
}

impl Player {
    pub(crate) fn new(engine: Engine) -> Player {
        Player { random: random::generator(engine.options().seed), engine }
    }

    pub(crate) fn game(&self) -> &Game {
        self.engine.game()
    }

    /// Takes every stone off the board.
    pub(crate) fn clear_board(&mut self) {
        let empty = Game::new(self.game().size(), self.game().rule());
        self.engine.set_game(empty.expect("the size is that of a game"));
    }

    /// Makes play that of a new engine.
    pub(crate) fn forget(&mut self) {
        self.engine.forget();
        self.random = random::generator(self.engine.options().seed);
    }

    /// Plays a stone for the side to move, and hands it back.
    pub(crate) fn play(&mut self, point: Point) -> Result<Point, GameError> {
        self.engine.play(point).map(|()| point)
    }
}
