//! The table of positions, as one transaction sees it.

use anyhow::Result;
use redb::ReadableTable;

use super::entry::Entry;
use super::key::{Images, Key};
use crate::engine::Page;
use crate::game::{Game, Outcome, Point};

pub(super) type Bytes = &'static [u8];
pub(super) type Changes<'a> = redb::Table<'a, Bytes, Bytes>;

/// A move, and the position after it.
pub(super) struct Child {
    pub(super) point: Point,
    pub(super) key: Key,
    pub(super) entry: Entry,
}

pub(super) trait Positions: ReadableTable<Bytes, Bytes> {
    fn entry_of(&self, key: &Key) -> Result<Option<Entry>> {
        self.get(&key.0[..])?.map(|bytes| Entry::from_bytes(bytes.value())).transpose()
    }

    fn entries(&self) -> Result<impl Iterator<Item = Result<(Key, Entry)>>> {
        self.entries_under(&[])
    }

    /// Those whose keys begin with `prefix`.
    fn entries_under(&self, prefix: &[u8]) -> Result<impl Iterator<Item = Result<(Key, Entry)>>> {
        // No key has this byte just after a prefix.
        let end = [prefix, &[u8::MAX]].concat();
        Ok(self.range(prefix..&end[..])?.map(|pair| {
            let (key, value) = pair?;
            Ok((Key(key.value().to_vec()), Entry::from_bytes(value.value())?))
        }))
    }

    /// The legal moves that lead to a position in the book.
    fn children(&self, game: &Game) -> Result<Vec<Child>> {
        let (images, mut children) = (Images::of(game), Vec::new());
        for point in game.board().empty_points() {
            let key = images.after(point);
            // Another order of the moves may have reached it, where this one is a foul.
            if let Some(entry) = self.entry_of(&key)?.filter(|_| is_legal(game, point)) {
                children.push(Child { point, key, entry });
            }
        }
        Ok(children)
    }

    fn scored_children(&self, game: &Game) -> Result<Vec<Child>> {
        let mut children = self.children(game)?;
        children.retain(|child| child.entry.has_score());
        Ok(children)
    }

    fn page(&self, game: &Game) -> Result<Page> {
        let children = self.children(game)?.into_iter();
        let mut moves =
            Vec::from_iter(children.map(|it| (it.point, it.entry.known.a_move_earlier())));
        moves.sort_by_key(|(_, known)| std::cmp::Reverse((known.merit(), known.nodes)));
        Ok(Page { position: self.entry_of(&Key::of(game))?.map(|entry| entry.known), moves })
    }
}

impl<T: ReadableTable<Bytes, Bytes>> Positions for T {}

/// Changes an entry, or a new one. Returns whether it now differs.
pub(super) fn update(
    table: &mut Changes,
    key: &Key,
    change: impl FnOnce(&mut Entry),
) -> Result<bool> {
    let old = table.entry_of(key)?;
    let mut new = old.clone().unwrap_or_default();
    change(&mut new);
    let differs = old.as_ref() != Some(&new);
    if differs {
        table.insert(&key.0[..], &new.to_bytes()[..])?;
    }
    Ok(differs)
}

pub(super) fn legal_moves(game: &Game) -> impl Iterator<Item = Point> {
    game.board().empty_points().filter(|&point| is_legal(game, point))
}

fn is_legal(game: &Game, point: Point) -> bool {
    let mut game = game.clone();
    game.play(point).is_ok() && !matches!(game.outcome(), Some(Outcome::Foul(_)))
}
