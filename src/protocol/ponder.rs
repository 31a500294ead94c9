//! Thinking on the opponent's time. All that it leaves behind is in the transposition table.

use std::sync::Mutex;

use crate::engine::Engine;
use crate::platform;
use crate::search::Limits;

/// Searches the engine's game on another thread for as long as `wait` takes.
pub(super) fn during<T>(engine: &mut Engine, wait: impl FnOnce() -> T) -> T {
    let (engine, limits) = (Mutex::new(engine), Limits::default().for_analysis());
    let mut awaited = None;
    platform::with_helpers(
        0..1,
        // A finished game has nothing to ponder.
        |_| drop(engine.lock().expect("only this thread locks it").think(&limits)),
        || {
            awaited = Some(wait());
            limits.stop.raise();
        },
    );
    awaited.expect("the main job always runs")
}
