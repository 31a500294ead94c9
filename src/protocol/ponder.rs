//! Thinking on the opponent's time. All that it leaves behind is in the transposition table.

use std::sync::Mutex;

use crate::engine::{Engine, Options};
use crate::platform;
use crate::search::{Limits, Score, Stop};

/// Searches the engine's game, with the opponent to move, until `stop` or until it is decided.
pub(super) fn until(engine: &mut Engine, stop: &Stop) {
    // The weaker levels choose without the table.
    if engine.options().level < Options::MAX_LEVEL {
        return;
    }
    let game = engine.game().clone();
    // Not an analysis, which goes on after a stop to complete its lines.
    let limits = Limits { stop: stop.clone(), ..Limits::default() };
    while !stop.is_raised()
        && let Ok(analysis) = engine.think(&limits)
        && matches!(analysis.score(), Score::Estimate(_))
    {
        // A forced move ends a search at once, so the time goes to the position after it.
        if engine.play(analysis.best_move()).is_err() {
            break;
        }
    }
    engine.set_game(game);
}

/// Ponders on another thread for as long as `wait` takes.
pub(super) fn during<T>(engine: &mut Engine, wait: impl FnOnce() -> T) -> T {
    let (engine, stop) = (Mutex::new(engine), Stop::default());
    let mut awaited = None;
    platform::with_helpers(
        0..1,
        |_| until(&mut engine.lock().expect("only this thread locks it"), &stop),
        || {
            awaited = Some(wait());
            stop.raise();
        },
    );
    awaited.expect("the main job always runs")
}
