//! Every game since the start, for `undo` and `redo`.

use crate::game::{Game, GameError};
use crate::protocol::baseline::Snapshot;

pub(super) struct History {
    /// The positions of each game; neither list is ever empty.
    games: Vec<Vec<Snapshot>>,
    game: usize,
    turn: usize,
}

impl History {
    pub(super) fn new(start: Snapshot) -> History {
        History { games: vec![vec![start]], game: 0, turn: 0 }
    }

    pub(super) fn current(&self) -> &Snapshot {
        &self.games[self.game][self.turn]
    }

    /// Adds a game after all the others, and goes to its last position.
    pub(super) fn begin(&mut self, positions: Vec<Snapshot>) {
        self.games.retain(|game| game.iter().any(|turn| !turn.game.stones().is_empty()));
        (self.game, self.turn) = (self.games.len(), positions.len() - 1);
        self.games.push(positions);
    }

    /// Goes on to `next`, in place of the turns of this game that were undone.
    pub(super) fn add(&mut self, next: Snapshot) {
        if next.game != self.current().game {
            self.turn += 1;
            self.games[self.game].splice(self.turn.., [next]);
        }
    }

    /// Goes back a turn, if there is one, and says whether it is in another game.
    pub(super) fn undo(&mut self) -> Option<bool> {
        let leaves = self.turn == 0;
        if leaves {
            self.game = self.game.checked_sub(1)?;
            self.turn = self.games[self.game].len();
        }
        self.turn -= 1;
        Some(leaves)
    }

    /// The reverse of [`History::undo`].
    pub(super) fn redo(&mut self) -> Option<bool> {
        let leaves = self.turn + 1 == self.games[self.game].len();
        let (game, turn) = if leaves { (self.game + 1, 0) } else { (self.game, self.turn + 1) };
        self.games.get(game)?;
        (self.game, self.turn) = (game, turn);
        Some(leaves)
    }

    /// Changes every position of this game, or else none.
    pub(super) fn rewrite(
        &mut self,
        change: impl Fn(&Game) -> Result<Game, GameError>,
    ) -> Result<(), GameError> {
        let changed = |turn: &Snapshot| Ok(Snapshot { game: change(&turn.game)?, ..*turn });
        let turns = self.games[self.game].iter().map(changed);
        self.games[self.game] = turns.collect::<Result<_, GameError>>()?;
        Ok(())
    }
}
