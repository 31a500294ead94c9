//! The pattern evaluation as a linear model.
//!
//! Most codes are rare, so each weight is learnt as a sum of parameters that it shares with the
//! codes that have shapes in common with it, and with the other variants.

use std::collections::HashMap;

use super::fit::Learner;
use super::labels::{Batch, Label};
use super::loss::Loss;
use super::soap::ParamGroup;
use crate::eval::features::{Variant, offset_classes};
use crate::eval::parts::Part;
use crate::eval::patterns::{CODES, VALUE_GRAIN, WEIGHT_COUNT, code_of, codes, layout, standing};
use crate::eval::weights::{Kind, Weights};
use crate::eval::{POLICY_SCALE, SCORE_SCALE};
use crate::pattern::{Cross, Position, Shape};
use crate::random::Random;

/// A value is summed over the whole board, so its parameters must move in smaller steps.
const VALUE_STEP: f32 = 0.05;
const DECAY: f32 = 0.02;

/// What a parameter is shared by. The first field is the start of a table.
#[derive(PartialEq, Eq, Hash)]
enum Factor {
    Entry(usize, usize),
    EntryInVariant(usize, usize, usize),
    Shape(usize, u8),
    Pair(usize, u8, u8),
    BestPairInVariant(usize, u8, u8, usize),
    OwnThreats(usize, usize),
    TheirThreats(usize, usize),
}

/// A parameter's part in a weight.
#[derive(Clone)]
struct Term {
    weight: usize,
    parameter: usize,
    coefficient: f32,
}

#[derive(Clone)]
pub(crate) struct PatternLearner {
    terms: Vec<Term>,
    parameter_count: usize,
}

impl PatternLearner {
    pub(crate) fn new() -> PatternLearner {
        let mut shapes_of = vec![[Shape::Dead; 4]; CODES];
        for mut shapes in (0..Cross::COUNT).map(|index| Cross::from_index(index).shapes()) {
            shapes.sort_unstable();
            shapes_of[code_of(shapes)] = shapes;
        }
        let (mut parameters, mut terms) = (HashMap::new(), Vec::new());
        for variant in 0..Variant::COUNT {
            for index in 0..layout::LENGTH {
                for (factor, coefficient) in factors(variant, index, &shapes_of) {
                    let next = parameters.len();
                    let parameter = *parameters.entry(factor).or_insert(next);
                    terms.push(Term {
                        weight: variant * layout::LENGTH + index,
                        parameter,
                        coefficient,
                    });
                }
            }
        }
        PatternLearner { terms, parameter_count: parameters.len() }
    }

    /// The weights, in nats.
    fn expand(&self, parameters: &[f32]) -> Vec<f32> {
        let mut weights = vec![0.0; WEIGHT_COUNT];
        for term in &self.terms {
            weights[term.weight] += term.coefficient * parameters[term.parameter];
        }
        weights
    }
}

fn factors(variant: usize, index: usize, shapes_of: &[[Shape; 4]]) -> Vec<(Factor, f32)> {
    if index >= layout::OFFSET[0] {
        return vec![(Factor::Entry(layout::OFFSET[0], index), 1.0)];
    }
    if let Some(standing) = index.checked_sub(layout::STANDING) {
        let halves = [
            Factor::OwnThreats(standing / 64, variant),
            Factor::TheirThreats(standing % 64, variant),
        ];
        return halves
            .into_iter()
            .chain([Factor::Entry(layout::STANDING, standing)])
            .map(|factor| (factor, 0.5))
            .collect();
    }
    let (table, code) = (index - index % CODES, index % CODES);
    let is_value = layout::VALUE.contains(&table);
    match shapes_of[code][3] {
        Shape::Dead if is_value => return Vec::new(),
        // Open space cancels out between the sides, or larger boards would favour one of them.
        Shape::One | Shape::OpenOne if is_value => {
            let sign = if table == layout::VALUE[0] { 1.0 } else { -1.0 };
            return vec![(Factor::Entry(layout::VALUE[0], code), sign * VALUE_STEP)];
        }
        _ => {}
    }
    let shapes = shapes_of[code].map(|shape| shape as u8);
    let pairs =
        (0..4).flat_map(|a| (a + 1..4).map(move |b| Factor::Pair(table, shapes[a], shapes[b])));
    let widely_shared = pairs.chain(shapes.map(|shape| Factor::Shape(table, shape)));
    let own = [
        (Factor::Entry(table, code), 1.0),
        (Factor::EntryInVariant(table, code, variant), 0.25),
        (Factor::BestPairInVariant(table, shapes[2], shapes[3], variant), 0.5),
    ];
    let step = if is_value { VALUE_STEP } else { 1.0 };
    widely_shared
        .map(|factor| (factor, 0.5))
        .chain(own)
        .map(|(factor, part)| (factor, part * step))
        .collect()
}

/// Those of the value, and those of each move, numbered within the position's variant.
fn weights_in_use(position: &Position, label: &Label) -> (Vec<u16>, Vec<[u16; 4]>) {
    let (us, offsets, codes) = (position.to_move(), offset_classes(position), codes());
    let pair = |tables: [usize; 2], cell| {
        [(tables[0], us), (tables[1], !us)]
            .map(|(table, color)| table as u16 + codes[position.cross(cell, color).index()])
    };
    let cells = position.empty_cells().into_iter().flat_map(|cell| pair(layout::VALUE, cell));
    let moves = label.moves.into_iter().map(|cell| {
        let ([attack, defence], [last, previous]) = (pair(layout::POLICY, cell), offsets(cell));
        [attack, defence, (layout::OFFSET[0] + last) as u16, (layout::OFFSET[1] + previous) as u16]
    });
    (cells.chain([(layout::STANDING + standing(position)) as u16]).collect(), moves.collect())
}

impl Learner for PatternLearner {
    const RATE: f32 = 0.01;

    fn start(&self, _: &mut Random) -> Vec<f32> {
        vec![0.0; self.parameter_count]
    }

    fn shape(&self) -> Vec<Part> {
        vec![Part { rows: 1, columns: self.parameter_count }]
    }

    fn groups(&self) -> Vec<ParamGroup> {
        vec![ParamGroup {
            part: 0..self.parameter_count,
            columns: None,
            lr_scale: 1.0,
            decay: DECAY,
        }]
    }

    fn learn(&mut self, parameters: &[f32], batch: Batch, gradient: &mut [f32]) -> Loss {
        let weights = self.expand(parameters);
        let (mut slopes, mut loss) = (vec![0.0; WEIGHT_COUNT], Loss::default());
        batch.for_each_label(|position, label| {
            let base = Variant::of(position.rule(), position.to_move()) as usize * layout::LENGTH;
            let (value_weights, move_weights) = weights_in_use(position, &label);
            let sum = |indices: &[u16]| {
                indices.iter().map(|&index| weights[base + usize::from(index)]).sum::<f32>()
            };
            let mut push = |indices: &[u16], slope| {
                indices.iter().for_each(|&index| slopes[base + usize::from(index)] += slope)
            };
            push(&value_weights, loss.add_value(sum(&value_weights), label.value));
            let mut logits = Vec::from_iter(move_weights.iter().map(|indices| sum(indices)));
            loss.add_policy(&mut logits, &label.policy, 1.0);
            move_weights.iter().zip(logits).for_each(|(indices, slope)| push(indices, slope));
        });
        for term in &self.terms {
            gradient[term.parameter] += term.coefficient * slopes[term.weight];
        }
        loss
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let quantise = |(index, weight): (usize, f32)| {
            let is_value = !(layout::POLICY[0]..layout::STANDING)
                .contains(&(index % layout::LENGTH))
                && index % layout::LENGTH < layout::OFFSET[0];
            (weight * if is_value { SCORE_SCALE * VALUE_GRAIN as f32 } else { POLICY_SCALE })
                .round() as i16
        };
        let weights = self.expand(parameters).into_iter().enumerate().map(quantise);
        Weights::new(Kind::Patterns, weights.collect())
    }
}
