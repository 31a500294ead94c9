//! Self-play, and fitting the evaluations to it.

mod basis;
mod checkpoint;
mod fit;
pub(crate) mod games;
mod hold_out;
mod labels;
mod linear;
mod loss;
mod network;
mod parallel;
mod patterns;
mod proving;
mod selfplay;
mod soap;
mod starts;
pub(crate) mod stats;

pub(crate) use fit::{Fit, Learner, Progress};
pub(crate) use hold_out::HoldOut;
pub(crate) use labels::Targets;
pub(crate) use network::NetworkLearner;
pub(crate) use patterns::PatternLearner;
pub(crate) use selfplay::SelfPlay;

#[cfg(test)]
mod tests;
