//! Checks a proof by playing it out.

use std::collections::HashSet;
use std::fmt;

use super::{Node, Proof};
use crate::game::{Board, Color, DIRECTIONS, Direction, Foul, Names, Point, Rule, pos_string};

/// Positions that took this many others to check are remembered.
const WORTH_REMEMBERING: u64 = 200;
/// Remembered positions are dropped when they fill this many bytes, at so many each plus stones.
const MEMORY: usize = 32 << 20;
const BYTES_PER_POSITION: usize = 128;
/// The limits are looked at after this many replies.
const POLL_EVERY: u64 = 1 << 12;

/// What verifying a proof came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Verdict {
    /// The proof wins against every defence.
    Valid,
    /// The proof fails.
    Invalid(Hole),
    /// A limit was reached first, so the proof may or may not hold.
    NotChecked,
}

/// A line of play on which a proof fails. It prints as the moves and what goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    pub(crate) line: Vec<Point>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    AlreadyOver,
    Unplayable(Point),
    Forbidden(Point, Foul),
    Unanswered(Point),
    LoserWins(Point),
    BoardFull,
}

/// Why a check ended early.
enum Halt {
    Hole(Cause),
    Limit,
}

impl From<Cause> for Halt {
    fn from(cause: Cause) -> Halt {
        Halt::Hole(cause)
    }
}

/// The verdict, and the number of positions played through, which `must_end` is told now and then.
pub(crate) fn check(proof: &Proof, must_end: &dyn Fn(u64) -> bool) -> (Verdict, u64) {
    let game = &proof.game;
    if game.outcome().is_some() {
        return (Verdict::Invalid(Hole { line: Vec::new(), cause: Cause::AlreadyOver }), 0);
    }
    let mut checker = Checker {
        nodes: &proof.nodes,
        rule: game.rule(),
        winner: proof.winner,
        board: game.board().clone(),
        room: game.board().empty_points().count(),
        line: Vec::new(),
        dangers: Vec::new(),
        settled: HashSet::new(),
        positions: 0,
        settled_bytes: 0,
        replies_seen: 0,
        must_end,
    };
    checker.dangers = game.board().empty_points().filter(|&p| checker.loser_wins_at(p)).collect();
    let verdict = match checker.node(0) {
        Ok(()) => Verdict::Valid,
        Err(Halt::Hole(cause)) => Verdict::Invalid(Hole { line: checker.line, cause }),
        Err(Halt::Limit) => Verdict::NotChecked,
    };
    (verdict, checker.positions)
}

/// A node that has held, with the stones that had been added by then.
type Settled = (u32, Vec<(Point, bool)>);

struct Checker<'a> {
    nodes: &'a [Node],
    rule: Rule,
    winner: Color,
    board: Board,
    /// The number of empty points at the start.
    room: usize,
    /// The moves so far. After a failure, it is left as it was then.
    line: Vec<Point>,
    /// Every point where the loser could make five, among others that it no longer can.
    dangers: Vec<Point>,
    settled: HashSet<Settled>,
    positions: u64,
    settled_bytes: usize,
    replies_seen: u64,
    must_end: &'a dyn Fn(u64) -> bool,
}

impl Checker<'_> {
    fn node(&mut self, index: u32) -> Result<(), Halt> {
        let node = &self.nodes[index as usize];
        let Some(attack) = node.attack else { return self.replies(index) };
        if !self.is_free(attack) {
            return Err(Cause::Unplayable(attack).into());
        }
        if self.board.makes_five(attack, self.winner, self.rule) {
            return Ok(());
        }
        if let Some(foul) = self.foul(attack, self.winner) {
            return Err(Cause::Forbidden(attack, foul).into());
        }
        self.place(attack, self.winner)?;
        self.replies(index)?;
        self.lift();
        Ok(())
    }

    fn replies(&mut self, index: u32) -> Result<(), Halt> {
        if let Some(&point) = self.dangers.iter().find(|&&point| self.loser_wins_at(point)) {
            return Err(Cause::LoserWins(point).into());
        }
        let node = &self.nodes[index as usize];
        let next = node.otherwise.and_then(|next| self.nodes[next as usize].attack);
        let wins = |&point: &Point| {
            self.is_free(point) && self.board.makes_five(point, self.winner, self.rule)
        };
        if let Some(five) = next.filter(wins) {
            // A reply can stop a five only by taking its point or, under caro, capping its row.
            let reach = if self.rule.has_caps() { 5 } else { 0 };
            let size = self.board.size();
            let caps = DIRECTIONS.into_iter().flat_map(|d| along(five, d, reach, size));
            let listed = node.replies.iter().map(|&(point, _)| point);
            let others = caps.chain([five]).filter(|&point| node.listed(point).is_none());
            return listed.chain(others).try_for_each(|point| self.reply(node, point));
        }
        let (key, start) = ((index, self.added_stones()), self.positions);
        if !self.settled.contains(&key) {
            self.board.points().try_for_each(|point| self.reply(node, point))?;
            if self.positions - start >= WORTH_REMEMBERING {
                self.remember(key);
            }
        }
        Ok(())
    }

    fn remember(&mut self, settled: Settled) {
        self.settled_bytes += BYTES_PER_POSITION + size_of_val(settled.1.as_slice());
        if self.settled_bytes > MEMORY {
            self.settled.clear();
            self.settled_bytes = 0;
        } else {
            self.settled.insert(settled);
        }
    }

    /// A foul needs no answer, since it loses.
    fn reply(&mut self, node: &Node, point: Point) -> Result<(), Halt> {
        self.replies_seen += 1;
        if self.replies_seen.is_multiple_of(POLL_EVERY) && (self.must_end)(self.positions) {
            return Err(Halt::Limit);
        }
        let loser = !self.winner;
        if !self.is_free(point) || self.foul(point, loser).is_some() {
            return Ok(());
        }
        let answer = node.listed(point).or(node.otherwise).ok_or(Cause::Unanswered(point))?;
        self.place(point, loser)?;
        let known = self.dangers.len();
        for direction in DIRECTIONS {
            if self.board.neighbours(point, direction, loser) >= 3 {
                self.dangers.extend(along(point, direction, 4, self.board.size()));
            }
        }
        self.node(answer)?;
        self.dangers.truncate(known);
        self.lift();
        Ok(())
    }

    fn is_free(&self, point: Point) -> bool {
        self.board.contains(point) && self.board.get(point).is_none()
    }

    fn loser_wins_at(&self, point: Point) -> bool {
        self.is_free(point) && self.board.makes_five(point, !self.winner, self.rule)
    }

    fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        self.rule.has_fouls(color).then(|| self.board.foul(point))?
    }

    /// Places a stone that makes no five.
    fn place(&mut self, point: Point, color: Color) -> Result<(), Halt> {
        self.board.set(point, Some(color));
        self.line.push(point);
        self.positions += 1;
        if self.line.len() == self.room { Err(Cause::BoardFull.into()) } else { Ok(()) }
    }

    fn lift(&mut self) {
        if let Some(point) = self.line.pop() {
            self.board.set(point, None);
        }
    }

    fn added_stones(&self) -> Vec<(Point, bool)> {
        let stone = |&point: &Point| (point, self.board.get(point) == Some(self.winner));
        let mut stones: Vec<_> = self.line.iter().map(stone).collect();
        stones.sort_unstable();
        stones
    }
}

/// The other points within `reach` of `point` on one line.
fn along(
    point: Point,
    direction: Direction,
    reach: i32,
    size: usize,
) -> impl Iterator<Item = Point> {
    (-reach..=reach)
        .filter(|&steps| steps != 0)
        .filter_map(move |steps| point.step(direction, steps, size))
}

impl Hole {
    /// The same hole, for a message that names its points in this way.
    pub(crate) fn named(&self, names: Names) -> Hole {
        let named = |point| names.origin.convert(point, names.size);
        let cause = match self.cause {
            Cause::Unplayable(point) => Cause::Unplayable(named(point)),
            Cause::Forbidden(point, foul) => Cause::Forbidden(named(point), foul),
            Cause::Unanswered(point) => Cause::Unanswered(named(point)),
            Cause::LoserWins(point) => Cause::LoserWins(named(point)),
            Cause::AlreadyOver => Cause::AlreadyOver,
            Cause::BoardFull => Cause::BoardFull,
        };
        Hole { line: self.line.iter().copied().map(named).collect(), cause }
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line.is_empty() {
            write!(f, "at the start, ")?;
        } else {
            write!(f, "after {}, ", pos_string(self.line.iter().copied()))?;
        }
        match self.cause {
            Cause::AlreadyOver => write!(f, "the game is already over"),
            Cause::Unplayable(point) => {
                write!(f, "the proof plays {point}, which is not a free point")
            }
            Cause::Forbidden(point, foul) => write!(f, "the proof plays {point}, a foul ({foul})"),
            Cause::Unanswered(point) => write!(f, "the defence {point} has no answer"),
            Cause::LoserWins(point) => write!(f, "the defence {point} makes five"),
            Cause::BoardFull => write!(f, "the board is full, and the game drawn"),
        }
    }
}
