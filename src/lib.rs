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
//!
//! The default feature `cli` adds the binaries and all that needs an operating system. Without it
//! the crate has few dependencies, and compiles for `wasm32-unknown-unknown`.

// These two also write the files that they read, which only the trainers ask for.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod container;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod eval;

mod engine;
mod game;
mod pattern;
mod platform;
mod proof;
mod protocol;
mod random;
pub mod record;
mod results;
mod search;
mod simd;
pub mod solve;
mod study;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod book;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod shard;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod train;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Engine, EngineError, Evaluation, Options};
pub use game::{
    Color, Foul, Game, GameError, MAX_SIZE, MIN_SIZE, Origin, Outcome, ParseOriginError,
    ParsePointError, ParseRuleError, Point, Rule,
};
#[doc(hidden)]
pub use protocol::json::JsonSession;
pub use search::{Analysis, Clock, Limits, Line, Mode, Score, Stop};
