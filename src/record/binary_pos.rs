//! The binary `.pos` of RenLib and Yixin-Board: a count, and then a byte for each move.

use anyhow::Result;

use super::draft::Draft;
use crate::game::Point;

const SIZE: u8 = 15;
const PASS: u8 = 0xf0;

/// There is no signature, so every byte must be accounted for.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let [count @ 1..=255, moves @ ..] = bytes else { return false };
    let is_move = |(index, byte): (usize, &u8)| {
        *byte == PASS || *byte < SIZE * SIZE && !moves[..index].contains(byte)
    };
    moves.len() == usize::from(*count) && moves.iter().enumerate().all(is_move)
}

pub(super) fn read(bytes: &[u8]) -> Result<Draft> {
    let mut draft = Draft::default();
    draft.size = Some(SIZE.into());
    for &byte in &bytes[1..] {
        draft.play(1, (byte != PASS).then(|| Point::new(byte % SIZE, byte / SIZE)))?;
    }
    Ok(draft)
}
