//! Positions as the protocol writes them: BOARD's list, STATUS and FORBID.

use serde::Serialize;

use super::command::Stone;
use crate::game::{Color, Game, GameError, Outcome, Point};

/// The position of a BOARD, in which the side marked 1 is to move. The first stone is Black.
pub(super) fn for_own_side(like: &Game, stones: &[Stone]) -> Result<Game, GameError> {
    set_up(like, stones, true)
}

/// The position of a YXBOARD: as for BOARD, unless the marks alternate as in a played game, whose
/// order then says who is next.
pub(super) fn as_played(like: &Game, stones: &[Stone]) -> Result<Game, GameError> {
    let alternates = stones.windows(2).all(|pair| pair[0].is_own != pair[1].is_own);
    let own_moved_last = alternates && stones.last().is_some_and(|stone| stone.is_own);
    set_up(like, stones, !own_moved_last)
}

fn set_up(like: &Game, stones: &[Stone], own_to_move: bool) -> Result<Game, GameError> {
    let black_is_own = stones.first().is_none_or(|stone| stone.is_own);
    let color = |is_own| if is_own == black_is_own { Color::Black } else { Color::White };
    let stones: Vec<_> = stones.iter().map(|stone| (stone.point, color(stone.is_own))).collect();
    Game::from_stones(like.size(), like.rule(), &stones, color(own_to_move))
}

/// The answer to YXSHOWFORBID.
pub(super) fn forbidden(game: &Game) -> String {
    let digits = |point: Point| format!("{:02}{:02}", point.x(), point.y());
    format!("FORBID {}.", game.forbidden_points().into_iter().map(digits).collect::<String>())
}

#[derive(Serialize)]
struct Status {
    size: usize,
    rule: String,
    moves: Vec<[u8; 2]>,
    to_move: String,
    outcome: Option<Verdict>,
    winning_row: Vec<[u8; 2]>,
    forbidden: Vec<[u8; 2]>,
}

#[derive(Serialize)]
struct Verdict {
    winner: Option<String>,
    reason: String,
}

/// The answer to STATUS.
pub(super) fn status(game: &Game) -> String {
    let verdict = |outcome: &Outcome| Verdict {
        winner: outcome.winner().map(|color| color.to_string()),
        reason: match outcome {
            Outcome::Five { .. } => "five".to_owned(),
            Outcome::Foul(foul) => foul.to_string(),
            Outcome::Draw => "full board".to_owned(),
        },
    };
    let status = Status {
        size: game.size(),
        rule: game.rule().to_string(),
        moves: pairs(game.moves()),
        to_move: game.to_move().to_string(),
        outcome: game.outcome().map(verdict),
        winning_row: match game.outcome() {
            Some(Outcome::Five { row, .. }) => pairs(row.iter().copied()),
            _ => Vec::new(),
        },
        forbidden: pairs(game.forbidden_points()),
    };
    serde_json::to_string(&status).expect("numbers and strings always serialise")
}

fn pairs(points: impl IntoIterator<Item = Point>) -> Vec<[u8; 2]> {
    points.into_iter().map(|point| [point.x(), point.y()]).collect()
}
