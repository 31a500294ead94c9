//! A record as SGF.

use crate::game::{Color, Point};
use crate::record::{GameResult, Record};

/// One game, in UTF-8, ending in a newline. Several may be appended to one file.
pub(crate) fn write(record: &Record) -> String {
    let game = &record.game;
    let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]", game.size(), game.rule());
    text += &property("PB", record.black.as_deref());
    text += &property("PW", record.white.as_deref());
    match record.result {
        Some(GameResult::Win(winner)) => text += &format!("RE[{}+]", letter(winner)),
        Some(GameResult::Draw) => text += "RE[0]",
        None => {}
    }
    let (setup, moves) = game.stones().split_at(record.setup);
    for color in Color::ALL {
        let own = setup.iter().filter(|&&(_, own)| own == color);
        let points: String = own.map(|&(point, _)| value(point)).collect();
        if !points.is_empty() {
            text += &format!("A{}{points}", letter(color));
        }
    }
    let mut turn = moves.first().map_or(game.to_move(), |&(_, color)| color);
    if !setup.is_empty() || turn == Color::White {
        text += &format!("PL[{}]", letter(turn));
    }
    text += &property("C", record.summary.as_deref());
    for (index, &(point, color)) in moves.iter().enumerate() {
        let comment = record.comment(record.setup + index);
        if index % 12 == 0 || comment.is_some() {
            text.push('\n');
        }
        text += &format!(";{}{}{}", letter(color), value(point), property("C", comment));
        turn = !color;
    }
    if turn != game.to_move() {
        text += &format!(";{}[]", letter(turn));
    }
    text + ")\n"
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}

fn value(point: Point) -> String {
    format!("[{}{}]", char::from(b'a' + point.x()), char::from(b'a' + point.y()))
}

fn property(name: &str, text: Option<&str>) -> String {
    let escaped = |text: &str| {
        text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('\0', "")
    };
    text.map(|text| format!("{name}[{}]", escaped(text))).unwrap_or_default()
}
