//! A game in progress: whose turn it is, and how it ended.

use std::fmt;

use super::{Board, Color, Foul, MAX_SIZE, MIN_SIZE, Point, Rule};

/// A game: a rule, a board, and the stones in the order played.
///
/// ```
/// use wuzi::{Color, Game, Rule};
///
/// let mut game = Game::new(15, Rule::Freestyle)?;
/// game.play("h8".parse()?)?;
/// assert_eq!(game.to_move(), Color::White);
/// assert!(game.play("h8".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    board: Board,
    stones: Vec<(Point, Color)>,
    to_move: Color,
    outcome: Option<Outcome>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A side made a winning row.
    Five {
        /// The side that made it.
        winner: Color,
        /// Its stones, from one end to the other.
        row: Vec<Point>,
    },
    /// Black's last move was forbidden, so White won.
    Foul(Foul),
    /// The board filled up.
    Draw,
}

/// Why a game could not be set up or a move not played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// No board has this size.
    Size(usize),
    /// The point is not on the board, whose size is given.
    OffBoard(Point, usize),
    /// The point already holds a stone.
    Occupied(Point),
    /// The game has ended.
    Over(Outcome),
}

impl Game {
    /// An empty board of `size` × `size`, with Black to move.
    pub fn new(size: usize, rule: Rule) -> Result<Game, GameError> {
        Game::from_stones(size, rule, &[], Color::Black)
    }

    /// The game after `moves`, Black's first.
    pub fn from_moves(size: usize, rule: Rule, moves: &[Point]) -> Result<Game, GameError> {
        let mut game = Game::new(size, rule)?;
        moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// A position set up from stones in any order and number, as in a puzzle.
    ///
    /// A winning row anywhere ends it. The last stone is judged as a foul only if the colours
    /// alternate like a played game's, since otherwise the order means nothing.
    pub fn from_stones(
        size: usize,
        rule: Rule,
        stones: &[(Point, Color)],
        to_move: Color,
    ) -> Result<Game, GameError> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(GameError::Size(size));
        }
        let board = Board::new(size);
        let mut game = Game { rule, board, stones: Vec::new(), to_move, outcome: None };
        for &(point, color) in stones {
            game.place(point, color)?;
        }
        game.outcome = game.judge_position();
        Ok(game)
    }

    /// Plays a stone for the side to move. A renju foul is a move like any other, and loses.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        if let Some(outcome) = &self.outcome {
            return Err(GameError::Over(outcome.clone()));
        }
        let color = self.to_move;
        self.place(point, color)?;
        self.to_move = !color;
        self.outcome = self.five_at(point, color).or_else(|| self.last_foul()).or(self.draw());
        Ok(())
    }

    /// Lifts the last stone and gives the turn to its owner. Returns its point.
    pub fn undo(&mut self) -> Option<Point> {
        let (point, color) = self.stones.pop()?;
        self.board.set(point, None);
        self.to_move = color;
        self.outcome = self.outcome.take().and_then(|_| self.judge_position());
        Some(point)
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The side whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Every stone, in the order played.
    pub fn stones(&self) -> &[(Point, Color)] {
        &self.stones
    }

    /// The stone on `point`.
    pub fn stone_at(&self, point: Point) -> Option<Color> {
        self.board.get(point)
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether every way of playing on ends in a draw, for want of room for a five.
    pub(crate) fn is_dead(&self) -> bool {
        let (mover, empty) = (self.to_move(), self.size().pow(2) - self.stones().len());
        let has_room = |(color, moves): (Color, usize)| {
            // A three or a four can be a foul with no time left to finish it.
            let moves = if self.rule().has_fouls(color) && moves > 0 { 5 } else { moves };
            self.board().has_room(color, self.rule(), moves)
        };
        ![(mover, empty.div_ceil(2)), (!mover, empty / 2)].into_iter().any(has_room)
    }

    /// The empty points where a black stone would be a foul, whoever is to move.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let forbidden =
            |&point: &Point| self.rule == Rule::Renju && self.board.foul(point).is_some();
        self.board.empty_points().filter(forbidden).collect()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The points of the stones, in the order played.
    pub(crate) fn moves(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        self.stones.iter().map(|&(point, _)| point)
    }

    pub(crate) fn centre(&self) -> Point {
        let middle = (self.size() / 2) as u8;
        Point::new(middle, middle)
    }

    /// Lets `color` move next, as a pass does.
    pub(crate) fn give_turn(&mut self, color: Color) {
        self.to_move = color;
    }

    /// Whether each side has a winning row, as only set-up stones can.
    pub(crate) fn has_two_winners(&self) -> bool {
        let Some(Outcome::Five { winner, .. }) = self.outcome else { return false };
        let mut others = self.stones.iter().filter(|&&(_, color)| color != winner);
        others.any(|&(point, color)| self.five_at(point, color).is_some())
    }

    /// Whether the stones, and then the turn, alternate from Black as in a played game.
    pub(crate) fn alternates(&self) -> bool {
        let colors = self.stones.iter().map(|&(_, color)| color).chain([self.to_move]);
        colors.enumerate().all(|(index, color)| color == Color::ALL[index % 2])
    }

    fn place(&mut self, point: Point, color: Color) -> Result<(), GameError> {
        if !self.board.contains(point) {
            return Err(GameError::OffBoard(point, self.size()));
        }
        if self.board.get(point).is_some() {
            return Err(GameError::Occupied(point));
        }
        self.board.set(point, Some(color));
        self.stones.push((point, color));
        Ok(())
    }

    fn judge_position(&self) -> Option<Outcome> {
        let five = self.stones.iter().rev().find_map(|&(point, color)| self.five_at(point, color));
        five.or_else(|| self.last_foul().filter(|_| self.alternates())).or(self.draw())
    }

    fn five_at(&self, point: Point, winner: Color) -> Option<Outcome> {
        self.board.winning_row(point, winner, self.rule).map(|row| Outcome::Five { winner, row })
    }

    fn last_foul(&self) -> Option<Outcome> {
        let &(point, _) = self.stones.last().filter(|&&(_, color)| self.rule.has_fouls(color))?;
        let mut before = self.board.clone();
        before.set(point, None);
        before.foul(point).map(Outcome::Foul)
    }

    fn draw(&self) -> Option<Outcome> {
        (self.stones.len() == self.size() * self.size()).then_some(Outcome::Draw)
    }
}

impl Outcome {
    /// The side that won; none in a draw.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Outcome::Five { winner, .. } => Some(*winner),
            Outcome::Foul(_) => Some(Color::White),
            Outcome::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Five { winner, row } => write!(f, "{winner} wins with {} in a row", row.len()),
            Outcome::Foul(foul) => write!(f, "white wins by black's foul ({foul})"),
            Outcome::Draw => write!(f, "a draw, with the board full"),
        }
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameError::Size(size) => {
                write!(f, "board size {size} is not between {MIN_SIZE} and {MAX_SIZE}")
            }
            GameError::OffBoard(point, size) => write!(f, "{point} is off the {size}x{size} board"),
            GameError::Occupied(point) => write!(f, "{point} is occupied"),
            GameError::Over(outcome) => write!(f, "the game is over: {outcome}"),
        }
    }
}

impl std::error::Error for GameError {}
