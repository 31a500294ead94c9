//! The loaded evaluation, and the one place where the search is specialised for it.

use anyhow::{Context, anyhow};

use super::{EngineError, Evaluation, Options};
use crate::eval::network::Network;
use crate::eval::patterns::Patterns;
use crate::eval::weights::{Kind, Weights};
use crate::eval::{Classic, Evaluator, Model};
use crate::pattern::Position;
use crate::search::{Analysis, Search};

pub(crate) enum AnyModel {
    Network(Box<Network>),
    Patterns(Patterns),
    Classic(Classic),
}

impl AnyModel {
    pub(super) fn load(options: &Options) -> Result<AnyModel, EngineError> {
        let weights = match (given_weights(options)?, options.evaluation) {
            (Some(weights), _) => weights,
            (None, Some(Evaluation::Strings)) => return Ok(AnyModel::Classic(Classic::strings())),
            (None, Some(Evaluation::Runs)) => return Ok(AnyModel::Classic(Classic::runs())),
            (None, Some(Evaluation::Patterns)) => Weights::built_in(Kind::Patterns),
            (None, Some(Evaluation::Network) | None) => Weights::built_in(Kind::Network),
        };
        let (evaluation, model) = match weights.kind {
            Kind::Network => {
                (Evaluation::Network, AnyModel::Network(Box::new(Network::new(&weights.padded()))))
            }
            Kind::Patterns => {
                (Evaluation::Patterns, AnyModel::Patterns(Patterns::new(&weights.padded())))
            }
        };
        match options.evaluation {
            Some(asked) if asked != evaluation => Err(EngineError(format!(
                "the weights are for the {evaluation} evaluation, not for {asked}"
            ))),
            _ => Ok(model),
        }
    }

    /// For a caller that evaluates too seldom to be worth specialising.
    pub(crate) fn evaluator(&self, root: &Position) -> Box<dyn Evaluator + '_> {
        match self {
            AnyModel::Network(model) => Box::new(model.evaluator(root)),
            AnyModel::Patterns(model) => Box::new(model.evaluator(root)),
            AnyModel::Classic(model) => Box::new(model.evaluator(root)),
        }
    }

    pub(super) fn run(&self, search: &Search, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        match self {
            AnyModel::Network(model) => search.run(model.as_ref(), report),
            AnyModel::Patterns(model) => search.run(model, report),
            AnyModel::Classic(model) => search.run(model, report),
        }
    }
}

fn given_weights(options: &Options) -> Result<Option<Weights>, EngineError> {
    let weights = match (&options.weights, &options.weights_data) {
        (None, None) => return Ok(None),
        (Some(path), None) => Weights::read(path),
        (None, Some(bytes)) => Weights::decode(bytes).context("cannot load weights_data"),
        (Some(_), Some(_)) => Err(anyhow!("weights and weights_data are both set")),
    };
    weights.map(Some).map_err(|error| EngineError(format!("{error:#}")))
}
