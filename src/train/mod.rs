//! Self-play, and fitting the evaluations to it.

mod adam;
mod checkpoint;
pub(crate) mod data;
mod fit;
mod head;
mod hold_out;
mod labels;
mod linear;
mod loss;
mod network;
mod patterns;
mod rows;
mod selfplay;

pub(crate) use fit::{Fit, Learner, Progress};
pub(crate) use hold_out::hold_out;
pub(crate) use network::NetworkLearner;
pub(crate) use patterns::PatternLearner;
pub(crate) use selfplay::SelfPlay;

#[cfg(test)]
mod tests;
