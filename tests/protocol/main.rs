//! Both protocols, spoken to the real binary through pipes.

mod baseline;
mod fuzz;
mod gomocup;
mod host;
mod hosts;
mod rules;
mod searching;
mod transcripts;
