//! The position that a request carries.

use super::fields::Fields;
use super::reply::{Answer, Refusal};
use crate::game::{Color, Game, GameError, MAX_SIZE, MIN_SIZE, Names, Origin, Point, Rule};
use crate::protocol::quote;

/// A game, and how many of its first stones were set up rather than played.
pub(super) struct Position {
    pub(super) game: Game,
    pub(super) setup: usize,
    /// How the request names its points, and so how the reply must.
    pub(super) names: Names,
}

impl Position {
    /// Where the request names no size or rule, they are those of `like`.
    pub(super) fn read(fields: &mut Fields, like: &Game, origin: Origin) -> Answer<Position> {
        let given_size = size(fields, "size")?;
        let board = fields.rows("board")?;
        let size = given_size.or(board.as_ref().map(Vec::len)).unwrap_or(like.size());
        let names = origin.on(size);
        let empty = Game::new(size, rule(fields, "rule")?.unwrap_or(like.rule()))?;
        let moves = fields.points("moves", names)?.unwrap_or_default();
        let sides = match (board, [fields.points("black", names)?, fields.points("white", names)?])
        {
            (None, sides) => sides,
            (Some(rows), [None, None]) => sides_on(&rows, &empty)?.map(Some),
            _ => return Err(Refusal::bad_request("board cannot be given with black or white")),
        };
        let to_move = fields.text("to_move")?.map(|name| color("to_move", &name)).transpose()?;
        let colors = fields.list("colors")?;
        let setup = fields.number("setup", 0..=moves.len() as u64)?.map(|count| count as usize);

        let is_puzzle = sides.iter().any(Option::is_some);
        let refuse = |cause| Err(Refusal::bad_request(cause));
        match colors {
            Some(_) if is_puzzle => refuse("colors cannot be given with black, white or board"),
            Some(colors) => listed(&empty, names, &moves, &colors, to_move, setup),
            None if setup.is_some() => refuse("setup needs colors"),
            None if is_puzzle || moves.is_empty() => {
                puzzle(&empty, names, sides.map(Option::unwrap_or_default), to_move, &moves)
            }
            None => played(empty, names, &moves, to_move),
        }
    }

    /// The game, if there is a move to make in it.
    pub(super) fn unfinished(self) -> Answer<Game> {
        match self.game.outcome() {
            Some(outcome) => Err(GameError::Over(outcome.clone()).into()),
            None => Ok(self.game),
        }
    }
}

pub(super) fn size(fields: &mut Fields, name: &'static str) -> Answer<Option<usize>> {
    Ok(fields.number(name, MIN_SIZE as u64..=MAX_SIZE as u64)?.map(|size| size as usize))
}

pub(super) fn origin(fields: &mut Fields) -> Answer<Option<Origin>> {
    fields.text("origin")?.map(|name| name.parse().map_err(Refusal::bad_request)).transpose()
}

pub(super) fn rule(fields: &mut Fields, name: &'static str) -> Answer<Option<Rule>> {
    fields.text(name)?.map(|text| text.parse().map_err(Refusal::bad_request)).transpose()
}

/// Black's points and White's, in rows that must be those of the `empty` board.
fn sides_on(rows: &[Vec<f64>], empty: &Game) -> Answer<[Vec<Point>; 2]> {
    let size = empty.size();
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(Refusal::bad_request(format!("board must have {size} rows of {size} numbers")));
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (point, &number) in empty.board().points().zip(rows.iter().flatten()) {
        match number {
            0.0 => {}
            1.0 | 2.0 => sides[number as usize - 1].push(point),
            _ => {
                let place = format!("board[{}][{}]", point.y(), point.x());
                let cause = format!("{place} must be 0, 1 (black) or 2 (white), not {number}");
                return Err(Refusal::bad_request(cause));
            }
        }
    }
    Ok(sides)
}

/// Moves from the empty board, Black's first.
fn played(
    mut game: Game,
    names: Names,
    moves: &[Point],
    to_move: Option<Color>,
) -> Answer<Position> {
    moves.iter().try_for_each(|&point| game.play(point)).map_err(|error| names.error(error))?;
    match to_move {
        Some(side) if side != game.to_move() => Err(Refusal::bad_request(format!(
            "to_move is {side}, but the moves leave {} to move; a puzzle gives black and white",
            game.to_move()
        ))),
        _ => Ok(Position { game, setup: 0, names }),
    }
}

/// Set-up stones, and then moves, the first of them by `to_move`.
fn puzzle(
    empty: &Game,
    names: Names,
    [black, white]: [Vec<Point>; 2],
    to_move: Option<Color>,
    moves: &[Point],
) -> Answer<Position> {
    let usual = if black.len() > white.len() { Color::White } else { Color::Black };
    let black = black.into_iter().map(|point| (point, Color::Black));
    let stones: Vec<_> = black.chain(white.into_iter().map(|it| (it, Color::White))).collect();
    let mut game = set_up(empty, names, &stones, to_move.unwrap_or(usual))?;
    moves.iter().try_for_each(|&point| game.play(point)).map_err(|error| names.error(error))?;
    Ok(Position { game, setup: stones.len(), names })
}

/// Stones of any colours in any order, as a record or a status lists them.
fn listed(
    empty: &Game,
    names: Names,
    moves: &[Point],
    colors: &[String],
    to_move: Option<Color>,
    setup: Option<usize>,
) -> Answer<Position> {
    if colors.len() != moves.len() {
        let cause = format!("there are {} colors for {} moves", colors.len(), moves.len());
        return Err(Refusal::bad_request(cause));
    }
    let stone = |(&point, name): (&Point, &String)| Ok((point, color("each of colors", name)?));
    let stones = moves.iter().zip(colors).map(stone).collect::<Answer<Vec<_>>>()?;
    let to_move = to_move.or(stones.last().map(|&(_, color)| !color)).unwrap_or(Color::Black);
    // Without `setup`, no stone is known to be a move.
    let (placed, played) = stones.split_at(setup.unwrap_or(stones.len()));
    let mut game = set_up(empty, names, placed, played.first().map_or(to_move, |stone| stone.1))?;
    for &(point, color) in played {
        game.give_turn(color);
        game.play(point).map_err(|error| names.error(error))?;
    }
    game.give_turn(to_move);
    Ok(Position { game, setup: setup.unwrap_or(0), names })
}

fn set_up(empty: &Game, names: Names, stones: &[(Point, Color)], to_move: Color) -> Answer<Game> {
    let game = Game::from_stones(empty.size(), empty.rule(), stones, to_move);
    match game.map_err(|error| names.error(error))? {
        game if game.has_two_winners() => {
            Err(Refusal::bad_request("both sides have a winning row, so the winner is unknown"))
        }
        game => Ok(game),
    }
}

fn color(field: &str, name: &str) -> Answer<Color> {
    Color::ALL.into_iter().find(|color| color.to_string() == name).ok_or_else(|| {
        Refusal::bad_request(format!("{field} must be black or white, not {}", quote(name)))
    })
}
