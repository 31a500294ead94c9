//! The engine as both protocols use it.

use crate::engine::Engine;
use crate::game::{Game, GameError, Point};
use crate::random::{self, Random};
use crate::search::{Analysis, Limits};

/// An engine that knows whether it has anything to forget.
pub(super) struct Player {
    pub(super) engine: Engine,
    /// Varies the swap openings.
    pub(super) random: Random,
    has_searched: bool,
}

impl Player {
    pub(super) fn new(engine: Engine) -> Player {
        Player { random: random::generator(engine.options().seed), engine, has_searched: false }
    }

    pub(super) fn game(&self) -> &Game {
        self.engine.game()
    }

    /// Takes every stone off the board.
    pub(super) fn clear_board(&mut self) {
        let empty = Game::new(self.game().size(), self.game().rule());
        self.engine.set_game(empty.expect("the size is that of a game"));
    }

    /// Makes play that of a new engine. Wiping an unused table would only take time, and memory
    /// that the host may be about to limit.
    pub(super) fn forget(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.engine.forget();
        }
        self.random = random::generator(self.engine.options().seed);
    }

    pub(super) fn think(
        &mut self,
        limits: &Limits,
        report: impl FnMut(&Analysis),
    ) -> Result<Analysis, GameError> {
        self.has_searched = true;
        self.engine.think_aloud(limits, report)
    }

    /// Plays a stone for the side to move, and hands it back.
    pub(super) fn play(&mut self, point: Point) -> Result<Point, GameError> {
        self.engine.play(point).map(|()| point)
    }
}
