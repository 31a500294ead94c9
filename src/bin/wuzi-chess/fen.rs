//! Reads FEN as hosts write it. The parser in cozy-chess refuses much that they send, accepts
//! touching kings and missing ranks, and does not say what is wrong with a board.

use anyhow::{Context, Result, bail, ensure};
use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square, get_king_moves};

use crate::notation::{color_name, parse_color, parse_square};

/// Reads a position. Any field after the pieces may be left off the end.
pub(crate) fn parse(fen: &str) -> Result<Board> {
    parse_fields(fen).context("bad FEN")
}

fn parse_fields(fen: &str) -> Result<Board> {
    let mut fields = fen.split_whitespace();
    let mut setup = BoardBuilder::empty();
    place_pieces(&mut setup, fields.next().context("it is empty")?)?;
    check_army(&setup, Color::White)?;
    check_army(&setup, Color::Black)?;
    setup.side_to_move = parse_color(fields.next().unwrap_or("w")).context("side to move")?;
    grant_castling(&mut setup, fields.next().unwrap_or("-"))?;
    let en_passant = parse_en_passant(fields.next().unwrap_or("-"), setup.side_to_move)?;
    // No legal move depends on the counters, so they may be of any size.
    for (name, counter) in ["halfmove clock", "move number"].into_iter().zip(fields.by_ref()) {
        let is_number = counter.bytes().all(|byte| byte.is_ascii_digit());
        ensure!(is_number || counter == "-", "the {name} {counter:?} is not a whole number");
    }
    if let Some(extra) = fields.next() {
        bail!("unexpected {extra:?} after the sixth field");
    }

    // The armies and castling rights are sound by now, which leaves one cause of failure.
    let Ok(board) = setup.build() else {
        bail!("{} is in check but is not to move", color_name(!setup.side_to_move));
    };
    let beside_white_king = get_king_moves(board.king(Color::White));
    ensure!(!beside_white_king.has(board.king(Color::Black)), "the kings touch");
    // An en passant square that no double step can have left is stale, and is dropped.
    setup.en_passant = en_passant;
    Ok(setup.build().unwrap_or(board))
}

fn place_pieces(setup: &mut BoardBuilder, field: &str) -> Result<()> {
    let ranks = field.split('/').count();
    ensure!(ranks == Rank::NUM, "expected 8 ranks separated by '/', found {ranks}");
    for (rank, row) in Rank::ALL.into_iter().zip(field.rsplit('/')) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
                bail!("unknown piece {letter:?} on rank {rank}");
            };
            let is_back_rank = matches!(rank, Rank::First | Rank::Eighth);
            ensure!(piece != Piece::Pawn || !is_back_rank, "a pawn cannot stand on rank {rank}");
            if let Some(file) = File::try_index(width) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, owner(letter)));
            }
            width += 1;
        }
        ensure!(width == File::NUM, "rank {rank} has {width} squares, not 8");
    }
    Ok(())
}

fn check_army(setup: &BoardBuilder, color: Color) -> Result<()> {
    let army = || setup.board.iter().flatten().filter(|(_, owner)| *owner == color);
    let count = |kind| army().filter(|(piece, _)| *piece == kind).count();
    let (kings, pawns, pieces) = (count(Piece::King), count(Piece::Pawn), army().count());
    let side = color_name(color);
    ensure!(kings == 1, "{side} has {kings} kings, not 1");
    ensure!(pawns <= 8, "{side} has {pawns} pawns, more than 8");
    ensure!(pieces <= 16, "{side} has {pieces} pieces, more than 16");
    Ok(())
}

/// Position editors often leave `KQkq` behind, so a right needs its king and rook at home.
fn grant_castling(setup: &mut BoardBuilder, field: &str) -> Result<()> {
    for letter in field.chars().filter(|&letter| letter != '-') {
        let rook_file = match letter.to_ascii_lowercase() {
            'k' | 'h' => File::H,
            'q' | 'a' => File::A,
            'b'..='g' => bail!("castling right {letter:?} is for Chess960, which is not supported"),
            _ => bail!("unknown castling right {letter:?}: expected K, Q, k, q or -"),
        };
        let color = owner(letter);
        let at_home = |piece, file| {
            setup.square(Square::new(file, Rank::First.relative_to(color))) == Some((piece, color))
        };
        if at_home(Piece::King, File::E) && at_home(Piece::Rook, rook_file) {
            let rights = setup.castle_rights_mut(color);
            let right = if rook_file == File::H { &mut rights.short } else { &mut rights.long };
            *right = Some(rook_file);
        }
    }
    Ok(())
}

fn parse_en_passant(field: &str, mover: Color) -> Result<Option<Square>> {
    if field == "-" {
        return Ok(None);
    }
    let square = parse_square(field).context("en passant")?;
    let ranks = [Rank::Third, Rank::Sixth];
    ensure!(ranks.contains(&square.rank()), "en passant square {square} is not on rank 3 or 6");
    Ok(Some(square).filter(|square| square.rank() == Rank::Sixth.relative_to(mover)))
}

fn owner(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}
