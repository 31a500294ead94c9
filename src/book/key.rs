//! The key of a position, which is the same for all its rotations and reflections.

use anyhow::{Context, Result};

use crate::game::{Color, Game, Point, Rule, images};
use crate::random::checksum;

/// The rule, the size, the count of stones and the side to move. The stones follow.
const HEAD: usize = 5;

/// Keys sort by board, and then by the count of stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Key(pub(super) Vec<u8>);

impl Key {
    pub(super) fn of(game: &Game) -> Key {
        Images::of(game).key(game.to_move(), |_, _| {})
    }

    /// What the keys of one board begin with.
    pub(super) fn prefix(rule: Rule, size: usize) -> [u8; 2] {
        [rule.code(), size as u8]
    }

    /// What the keys after each move in `game` begin with.
    pub(super) fn prefix_after(game: &Game) -> Vec<u8> {
        head(game, game.stones().len() + 1, !game.to_move())
    }

    /// The position, in the orientation that the key has.
    pub(super) fn game(&self) -> Result<Game> {
        let read = || {
            let (&[rule, size, _, _, to_move], stones) = self.0.split_first_chunk::<HEAD>()?;
            let mut stones = Vec::from_iter(stones.as_chunks().0.iter().map(|&it| unpack(it)));
            // With White's first the stones cannot pass for a game, whose last might be a foul.
            stones.sort_by_key(|&(_, color)| color == Color::Black);
            let (rule, to_move) =
                (Rule::from_code(rule.into())?, Color::ALL.get(to_move as usize)?);
            Game::from_stones(size.into(), rule, &stones, *to_move).ok()
        };
        read().context("a key is no position")
    }

    pub(super) fn hash(&self) -> u64 {
        checksum(&self.0)
    }
}

/// A position's stones in each of the eight orientations, from which its neighbours' keys follow.
pub(super) struct Images<'a> {
    game: &'a Game,
    sorted: [Vec<u16>; 8],
}

impl<'a> Images<'a> {
    pub(super) fn of(game: &'a Game) -> Images<'a> {
        let mut sorted: [Vec<u16>; 8] = Default::default();
        for &(point, color) in game.stones() {
            for (stones, image) in sorted.iter_mut().zip(images(point, game.size())) {
                stones.push(pack(image, color));
            }
        }
        sorted.iter_mut().for_each(|stones| stones.sort_unstable());
        Images { game, sorted }
    }

    /// The key after the side to move has played on the empty `point`.
    pub(super) fn after(&self, point: Point) -> Key {
        self.toggled(point, self.game.to_move())
    }

    /// The keys of the positions that may have come just before.
    pub(super) fn before(&self) -> impl Iterator<Item = Key> {
        let last = self.game.stones().iter().filter(|&&(_, color)| color != self.game.to_move());
        last.map(|&(point, color)| self.toggled(point, color))
    }

    fn toggled(&self, point: Point, color: Color) -> Key {
        let images = images(point, self.game.size());
        self.key(!self.game.to_move(), |orientation, stones| {
            let stone = pack(images[orientation], color);
            match stones.binary_search(&stone) {
                Ok(index) => _ = stones.remove(index),
                Err(index) => stones.insert(index, stone),
            }
        })
    }

    fn key(&self, to_move: Color, change: impl Fn(usize, &mut Vec<u16>)) -> Key {
        let (mut least, mut stones) = (Vec::new(), Vec::new());
        for (orientation, sorted) in self.sorted.iter().enumerate() {
            stones.clone_from(sorted);
            change(orientation, &mut stones);
            if orientation == 0 || stones < least {
                std::mem::swap(&mut least, &mut stones);
            }
        }
        let mut bytes = head(self.game, least.len(), to_move);
        bytes.extend(least.into_iter().flat_map(u16::to_be_bytes));
        Key(bytes)
    }
}

fn head(game: &Game, stones: usize, to_move: Color) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(HEAD + 2 * stones);
    bytes.extend(Key::prefix(game.rule(), game.size()));
    bytes.extend((stones as u16).to_be_bytes());
    bytes.push(to_move.index() as u8);
    bytes
}

fn pack(point: Point, color: Color) -> u16 {
    u16::from_be_bytes([point.y(), point.x() * 2 + color.index() as u8])
}

fn unpack([y, rest]: [u8; 2]) -> (Point, Color) {
    (Point::new(rest / 2, y), Color::ALL[usize::from(rest % 2)])
}
