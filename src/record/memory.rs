//! Asking for memory before it is needed, since a failed allocation aborts the process.

use std::hint::black_box;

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
