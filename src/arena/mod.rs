//! Matches between engines, and their statistics.

mod command;
mod journal;
pub(crate) mod openings;
mod played;
mod player;
mod process;
mod process_group;
mod referee;
mod runner;
mod stats;
mod summary;
mod terms;

pub(crate) use command::EngineCommand;
pub(crate) use journal::{Journal, Results};
pub(crate) use played::PlayedGame;
pub(crate) use runner::Match;
pub(crate) use stats::{Sprt, Verdict};
pub(crate) use summary::Summary;
pub(crate) use terms::{Allowance, Side, Terms};
