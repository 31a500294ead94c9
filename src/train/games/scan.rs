//! Reading a file from start to end, in constant memory, and past any damage.

use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};

use super::{FORMAT, PlayedGame};
use crate::container::unseal;

const LENGTH_SIZE: usize = 2;
const CHECKSUM_SIZE: usize = 4;
const MAX_FRAME: usize = LENGTH_SIZE + u16::MAX as usize + CHECKSUM_SIZE;

/// The stretches of a file that hold no whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Damage {
    pub(crate) places: u64,
    pub(crate) bytes: u64,
    first: u64,
    end: u64,
}

impl Damage {
    fn add(&mut self, offset: u64) {
        if self.bytes == 0 {
            self.first = offset;
        }
        self.places += u64::from(self.bytes == 0 || offset != self.end);
        (self.bytes, self.end) = (self.bytes + 1, offset + 1);
    }
}

impl Damage {
    /// What to tell of the file at `path`, if it has any.
    pub(crate) fn warning(&self, path: &Path) -> Option<String> {
        (self.bytes > 0).then(|| format!("{}: {self}; every whole game was read", path.display()))
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Damage { places, bytes, first, .. } = self;
        write!(f, "skipped {bytes} damaged bytes ")?;
        match places {
            1 => write!(f, "at byte {first}"),
            _ => write!(f, "in {places} places, the first at byte {first}"),
        }
    }
}

/// Calls `found` with each whole game, and with where its bytes lie. After damage, every later
/// byte is tried as the start of a frame.
pub(crate) fn scan(
    mut source: impl Read,
    mut found: impl FnMut(PlayedGame, Range<u64>),
) -> Result<Damage> {
    let (mut buffer, mut used, mut is_drained) = (Vec::new(), 0, false);
    let (mut offset, mut damage) = (0, Damage::default());
    loop {
        if buffer.len() - used < MAX_FRAME && !is_drained {
            buffer.drain(..std::mem::take(&mut used));
            let wanted = 16 * MAX_FRAME;
            is_drained = source.by_ref().take(wanted as u64).read_to_end(&mut buffer)? < wanted;
        }
        let rest = &buffer[used..];
        if rest.is_empty() {
            return Ok(damage);
        }
        let is_cut = is_cut_header(rest);
        // A header that a game follows is only damaged, however foreign it looks.
        if offset == 0 && !is_cut && rest.get(FORMAT.header_size()..).and_then(frame).is_none() {
            FORMAT.version_of(rest)?;
        }
        let length = if rest.starts_with(FORMAT.magic) && !is_cut {
            FORMAT.header_size()
        } else if let Some(body) = frame(rest) {
            let game = PlayedGame::decode(body).filter(PlayedGame::is_playable);
            let game = game.with_context(|| {
                format!("the game at byte {offset} is illegal, or from a later version of wuzi")
            })?;
            let start = offset + LENGTH_SIZE as u64;
            found(game, start..start + body.len() as u64);
            LENGTH_SIZE + body.len() + CHECKSUM_SIZE
        } else {
            damage.add(offset);
            1
        };
        (used, offset) = (used + length, offset + length as u64);
    }
}

/// Whether `bytes` start with part of a header, and then end or start another.
fn is_cut_header(bytes: &[u8]) -> bool {
    let agreed = bytes.iter().zip(FORMAT.magic).take_while(|(a, b)| a == b).count();
    let longest = if agreed == FORMAT.magic.len() { FORMAT.header_size() - 1 } else { agreed };
    (1..=longest).any(|cut| {
        bytes.get(cut..).is_some_and(|next| next.is_empty() || next.starts_with(FORMAT.magic))
    })
}

/// The game in the frame that `bytes` start with, if that is whole.
fn frame(bytes: &[u8]) -> Option<&[u8]> {
    let (&length, rest) = bytes.split_first_chunk()?;
    let sealed = rest.get(..usize::from(u16::from_le_bytes(length)) + CHECKSUM_SIZE)?;
    PlayedGame::may_start(sealed).then(|| unseal::<CHECKSUM_SIZE>(sealed))?
}

/// The frame that holds `game`.
pub(super) fn framed(game: &PlayedGame) -> Vec<u8> {
    let body = game.encode();
    let length = u16::try_from(body.len()).expect("a full board of turns fits in a frame");
    [&length.to_le_bytes()[..], &crate::container::seal::<CHECKSUM_SIZE>(body)].concat()
}
