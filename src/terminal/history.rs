//! Every game since the start, for `undo`, `redo` and `save`.

use std::iter::successors;

use anyhow::Result;

use crate::game::{Game, GameError};
use crate::protocol::baseline::Snapshot;
use crate::record::Record;

pub(super) struct History {
    /// Never empty.
    games: Vec<Played>,
    game: usize,
    turn: usize,
}

struct Played {
    /// What was loaded, and every move that has been made since.
    record: Record,
    /// The positions that `undo` and `redo` step through; never empty.
    turns: Vec<Snapshot>,
    is_saved: bool,
}

impl History {
    pub(super) fn new(start: Game) -> History {
        let mut history = History { games: Vec::new(), game: 0, turn: 0 };
        history.begin(Record::new(start));
        history
    }

    pub(super) fn current(&self) -> &Snapshot {
        &self.games[self.game].turns[self.turn]
    }

    /// This game's record, with the position on the board in it.
    pub(super) fn record(&self) -> Result<Record> {
        self.games[self.game].record.clone().continued_as(&self.current().game)
    }

    pub(super) fn note_saved(&mut self) {
        self.games[self.game].is_saved = true;
    }

    /// The last position of each game that has moves which no file has.
    pub(super) fn unsaved(&self) -> impl Iterator<Item = &Game> {
        let unsaved = self.games.iter().filter(|played| !played.is_saved);
        unsaved.filter_map(|played| Some(&played.turns.last()?.game))
    }

    /// Adds a game after all the others, and goes to the end of its main line.
    pub(super) fn begin(&mut self, record: Record) {
        let earlier = |game: &Game| {
            let mut game = game.clone();
            game.undo().filter(|_| game.stones().len() >= record.setup()).map(|_| game)
        };
        let positions = successors(Some(record.game().clone()), earlier);
        let mut turns = Vec::from_iter(positions.map(|game| Snapshot { game, opened: false }));
        turns.reverse();
        self.games.retain(|it| it.turns.iter().any(|turn| !turn.game.stones().is_empty()));
        (self.game, self.turn) = (self.games.len(), turns.len() - 1);
        self.games.push(Played { record, turns, is_saved: true });
    }

    /// Goes on to `next`. The turns that were undone stay only in the record.
    pub(super) fn add(&mut self, next: Snapshot) -> Result<()> {
        if next.game != self.current().game {
            let played = &mut self.games[self.game];
            played.record.add_line(next.game.stones())?;
            (played.is_saved, self.turn) = (false, self.turn + 1);
            played.turns.splice(self.turn.., [next]);
        }
        Ok(())
    }

    /// Goes back a turn, if there is one, and says whether it is in another game.
    pub(super) fn undo(&mut self) -> Option<bool> {
        let leaves = self.turn == 0;
        if leaves {
            self.game = self.game.checked_sub(1)?;
            self.turn = self.games[self.game].turns.len();
        }
        self.turn -= 1;
        Some(leaves)
    }

    /// The reverse of [`History::undo`].
    pub(super) fn redo(&mut self) -> Option<bool> {
        let leaves = self.turn + 1 == self.games[self.game].turns.len();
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
        let turns = self.games[self.game].turns.iter().map(changed);
        self.games[self.game].turns = turns.collect::<Result<_, GameError>>()?;
        Ok(())
    }
}
