//! Both protocols, spoken to the real binary through pipes.

mod baseline;
mod fuzz;
mod gomocup;
pub mod host;
mod hosts;
mod notes;
#[cfg(target_os = "linux")]
mod pondering;
mod rules;
mod searching;
mod transcripts;
mod yixin;
