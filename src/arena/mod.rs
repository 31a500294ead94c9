//! Matches and tournaments between engines, and their statistics.

mod command;
mod crosstable;
mod journal;
pub(crate) mod openings;
mod played;
mod player;
mod process;
mod process_group;
mod ratings;
mod referee;
mod runner;
mod schedule;
mod spsa;
mod stats;
mod summary;
mod terms;
mod trial;

pub(crate) use command::EngineCommand;
pub(crate) use crosstable::Crosstable;
pub(crate) use journal::{Journal, Results};
pub(crate) use played::PlayedGame;
pub(crate) use runner::Contest;
pub(crate) use schedule::System;
pub(crate) use spsa::{Spsa, Tunable};
pub(crate) use stats::{Sprt, Verdict};
pub(crate) use summary::{Summary, Tally};
pub(crate) use terms::{Allowance, Side, Terms};
pub(crate) use trial::{Finding, Trial};
