//! A board drawn in text.

use crate::game::{Color, Game, Origin, Outcome, Point};

/// How a board is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Whether to use a terminal's colours.
    pub(crate) color: bool,
    /// Whether the board is turned upside down, with its rows' numbers.
    pub(crate) flipped: bool,
    pub(crate) origin: Origin,
}

const DIM: &str = "2";
const RED: &str = "1;31";
const GREEN: &str = "1;32";
const YELLOW: &str = "1;33";
const CYAN: &str = "1;36";

/// The labelled board, ending in a newline. Black is `X` and White `O`; the last move stands in
/// `( )`, a winning row in `[ ]`, and `!` is forbidden to Black.
pub(crate) fn text(game: &Game, style: Style) -> String {
    let size = game.size() as u8;
    let forbidden = forbidden_points(game);
    let letters: String = (0..size).map(|x| format!("  {}", char::from(b'a' + x))).collect();
    let letters = format!("  {}\n", style.paint(DIM, &letters));
    let row = |y: u8| {
        let cells: String =
            (0..size).map(|x| cell(game, Point::new(x, y), &forbidden, style)).collect();
        let label = |text: String| style.paint(DIM, &text);
        let number = style.origin.convert(Point::new(0, y), game.size()).y() + 1;
        format!("{} {cells} {}\n", label(format!("{number:2}")), label(number.to_string()))
    };
    let rows: String =
        (0..size).map(|y| row(if style.flipped { size - 1 - y } else { y })).collect();
    format!("{letters}{rows}{letters}")
}

/// The forbidden points worth marking: none once the game is over.
pub(super) fn forbidden_points(game: &Game) -> Vec<Point> {
    if game.outcome().is_some() { Vec::new() } else { game.forbidden_points() }
}

pub(super) fn winning_row(game: &Game) -> &[Point] {
    match game.outcome() {
        Some(Outcome::Five { row, .. }) => row,
        _ => &[],
    }
}

fn cell(game: &Game, point: Point, forbidden: &[Point], style: Style) -> String {
    let (mark, ink) = match game.stone_at(point) {
        Some(Color::Black) => ('X', CYAN),
        Some(Color::White) => ('O', YELLOW),
        None if forbidden.contains(&point) => ('!', RED),
        None => ('.', DIM),
    };
    let ink = if winning_row(game).contains(&point) { GREEN } else { ink };
    let framed = if game.moves().next_back() == Some(point) {
        format!("({mark})")
    } else if winning_row(game).contains(&point) {
        format!("[{mark}]")
    } else {
        format!(" {mark} ")
    };
    style.paint(ink, &framed)
}

impl Style {
    fn paint(self, ink: &str, text: &str) -> String {
        if self.color { format!("\x1b[{ink}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::samples::{played, points};

    #[test]
    fn marks_the_last_move_and_the_winning_row() {
        let game = Game::from_moves(5, Rule::Freestyle, &points("a1a2b1b2c1c2e1e2d1")).unwrap();
        let drawn = text(&game, Style::default());
        let lines: Vec<&str> = drawn.lines().collect();
        assert_eq!(
            lines[..3],
            ["    a  b  c  d  e", " 1 [X][X][X](X)[X] 1", " 2  O  O  O  .  O  2"]
        );
        let flipped = text(&game, Style { flipped: true, ..Style::default() });
        assert_eq!(flipped.lines().nth(5), Some(lines[1]));
        let from_below = text(&game, Style { origin: Origin::Bottom, ..Style::default() });
        assert_eq!(from_below.lines().nth(1), Some(" 5 [X][X][X](X)[X] 5"));
    }

    #[test]
    fn marks_forbidden_points_under_renju_only() {
        let marks = |rule| text(&played(rule, "f8a1g8a3h6a5h7a7"), Style::default()).contains('!');
        assert!(marks(Rule::Renju) && !marks(Rule::Freestyle));
    }
}
