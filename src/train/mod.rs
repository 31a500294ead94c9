//! Self-play, and fitting the evaluations to it.

mod basis;
mod checkpoint;
mod cluster;
mod fit;
pub(crate) mod games;
mod generation;
mod hold_out;
mod labels;
mod linear;
mod loss;
mod network;
mod parallel;
mod patterns;
mod proving;
mod recipe;
mod run;
mod selfplay;
mod soap;
mod starts;
pub(crate) mod stats;

pub(crate) use cluster::Cluster;
pub(crate) use fit::{Fit, Learner};
use hold_out::HoldOut;
pub(crate) use labels::Targets;
pub(crate) use network::NetworkLearner;
pub(crate) use patterns::PatternLearner;
pub(crate) use recipe::Recipe;
pub(crate) use run::Run;
pub(crate) use selfplay::SelfPlay;

/// What long work says as it goes.
pub(crate) enum Progress {
    /// This share of the present step is done.
    Share(f64),
    Note(String),
    Warning(String),
    Result(String),
}

#[cfg(test)]
mod tests;
