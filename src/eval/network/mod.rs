//! The NNUE: a small neural network over line windows, which is updated incrementally.
//!
//! Each candidate cell adds up an embedding row for each of its four windows, and clips the sum.
//! The cells are pooled by region, and those where either side has a threat also look along their
//! lines. Both feed a trunk with two heads. The value head gives the score, and how far a search may
//! swing from it. The policy head gives each move a logit, after two rounds of messages.

mod accumulator;
pub(crate) mod experts;
mod favourites;
mod layer;
pub(crate) mod layout;
pub(crate) mod links;
mod messages;
mod policy_cache;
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
use accumulator::{Accumulator, Embedding};
use experts::Expert;
use layout::{CHANNELS, THREAT_LAYERS, WEIGHT_ONE};
use policy_cache::PolicyCache;
use policy_head::{PolicyHead, Scratch};
use row::{ACTIVATION_ONE, Row};
use threat_layer::{ThreatCells, ThreatLayer};
use trunk::{Hidden, Trunk};
use value_head::ValueHead;

/// Room before and after the cells for four steps along any line, so that reading there needs no check.
pub(crate) const MARGIN: usize = 4 * 32;

pub(crate) struct Network {
    weights: Vec<i16>,
    /// Each is built when its variant is first played.
    variants: [OnceLock<Layers>; Variant::COUNT],
}

/// One variant's network, laid out for speed.
struct Layers {
    embedding: Box<Embedding>,
    threat_layers: [Option<Box<ThreatLayer>>; 2],
    heads: [Box<Heads>; 2],
}

/// One expert's.
struct Heads {
    trunk: Trunk,
    value: ValueHead,
    policy: PolicyHead,
}

impl Network {
    /// Takes weights of [`layout::SHAPE`].
    pub(crate) fn new(weights: &[i16]) -> Network {
        Network { weights: weights.to_vec(), variants: Default::default() }
    }

    fn layers(&self, variant: Variant) -> &Layers {
        let weights = &self.weights[..];
        let heads = |expert: Expert| {
            Box::new(Heads {
                trunk: Trunk::new(weights, expert),
                value: ValueHead::new(weights, expert),
                policy: PolicyHead::new(weights, expert),
            })
        };
        self.variants[variant as usize].get_or_init(|| Layers {
            embedding: self.embedding(variant),
            threat_layers: THREAT_LAYERS
                .each_ref()
                .map(|parts| ThreatLayer::new(weights, parts, variant)),
            heads: Expert::pair(variant).map(heads),
        })
    }

    fn embedding(&self, variant: Variant) -> Box<Embedding> {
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
    }

    #[inline(always)]
    fn row(&self, factors: &[u16]) -> Row {
        const STEP: i32 = WEIGHT_ONE / ACTIVATION_ONE as i32;
        let rows = self.weights[layout::FACTORS].as_chunks::<CHANNELS>().0;
        let mut sums = [STEP / 2; CHANNELS];
        for &factor in factors {
            for (sum, &weight) in sums.iter_mut().zip(&rows[usize::from(factor)]) {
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
        let side = |color| {
            let layers = self.layers(Variant::of(root.rule(), color));
            root.cpu().run(
                #[inline(always)]
                |_| (layers, Accumulator::new(&layers.embedding, color, root)),
            )
        };
        NetworkEvaluator {
            sides: Color::ALL.map(side),
            policies: PolicyCache::default(),
            scratch: Scratch::new(),
            key: None,
            trunk: [0; _],
            threat_cells: ThreatCells::default(),
        }
    }
}

pub(crate) struct NetworkEvaluator<'a> {
    /// The board as each side sees it. Only that of the side to move is brought up to date.
    sides: [(&'a Layers, Accumulator<'a>); 2],
    /// The last position's key, trunk and threat cells. The policy is mostly asked for just after
    /// the value.
    key: Option<u64>,
    trunk: Hidden,
    threat_cells: ThreatCells,
    policies: PolicyCache,
    scratch: Box<Scratch>,
}

impl<'a> NetworkEvaluator<'a> {
    /// Brings the trunk and the threat cells up to date, and returns the heads that read them.
    fn prepare(&mut self, position: &Position) -> &'a Heads {
        let (layers, accumulator) = &mut self.sides[position.to_move().index()];
        let heads = &*layers.heads[Expert::of_position(position)];
        if self.key.replace(position.key()) != Some(position.key()) {
            position.cpu().run(
                #[inline(always)]
                |cpu| {
                    let view = accumulator.catch_up(position);
                    // Spelt out, so that each layer's channels are constants.
                    let [ours, theirs] = &mut self.threat_cells;
                    if let Some(layer) = &layers.threat_layers[0] {
                        layer.apply((cpu, &THREAT_LAYERS[0]), (position, view), ours);
                    }
                    if let Some(layer) = &layers.threat_layers[1] {
                        layer.apply((cpu, &THREAT_LAYERS[1]), (position, view), theirs);
                    }
                    self.trunk =
                        heads.trunk.apply(cpu, (view.pools(), &self.threat_cells), position);
                },
            );
        }
        heads
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    fn evaluate(&mut self, position: &Position) -> StaticEval {
        let heads = self.prepare(position);
        position.cpu().run(
            #[inline(always)]
            |cpu| heads.value.evaluate(cpu, &self.trunk),
        )
    }

    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy) {
        let key = PolicyCache::key(position, moves);
        if self.policies.recall(key, moves, policy) {
            return;
        }
        let heads = self.prepare(position);
        position.cpu().run(
            #[inline(always)]
            |cpu| {
                let view = self.sides[position.to_move().index()].1.catch_up(position);
                let inputs = (position, view, &self.threat_cells, &self.trunk);
                heads.policy.apply(cpu, inputs, (moves, &mut self.scratch), policy);
            },
        );
        self.policies.keep(key, moves, policy);
    }

    fn draw_rate(&mut self, position: &Position) -> Option<f32> {
        self.prepare(position).value.draw_rate(position.cpu(), &self.trunk)
    }
}
