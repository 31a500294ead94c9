//! Both protocols, spoken to the real binary through pipes.

#![cfg(feature = "cli")]

mod baseline;
mod fuzz;
mod gomocup;
mod host;
mod hosts;
#[cfg(target_os = "linux")]
mod pondering;
#[path = "../properties/mod.rs"]
mod properties;
mod rules;
mod searching;
mod transcripts;
mod yixin;
