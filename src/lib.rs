//! A Gomoku and Renju engine.
//!
//! ```
//! use wuzi::{Engine, Limits, Options};
//!
//! let mut engine = Engine::new(Options::default())?;
//! engine.play("h8".parse()?)?;
//! let reply = engine.think(&Limits::nodes(10_000))?.best_move();
//! engine.play(reply)?;
//! assert_eq!(engine.game().stones().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod cli;
mod engine;
mod eval;
mod game;
mod opening;
mod pattern;
mod protocol;
mod random;
mod record;
mod search;
mod shard;
mod simd;
mod solve;
mod train;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Engine, EngineError, Evaluation, Options};
pub use game::{
    Color, Foul, Game, GameError, MAX_SIZE, MIN_SIZE, Outcome, ParsePointError, ParseRuleError,
    Point, Rule,
};
pub use search::{Analysis, Clock, Limits, Line, Score, Stop};
