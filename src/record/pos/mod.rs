//! Pos strings: `h8i9g7`, in any case, with or without separators, move numbers and passes.

mod doubts;
mod tokens;

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

pub(super) use doubts::doubts;
#[cfg(feature = "cli")]
pub(crate) use tokens::narrow;
use tokens::{Word, narrowed, tokens};

use super::draft::MAX_STEPS;
use super::{Record, RecordError, excerpt};
use crate::game::{Origin, Point};

/// A stone's point, or none for a pass.
pub(super) type Move = Option<Point>;

/// The points of a pos string that has no pass. Nothing is checked against a board.
pub(crate) fn parse(text: &str) -> Result<Vec<Point>> {
    without_passes(Scanner::default().read(text)?)
}

/// The points of moves that must alternate.
pub(super) fn without_passes(moves: Vec<Move>) -> Result<Vec<Point>> {
    let point = |(number, played): (usize, Move)| {
        played
            .with_context(|| format!("move {number} is a pass, but here the sides must alternate"))
    };
    (1..).zip(moves).map(point).collect()
}

/// Reads a game's moves piece by piece, and checks their numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Scanner {
    turns: usize,
    /// How many of those were not moves.
    idle: usize,
    /// The last two move numbers.
    numbers: [usize; 2],
    /// Whether the numbers count pairs of moves, once one of them has shown it.
    in_pairs: Option<bool>,
}

impl Scanner {
    pub(super) fn read(&mut self, text: &str) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for token in tokens(text) {
            match token.word {
                Word::Point(point) => moves.push(Some(point)),
                Word::Pass => moves.push(None),
                Word::Number => self.check_number(token.text)?,
                Word::Unknown => bail!(
                    "move {}: expected a point such as h8, but found {}",
                    self.next_move(),
                    excerpt(token.text)
                ),
                Word::End => {}
            }
            if token.is_move() {
                self.count_turn()?;
            }
        }
        Ok(moves)
    }

    /// Counts a turn that the numbers include, but in which no move was made.
    pub(super) fn skip_turn(&mut self) -> Result<()> {
        self.idle += 1;
        self.count_turn()
    }

    /// Refuses `1. h8 2. i9 j10`, whose numbers may count pairs with White's move left out.
    pub(super) fn ensure_numbered_plainly(self) -> Result<()> {
        let [earlier, last] = self.numbers;
        let may_hide_pass =
            self.in_pairs == Some(false) && last == earlier + 1 && self.turns == last + 1;
        let text = "two moves follow the number {}, but one follows {}; a pass is written --";
        ensure!(!may_hide_pass, RecordError::coded("uneven_numbers", text, &[&last, &earlier]));
        Ok(())
    }

    fn next_move(self) -> usize {
        self.turns - self.idle + 1
    }

    fn count_turn(&mut self) -> Result<()> {
        self.turns += 1;
        ensure!(self.turns <= MAX_STEPS, "there are more than {MAX_STEPS} moves");
        Ok(())
    }

    pub(super) fn has_begun(self) -> bool {
        self.turns > 0
    }

    /// Numbers count moves or pairs of them. Any other means that a move has been lost.
    fn check_number(&mut self, text: &str) -> Result<()> {
        let (number, next) = (narrowed(text).parse().ok(), self.turns + 1);
        let single = number == Some(next) && self.in_pairs != Some(true);
        let pair = next % 2 == 1 && number == Some(next / 2 + 1) && self.in_pairs != Some(false);
        ensure!(
            single || pair,
            "move {}: the number {} is out of place",
            self.next_move(),
            excerpt(text)
        );
        self.numbers = [self.numbers[1], number.unwrap_or_default()];
        if single != pair {
            self.in_pairs = Some(pair);
        }
        Ok(())
    }
}

/// How many moves a text has, if it has nothing else but numbers and separators.
pub(super) fn count(text: &str) -> Option<usize> {
    tokens(text).try_fold(0, |moves, token| {
        (token.word != Word::Unknown).then_some(moves + usize::from(token.is_move()))
    })
}

/// Whether the first word that is not a number is a move.
pub(super) fn starts_with_a_move(text: &str) -> bool {
    tokens(text).find(|token| token.word != Word::Number).is_some_and(|token| token.is_move())
}

/// The moves run together on one line.
pub(super) fn write(record: &Record, origin: Origin, out: &mut impl Write) -> Result<()> {
    let names = origin.on(record.game().size());
    Ok(writeln!(out, "{}", names.all(&record.alternating_moves()?).concat())?)
}
