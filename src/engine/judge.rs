//! The loaded evaluation, and the one place where the search is specialised for it.

use super::{EngineError, Evaluation, Options};
use crate::eval::Classic;
use crate::eval::network::Network;
use crate::eval::patterns::Patterns;
use crate::eval::weights::{Kind, Weights};
use crate::search::{Analysis, Search};

pub(super) enum Judge {
    Network(Box<Network>),
    Patterns(Patterns),
    Classic(Classic),
}

impl Judge {
    pub(super) fn load(options: &Options) -> Result<Judge, EngineError> {
        let weights = match (&options.weights, options.evaluation) {
            (Some(path), _) => {
                Weights::read(path).map_err(|error| EngineError(format!("{error:#}")))?
            }
            (None, Some(Evaluation::Strings)) => return Ok(Judge::Classic(Classic::strings())),
            (None, Some(Evaluation::Runs)) => return Ok(Judge::Classic(Classic::runs())),
            (None, Some(Evaluation::Patterns)) => Weights::built_in(Kind::Patterns),
            (None, Some(Evaluation::Network) | None) => Weights::built_in(Kind::Network),
        };
        let (evaluation, judge) = match weights.kind {
            Kind::Network => {
                (Evaluation::Network, Judge::Network(Box::new(Network::new(&weights.values))))
            }
            Kind::Patterns => {
                (Evaluation::Patterns, Judge::Patterns(Patterns::new(&weights.values)))
            }
        };
        match options.evaluation {
            Some(asked) if asked != evaluation => Err(EngineError(format!(
                "the weights are for the {evaluation} evaluation, not for {asked}"
            ))),
            _ => Ok(judge),
        }
    }

    pub(super) fn run(&self, search: &Search, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        match self {
            Judge::Network(model) => search.run(model.as_ref(), report),
            Judge::Patterns(model) => search.run(model, report),
            Judge::Classic(model) => search.run(model, report),
        }
    }
}
