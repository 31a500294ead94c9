//! The NNUE: a small neural network over line windows, which is updated incrementally.
//!
//! Each candidate cell adds up an embedding row for each of its four windows, and clips the sum.
//! The cells are pooled by region, and those that make a threat also look along their lines. Both
//! feed a trunk with two heads. The value head gives the score, and how far a search may swing from
//! it. The policy head gives each move a logit.

mod accumulator;
mod layer;
pub(crate) mod layout;
pub(crate) mod links;
mod policy_head;
pub(crate) mod regions;
mod row;
mod threat_layer;
mod trunk;
mod value_head;
pub(crate) mod windows;

use std::sync::OnceLock;

use super::features::Variant;
use super::{Evaluator, Model, Policy, StaticEval};
use crate::game::Color;
use crate::pattern::{CellSet, Position};
use crate::simd::Cpu;
use accumulator::{Accumulator, Embedding, View};
use layout::{CHANNELS, WEIGHT_ONE};
use policy_head::PolicyHead;
use row::{ACTIVATION_ONE, Row};
use threat_layer::{ThreatCell, ThreatLayer};
use trunk::{Hidden, Trunk};
use value_head::ValueHead;

/// Room before and after the cells for four steps along any line, so that reading there needs no check.
pub(crate) const MARGIN: usize = 4 * 32;

pub(crate) struct Network {
    factors: Vec<[i16; CHANNELS]>,
    /// Each is summed from the factors when its variant is first played.
    embeddings: [OnceLock<Box<Embedding>>; Variant::COUNT],
    threat_layer: Option<ThreatLayer>,
    trunk: Trunk,
    value_head: ValueHead,
    policy_head: PolicyHead,
}

impl Network {
    /// Takes weights of [`layout::SHAPE`].
    pub(crate) fn new(weights: &[i16]) -> Network {
        Network {
            factors: weights[layout::FACTORS].as_chunks().0.to_vec(),
            embeddings: Default::default(),
            threat_layer: ThreatLayer::new(weights),
            trunk: Trunk::new(weights),
            value_head: ValueHead::new(weights),
            policy_head: PolicyHead::new(weights),
        }
    }

    fn embedding(&self, variant: Variant) -> &Embedding {
        self.embeddings[variant as usize].get_or_init(|| {
            let mut rows = vec![Row::ZERO; size_of::<Embedding>() / size_of::<Row>()];
            let factors = windows::factors(variant);
            Cpu::detect().run(
                #[inline(always)]
                |_| {
                    for (row, factors) in rows.iter_mut().zip(&factors) {
                        *row = self.row(factors);
                    }
                },
            );
            rows.try_into().expect("it has the length of an embedding")
        })
    }

    #[inline(always)]
    fn row(&self, factors: &[u16]) -> Row {
        const STEP: i32 = WEIGHT_ONE / ACTIVATION_ONE as i32;
        let mut sums = [STEP / 2; CHANNELS];
        for &factor in factors {
            for (sum, &weight) in sums.iter_mut().zip(&self.factors[usize::from(factor)]) {
                *sum += i32::from(weight);
            }
        }
        // Four rows must add up within an i16.
        let limit = i32::from(i16::MAX / 4);
        let mut row = Row::ZERO;
        for (entry, sum) in row.0.iter_mut().zip(sums) {
            *entry = (sum >> STEP.ilog2()).clamp(-limit, limit) as i16;
        }
        row
    }
}

impl Model for Network {
    type Evaluator<'a> = NetworkEvaluator<'a>;

    fn evaluator(&self, root: &Position) -> NetworkEvaluator<'_> {
        let accumulator = |color| {
            let embedding = self.embedding(Variant::of(root.rule(), color));
            root.cpu().run(
                #[inline(always)]
                |_| Accumulator::new(embedding, color, root),
            )
        };
        NetworkEvaluator {
            network: self,
            accumulators: Color::ALL.map(accumulator),
            trunk: None,
            threat_cells: Vec::new(),
        }
    }
}

pub(crate) struct NetworkEvaluator<'a> {
    network: &'a Network,
    /// The board as each side sees it. Only that of the side to move is brought up to date.
    accumulators: [Accumulator<'a>; 2],
    /// The last position's key and trunk. The policy is mostly asked for just after the value.
    trunk: Option<(u64, Hidden)>,
    /// That position's.
    threat_cells: Vec<ThreatCell>,
}

impl NetworkEvaluator<'_> {
    /// Runs a head on the position's accumulator and trunk.
    #[inline(always)]
    fn with_trunk<T>(
        &mut self,
        position: &Position,
        head: impl FnOnce(Cpu, View, &[ThreatCell], &Hidden) -> T,
    ) -> T {
        position.cpu().run(
            #[inline(always)]
            |cpu| {
                let view = self.accumulators[position.to_move().index()].catch_up(position);
                let (_, trunk) = match &mut self.trunk {
                    Some(known) if known.0 == position.key() => known,
                    stale => {
                        if let Some(layer) = &self.network.threat_layer {
                            layer.apply(position, view, &mut self.threat_cells);
                        }
                        let inputs = (view.pools(), &self.threat_cells[..]);
                        stale.insert((
                            position.key(),
                            self.network.trunk.apply(cpu, inputs, position),
                        ))
                    }
                };
                head(cpu, view, &self.threat_cells, trunk)
            },
        )
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    fn evaluate(&mut self, position: &Position) -> StaticEval {
        let head = &self.network.value_head;
        self.with_trunk(
            position,
            #[inline(always)]
            |cpu, _, _, trunk| head.evaluate(cpu, trunk),
        )
    }

    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy) {
        let head = &self.network.policy_head;
        self.with_trunk(
            position,
            #[inline(always)]
            |cpu, view, threat_cells, trunk| {
                head.apply(cpu, (position, view, threat_cells, trunk), moves, policy)
            },
        );
    }

    fn draw_rate(&mut self, position: &Position) -> Option<f32> {
        let head = &self.network.value_head;
        self.with_trunk(position, |cpu, _, _, trunk| head.draw_rate(cpu, trunk))
    }
}
