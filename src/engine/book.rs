//! An opening book as the engine sees it, and the choice of a move from it.

use std::time::Duration;

use rand::seq::IteratorRandom;

use crate::game::{Game, Point};
use crate::random::Random;
use crate::search::{Limits, Score};

/// Play varies among the moves that score this near to the best.
const NEARLY_EQUAL: i32 = 12;
/// Enough for a lookup, and less than a search keeps back from its time.
const SHORTEST_WAIT: Duration = Duration::from_millis(3);

pub(crate) trait OpeningBook: Send + Sync {
    fn page(&self, game: &Game) -> anyhow::Result<Page>;

    /// The same, but a book that can be held up fails once `_wait` has passed.
    fn page_within(&self, game: &Game, _wait: Duration) -> anyhow::Result<Page> {
        self.page(game)
    }
}

/// Where the comments and labels that a user types are kept.
#[cfg(feature = "cli")]
pub(crate) trait Notebook {
    fn path(&self) -> &std::path::Path;

    /// None while there is no book.
    fn page(&mut self, game: &Game) -> anyhow::Result<Option<Page>>;

    fn edit(&mut self, game: &Game, edit: Edit) -> anyhow::Result<()>;
}

#[cfg(feature = "cli")]
pub(crate) type Edit = Box<dyn FnOnce(&mut Notes) + Send>;

/// How long a move may wait for the book, and still have time for a search.
pub(super) fn wait_for_book(limits: &Limits) -> Duration {
    let spent = limits.started.map_or(Duration::ZERO, |started| started.elapsed());
    let of_move = limits.time.map(|time| time.saturating_sub(spent) / 4);
    let of_clock = limits.clock.map(|clock| clock.remaining / 100);
    of_move.into_iter().chain(of_clock).min().unwrap_or(Duration::MAX).max(SHORTEST_WAIT)
}

/// What a book holds on a position, all as the side to move sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Page {
    pub(crate) position: Option<Known>,
    /// The moves that lead to a position in the book, best first.
    pub(crate) moves: Vec<(Point, Known)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Known {
    /// None for a position that has only been imported.
    pub(crate) score: Option<Score>,
    /// Whether the win or loss in `score` rests on checked proofs alone.
    pub(crate) is_proved: bool,
    /// The nodes spent on it and on the lines after it.
    pub(crate) nodes: u64,
    pub(crate) notes: Notes,
}

/// What imported files and users say. None of it bears on a score, a proof or the choice of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) claim: Option<Claim>,
    /// On the scale of the engine that wrote it.
    pub(crate) claimed_score: Option<i16>,
    pub(crate) label: String,
    pub(crate) comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Win,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Draw,
    Loss,
}

impl Known {
    /// The same, as the player who moved into the position sees it.
    #[cfg(feature = "cli")]
    pub(crate) fn a_move_earlier(mut self) -> Known {
        self.score = self.score.map(Score::a_move_earlier);
        self.notes.claim = self.notes.claim.map(Claim::reversed);
        self.notes.claimed_score = self.notes.claimed_score.map(i16::saturating_neg);
        self
    }

    /// A proved result.
    pub(crate) fn proved(&self) -> Option<Claim> {
        match self.score.filter(|_| self.is_proved)? {
            Score::Win(_) => Some(Claim::Win),
            _ => Some(Claim::Loss),
        }
    }

    /// Orders moves: proved wins, then by score, then proved losses, then those with no score.
    pub(crate) fn merit(&self) -> Option<(i8, i32)> {
        let certainty = self.proved().map_or(0, |claim| if claim == Claim::Win { 1 } else { -1 });
        self.score.map(|score| (certainty, score.rank()))
    }
}

impl Claim {
    #[cfg(feature = "cli")]
    pub(crate) fn reversed(self) -> Claim {
        match self {
            Claim::Win => Claim::Loss,
            Claim::Draw => Claim::Draw,
            Claim::Loss => Claim::Win,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Claim::Win => "win",
            Claim::Draw => "draw",
            Claim::Loss => "loss",
        }
    }
}

impl Page {
    /// A move to play at once. None if a move that the book lacks may be better, or if all lose.
    pub(super) fn choose(&self, excluded: &[Point], random: &mut Random) -> Option<(Point, Score)> {
        let allowed = || self.moves.iter().filter(|(point, _)| !excluded.contains(point));
        let (_, best) = allowed().next()?;
        let is_good = |known: &Known| match (best.score, self.position.as_ref()) {
            (Some(Score::Win(_)), _) => known.merit() == best.merit(),
            (_, Some(Known { score: Some(Score::Estimate(value)), .. })) => {
                known.score.is_some_and(|score| score.rank() >= value - NEARLY_EQUAL)
            }
            _ => false,
        };
        let (point, known) = allowed().filter(|(_, known)| is_good(known)).choose(random)?;
        Some((*point, known.score?))
    }

    /// The moves for a search to leave out. In a position that is proved lost, any move will do.
    pub(super) fn losing_moves(&self) -> impl Iterator<Item = Point> {
        let is_lost = |known: &Known| known.proved() == Some(Claim::Loss);
        let has_hope = !self.position.as_ref().is_some_and(is_lost);
        self.moves.iter().filter(move |(_, known)| has_hope && is_lost(known)).map(|&(it, _)| it)
    }
}
