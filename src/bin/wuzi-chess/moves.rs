//! Moves from cozy-chess, in the form that UCI and the agent need.

use anyhow::{Context, Result, ensure};
use cozy_chess::util::display_uci_move;
use cozy_chess::{
    BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_bishop_rays, get_king_moves,
    get_knight_moves, get_pawn_quiets, get_rook_rays,
};

use crate::notation::color_name;

/// A legal move and what it does.
pub(crate) struct LegalMove {
    /// As cozy-chess has it: a castling king takes its own rook.
    pub(crate) raw: Move,
    pub(crate) uci: String,
    pub(crate) piece: Piece,
    pub(crate) destination: Square,
    /// The captured piece and its square, which en passant makes differ from the destination.
    pub(crate) victim: Option<(Piece, Square)>,
}

impl LegalMove {
    fn new(board: &Board, piece: Piece, raw: Move) -> Self {
        let mut destination = raw.to;
        let victim = match board.color_on(raw.to) {
            Some(color) if color == board.side_to_move() => {
                let file = if raw.to.file() > raw.from.file() { File::G } else { File::C };
                destination = Square::new(file, raw.to.rank());
                None
            }
            None if piece == Piece::Pawn && raw.from.file() != raw.to.file() => {
                Some((Piece::Pawn, Square::new(raw.to.file(), raw.from.rank())))
            }
            _ => board.piece_on(raw.to).map(|victim| (victim, raw.to)),
        };
        Self { raw, uci: display_uci_move(board, raw).to_string(), piece, destination, victim }
    }
}

/// The legal moves in alphabetical order, so that a seed does not depend on the generator's order.
pub(crate) fn legal(board: &Board) -> Vec<LegalMove> {
    legal_from(board, BitBoard::FULL)
}

/// The legal moves of the pieces on some squares.
pub(crate) fn legal_from(board: &Board, origins: BitBoard) -> Vec<LegalMove> {
    let mut moves = Vec::new();
    board.generate_moves_for(origins, |group| {
        moves.extend(group.into_iter().map(|raw| LegalMove::new(board, group.piece, raw)));
        false
    });
    moves.sort_by(|a, b| a.uci.cmp(&b.uci));
    moves
}

/// The legal move written as `text`. Castling may also be written as king takes rook.
pub(crate) fn find(board: &Board, text: &str) -> Result<LegalMove> {
    let wanted = text.to_ascii_lowercase();
    let origin = wanted.parse().map_or(BitBoard::EMPTY, |raw: Move| raw.from.bitboard());
    let is_wanted = |m: &LegalMove| m.uci == wanted || m.raw.to_string() == wanted;
    let found = legal_from(board, origin).into_iter().find(is_wanted);
    found.with_context(|| {
        format!("{text:?} is not a legal move for {}", color_name(board.side_to_move()))
    })
}

/// Where a piece can go on an otherwise empty board.
pub(crate) fn alone(piece: Piece, color: Color, square: Square) -> Result<BitBoard> {
    Ok(match piece {
        Piece::Pawn => {
            let (side, home) = (color_name(color), Rank::First.relative_to(color));
            ensure!(square.rank() != home, "a {side} pawn cannot stand on rank {home}");
            get_pawn_quiets(square, color, BitBoard::EMPTY)
        }
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_rays(square),
        Piece::Rook => get_rook_rays(square),
        Piece::Queen => get_bishop_rays(square) | get_rook_rays(square),
        Piece::King => get_king_moves(square),
    })
}
