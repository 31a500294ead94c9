//! The NNUE: a small neural network over line windows, which is updated incrementally.
//!
//! Each candidate cell adds up an embedding row for each of its four windows, and clips the sum.
//! The cells are pooled by region and feed a trunk with two heads. The value head gives the score,
//! and how far a search may swing from it. The policy head gives each move a logit.

mod accumulator;
mod head;
pub(crate) mod layout;
pub(crate) mod regions;
pub(crate) mod windows;

use std::sync::OnceLock;

use super::features::Variant;
use super::{Evaluator, Model, Policy, StaticEval};
use crate::game::Color;
use crate::pattern::{CellSet, GROUP, Position};
use crate::simd::{self, ACTIVATION_ONE};
use accumulator::{Accumulator, State};
use head::{Head, Hidden, Products};
use layout::{CHANNELS, Row, WEIGHT_ONE};

pub(crate) struct Network {
    factors: Vec<[i16; CHANNELS]>,
    /// The row of every window, built when a variant is first played.
    tables: [OnceLock<Vec<Row>>; Variant::COUNT],
    head: Head,
}

impl Network {
    /// Takes [`layout::LENGTH`] weights.
    pub(crate) fn new(weights: &[i16]) -> Network {
        let factors = weights[layout::FACTORS].as_chunks().0.to_vec();
        Network { factors, tables: Default::default(), head: Head::new(weights) }
    }

    fn table(&self, variant: Variant) -> &[Row] {
        self.tables[variant as usize].get_or_init(|| {
            let factors = windows::factors(variant);
            simd::accelerated(
                #[inline(always)]
                || {
                    let mut table = Vec::with_capacity(factors.len());
                    for factors in &factors {
                        table.push(self.row(factors));
                    }
                    table
                },
            )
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
        let view =
            |color| Accumulator::new(self.table(Variant::of(root.rule(), color)), color, root);
        NetworkEvaluator {
            head: &self.head,
            views: Color::ALL.map(view),
            last: TrunkCache(None),
            products: [[0; _]; _],
        }
    }
}

pub(crate) struct NetworkEvaluator<'a> {
    head: &'a Head,
    /// The board as each side sees it. Only the view of the side to move is brought up to date.
    views: [Accumulator<'a>; 2],
    last: TrunkCache,
    /// Scratch for the policy.
    products: Products,
}

/// A position's key and trunk. The policy is mostly asked for just after the value.
struct TrunkCache(Option<(u64, Hidden)>);

impl TrunkCache {
    #[inline(always)]
    fn of(&mut self, head: &Head, state: &State, position: &Position) -> &Hidden {
        match &mut self.0 {
            Some((key, _)) if *key == position.key() => {}
            last => *last = Some((position.key(), head.trunk(state.pools(), position))),
        }
        &self.0.as_ref().expect("it was just set").1
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    fn evaluate(&mut self, position: &Position) -> StaticEval {
        let (head, view) = (self.head, &mut self.views[position.to_move().index()]);
        simd::accelerated(
            #[inline(always)]
            || head.evaluate(self.last.of(head, view.catch_up(position).0, position)),
        )
    }

    fn policy(&mut self, position: &Position, moves: CellSet, policy: &mut Policy) {
        let products = &mut self.products;
        let (head, view) = (self.head, &mut self.views[position.to_move().index()]);
        simd::accelerated(
            #[inline(always)]
            || {
                let (state, sums) = view.catch_up(position);
                let query = head.policy_query(self.last.of(head, state, position));
                let versions = state.versions.as_chunks::<GROUP>().0;
                for (group, _) in moves.groups() {
                    simd::project(sums, &versions[group], &query, &mut products[group]);
                }
                head.policy(position, moves, products, policy);
            },
        );
    }
}
