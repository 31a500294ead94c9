//! The answer of `status`.

use serde::Serialize;

use crate::game::{Color, Game, Names, Outcome};
use crate::pattern::{Made, Position, Threats};
use crate::study::opening_name::OpeningName;

#[derive(Serialize)]
pub(super) struct Status {
    size: usize,
    rule: String,
    moves: Vec<String>,
    colors: Vec<String>,
    setup: usize,
    to_move: String,
    outcome: Option<Ending>,
    winning_row: Vec<String>,
    forbidden: Vec<String>,
    fouls: Vec<String>,
    can_move: bool,
    dead: bool,
    threats: BySide,
    opening: Option<Opening>,
}

#[derive(Default, Serialize)]
struct BySide {
    black: ThreatPoints,
    white: ThreatPoints,
}

/// Where a stone of one side would make each threat.
#[derive(Default, Serialize)]
struct ThreatPoints {
    five: Vec<String>,
    open_four: Vec<String>,
    four: Vec<String>,
    three: Vec<String>,
}

#[derive(Serialize)]
struct Opening {
    name: &'static str,
    characters: &'static str,
}

#[derive(Serialize)]
struct Ending {
    winner: Option<String>,
    reason: String,
}

impl Status {
    pub(super) fn new(game: &Game, setup: usize, names: Names) -> Status {
        let ending = |outcome: &Outcome| Ending {
            winner: outcome.winner().map(|color| color.to_string()),
            reason: match outcome {
                Outcome::Five { .. } => "five".to_owned(),
                Outcome::Foul(foul) => foul.to_string(),
                Outcome::Draw => "full board".to_owned(),
            },
        };
        let (forbidden, board) = (game.forbidden_points(), game.board());
        let fouls = forbidden.iter().filter_map(|&point| board.foul(point));
        let banned = if game.rule().has_fouls(game.to_move()) { forbidden.len() } else { 0 };
        let opening = OpeningName::of(game, setup);
        Status {
            size: game.size(),
            rule: game.rule().to_string(),
            moves: game.moves().map(|point| names.of(point)).collect(),
            colors: game.stones().iter().map(|(_, color)| color.to_string()).collect(),
            setup,
            to_move: game.to_move().to_string(),
            outcome: game.outcome().map(ending),
            winning_row: match game.outcome() {
                Some(Outcome::Five { row, .. }) => names.all(row),
                _ => Vec::new(),
            },
            forbidden: names.all(&forbidden),
            fouls: fouls.map(|foul| foul.to_string()).collect(),
            can_move: game.outcome().is_none() && board.empty_points().count() > banned,
            dead: game.outcome().and_then(Outcome::winner).is_none() && game.is_dead(),
            threats: if game.outcome().is_none() {
                threats(game, names)
            } else {
                BySide::default()
            },
            opening: opening.map(|it| Opening { name: it.name, characters: it.characters }),
        }
    }
}

fn threats(game: &Game, names: Names) -> BySide {
    let position = Position::new(game);
    let [black, white] = Color::ALL.map(|color| {
        let cells = position.cells_making(color, Threats::ANY).into_iter();
        let all = Vec::from_iter(cells.map(|cell| (cell, Made::at(&position, cell, color))));
        let points = |makes: fn(&Made) -> bool| {
            let making = all.iter().filter(|(_, made)| makes(made));
            making.map(|&(cell, _)| names.of(position.point(cell))).collect()
        };
        ThreatPoints {
            five: points(|made| made.five),
            open_four: points(|made| made.open_fours > 0),
            four: points(|made| made.fours > 0),
            three: points(|made| made.threes > 0),
        }
    });
    BySide { black, white }
}
