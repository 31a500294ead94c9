//! Pieces, colours and squares as people write them.

use anyhow::{Context, Result};
use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

pub(crate) fn piece_name(piece: Piece) -> &'static str {
    match piece {
        Piece::Pawn => "pawn",
        Piece::Knight => "knight",
        Piece::Bishop => "bishop",
        Piece::Rook => "rook",
        Piece::Queen => "queen",
        Piece::King => "king",
    }
}

pub(crate) fn color_name(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}

/// Reads a piece's name or letter, in any case.
pub(crate) fn parse_piece(text: &str) -> Result<Piece> {
    let word = text.trim().to_ascii_lowercase();
    let named = Piece::ALL.into_iter().find(|&piece| piece_name(piece) == word);
    named.or(word.parse().ok()).with_context(|| {
        format!("unknown piece {text:?}: expected pawn, knight, bishop, rook, queen or king")
    })
}

/// Reads a colour's name or initial, in any case.
pub(crate) fn parse_color(text: &str) -> Result<Color> {
    let word = text.trim().to_ascii_lowercase();
    let named = Color::ALL.into_iter().find(|&color| color_name(color) == word);
    named
        .or(word.parse().ok())
        .with_context(|| format!("unknown color {text:?}: expected w, b, white or black"))
}

pub(crate) fn parse_square(text: &str) -> Result<Square> {
    let square = text.trim().to_ascii_lowercase().parse().ok();
    square.with_context(|| format!("bad square {text:?}: expected a1 to h8"))
}

/// Draws the board from White's side, with `*` before whatever is on a marked square.
pub(crate) fn diagram(
    piece_on: impl Fn(Square) -> Option<(Piece, Color)>,
    marked: BitBoard,
) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.into());
        for file in File::ALL {
            let square = Square::new(file, rank);
            let mark = marked.has(square);
            let cell = match piece_on(square) {
                None => [' ', if mark { '*' } else { '.' }],
                Some((piece, color)) => [if mark { '*' } else { ' ' }, letter(piece, color)],
            };
            text.push(' ');
            text.extend(cell);
        }
        text.push('\n');
    }
    text + "   a  b  c  d  e  f  g  h"
}

fn letter(piece: Piece, color: Color) -> char {
    match color {
        Color::White => char::from(piece).to_ascii_uppercase(),
        Color::Black => piece.into(),
    }
}
