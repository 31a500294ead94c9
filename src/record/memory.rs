//! Asking for memory before it is needed, since a failed allocation aborts the process.

use std::hint::black_box;
use std::io;

use anyhow::{Result, ensure};

pub(super) const SHORTAGE: &str = "there is not enough memory";

/// Fails unless `bytes` can be allocated now.
pub(super) fn ensure_room(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    ensure!(trial.try_reserve_exact(bytes).is_ok(), SHORTAGE);
    // The optimiser may drop an allocation that nothing looks at.
    black_box(&mut trial);
    Ok(())
}

/// Fails unless a game with this much text can be copied, escaped and written again.
pub(super) fn ensure_room_for_text(bytes: usize) -> Result<()> {
    const COPIES: usize = 12;
    const TRIFLE: usize = 1 << 16;
    if bytes < TRIFLE { Ok(()) } else { ensure_room(bytes.saturating_mul(COPIES)) }
}

pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    ensure!(list.try_reserve(1).is_ok(), SHORTAGE);
    list.push(item);
    Ok(())
}

/// A list of `length` copies of `item`.
pub(super) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    ensure!(list.try_reserve_exact(length).is_ok(), SHORTAGE);
    list.resize(length, item);
    Ok(list)
}

/// Collects bytes, and fails when there is no room for more.
#[derive(Default)]
pub(super) struct Buffer(pub(super) Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len()).map_err(|_| io::Error::other(SHORTAGE))?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
