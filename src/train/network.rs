//! The network in floating point, and its gradient. The first layer is in `rows`.

use std::ops::Range;

use rand::RngExt;

use super::fit::Learner;
use super::labels::Label;
use super::loss::Loss;
use super::rows::{Rows, Vector, add_scaled, dot};
use crate::eval::features::{OFFSETS, Variant, offset_classes};
use crate::eval::network::layout::{self, CHANNELS, HIDDEN, POOL_DIVISOR, WEIGHT_ONE};
use crate::eval::network::windows::{self, FIRST_PRIVATE_FACTOR, SINGLE_SHAPE_FACTORS};
use crate::eval::weights::{Kind, Weights};
use crate::pattern::Position;
use crate::random::Random;
use crate::simd;

/// The policy's loss is the noisier by far, and would otherwise crowd the value out of the channels.
pub(super) const POLICY_WEIGHT: f32 = 0.1;
const DECAY: f32 = 0.02;
/// A window's own factor decays fast, so that a rare window falls back on those that it shares.
const PRIVATE_DECAY: f32 = 0.5;

pub(crate) struct NetworkLearner {
    start: Option<Vec<f32>>,
    rows: Rows,
    /// Scratch: the rows' places and the activations of one sample's cells, and its moves' logits.
    places: Vec<[u32; 4]>,
    cells: Vec<Vector>,
    logits: Vec<f32>,
}

pub(crate) struct Sample {
    variant: Variant,
    context: [usize; 3],
    /// The rows of each candidate cell. The moves come first.
    cells: Vec<[u16; 4]>,
    move_features: Vec<[u16; 4]>,
    chosen: Option<usize>,
    target: f32,
}

/// What the head computed for one sample.
struct Pass {
    pool: Vector,
    summary: [f32; HIDDEN],
    verdict: [f32; HIDDEN],
    taste: Vector,
    value: f32,
}

impl NetworkLearner {
    /// Goes on from `weights`, or else starts at random.
    pub(crate) fn new(weights: Option<&Weights>) -> anyhow::Result<NetworkLearner> {
        anyhow::ensure!(
            weights.is_none_or(|weights| weights.kind == Kind::Network),
            "the weights to start from are not a network's"
        );
        let to_floats = |weights: &Weights| {
            weights.values.iter().map(|&value| f32::from(value) / WEIGHT_ONE as f32).collect()
        };
        let (places, cells, logits) = Default::default();
        Ok(NetworkLearner {
            start: weights.map(to_floats),
            rows: Rows::new(),
            places,
            cells,
            logits,
        })
    }

    /// The value and the moves' ranks, in nats.
    #[cfg(test)]
    pub(super) fn predict(&mut self, parameters: &[f32], sample: &Sample) -> (f32, Vec<f32>) {
        let value = self.forward(parameters, sample).value;
        self.rows.flush(&mut vec![0.0; layout::LENGTH]);
        (value, self.logits.clone())
    }

    #[inline(always)]
    fn forward(&mut self, parameters: &[f32], sample: &Sample) -> Pass {
        self.places.clear();
        for rows in &sample.cells {
            let mut places = [0; 4];
            for (place, &row) in places.iter_mut().zip(rows) {
                *place = self.rows.place(parameters, sample.variant, row);
            }
            self.places.push(places);
        }
        self.cells.resize(sample.cells.len(), [0.0; CHANNELS]);
        let mut pool = [0.0; CHANNELS];
        for (cell, &places) in self.cells.iter_mut().zip(&self.places) {
            self.rows.activate(places, cell);
            add_scaled(&mut pool, cell, 1.0 / POOL_DIVISOR as f32);
        }

        let mut summary = multiply(&pool, &parameters[layout::SUMMARY]);
        for feature in sample.context {
            add_scaled(&mut summary, &parameters[context_row(feature)], 1.0);
        }
        let summary = summary.map(|sum| sum.max(0.0));
        let mut verdict = multiply(&summary, &parameters[layout::VERDICT]);
        add_scaled(&mut verdict, &parameters[layout::VERDICT_BIAS], 1.0);
        let verdict = verdict.map(|sum| sum.max(0.0));
        let mut taste = multiply(&summary, &parameters[layout::TASTE]);
        add_scaled(&mut taste, &parameters[layout::TASTE_BIAS], 1.0);

        self.logits.clear();
        for (cell, features) in self.cells.iter().zip(&sample.move_features) {
            let bias: f32 = features.iter().map(|&feature| parameters[move_bias(feature)]).sum();
            self.logits.push(dot(&taste, cell) + bias);
        }
        Pass { value: dot(&verdict, &parameters[layout::VALUE]), pool, summary, verdict, taste }
    }

    #[inline(always)]
    fn backward(
        &mut self,
        parameters: &[f32],
        sample: &Sample,
        pass: &Pass,
        loss: &mut Loss,
        gradient: &mut [f32],
    ) {
        let value_slope = loss.add_value(pass.value, sample.target);
        let mut taste_slope = [0.0; CHANNELS];
        if let Some(chosen) = sample.chosen {
            loss.add_choice(&mut self.logits, chosen);
        }
        for ((slope, cell), features) in
            self.logits.iter_mut().zip(&self.cells).zip(&sample.move_features)
        {
            *slope *= POLICY_WEIGHT;
            add_scaled(&mut taste_slope, cell, *slope);
            features.iter().for_each(|&feature| gradient[move_bias(feature)] += *slope);
        }

        let mut verdict_slope = [0.0; HIDDEN];
        add_scaled(&mut verdict_slope, &parameters[layout::VALUE], value_slope);
        add_scaled(&mut gradient[layout::VALUE], &pass.verdict, value_slope);
        gate(&mut verdict_slope, &pass.verdict);
        add_scaled(&mut gradient[layout::VERDICT_BIAS], &verdict_slope, 1.0);
        add_scaled(&mut gradient[layout::TASTE_BIAS], &taste_slope, 1.0);
        let mut summary_slope =
            unmultiply(&pass.summary, &verdict_slope, layout::VERDICT, parameters, gradient);
        add_scaled(
            &mut summary_slope,
            &unmultiply(&pass.summary, &taste_slope, layout::TASTE, parameters, gradient),
            1.0,
        );
        gate(&mut summary_slope, &pass.summary);
        for feature in sample.context {
            add_scaled(&mut gradient[context_row(feature)], &summary_slope, 1.0);
        }
        let pool_slope =
            unmultiply(&pass.pool, &summary_slope, layout::SUMMARY, parameters, gradient);
        let pool_slope = pool_slope.map(|slope| slope / POOL_DIVISOR as f32);

        for (index, (cell, &places)) in self.cells.iter().zip(&self.places).enumerate() {
            let mut slope = pool_slope;
            add_scaled(&mut slope, &pass.taste, self.logits.get(index).copied().unwrap_or(0.0));
            self.rows.blame(places, cell, slope);
        }
    }
}

fn context_row(feature: usize) -> Range<usize> {
    let start = layout::CONTEXT.start + feature * HIDDEN;
    start..start + HIDDEN
}

fn move_bias(feature: u16) -> usize {
    layout::MOVE_BIAS.start + usize::from(feature)
}

#[inline(always)]
fn multiply<const OUT: usize>(inputs: &[f32], matrix: &[f32]) -> [f32; OUT] {
    let mut outputs = [0.0; OUT];
    for (&input, row) in inputs.iter().zip(matrix.as_chunks::<OUT>().0) {
        add_scaled(&mut outputs, row, input);
    }
    outputs
}

/// Adds the matrix's gradient, and returns the slope at its inputs.
#[inline(always)]
fn unmultiply<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    output_slope: &[f32; OUT],
    matrix: Range<usize>,
    parameters: &[f32],
    gradient: &mut [f32],
) -> [f32; IN] {
    let (rows, row_slopes) = (
        parameters[matrix.clone()].as_chunks::<OUT>().0,
        gradient[matrix].as_chunks_mut::<OUT>().0,
    );
    let mut input_slope = [0.0; IN];
    for input in 0..IN {
        input_slope[input] = dot(&rows[input], output_slope);
        add_scaled(&mut row_slopes[input], output_slope, inputs[input]);
    }
    input_slope
}

/// No slope passes a unit that was cut off at zero.
#[inline(always)]
fn gate(slopes: &mut [f32; HIDDEN], units: &[f32; HIDDEN]) {
    for (slope, &unit) in slopes.iter_mut().zip(units) {
        *slope = if unit > 0.0 { *slope } else { 0.0 };
    }
}

impl Learner for NetworkLearner {
    type Sample = Sample;

    const RATE: f32 = 0.003;

    fn start(&self, random: &mut Random) -> Vec<f32> {
        self.start.clone().unwrap_or_else(|| {
            let mut parameters = vec![0.0; layout::LENGTH];
            let spreads = [
                (0..SINGLE_SHAPE_FACTORS * CHANNELS, 0.1),
                (layout::SUMMARY, 0.15),
                (layout::VERDICT, 0.3),
                (layout::VALUE, 0.3),
                (layout::TASTE, 0.05),
                (layout::TASTE_BIAS, 0.5),
            ];
            for (part, spread) in spreads {
                parameters[part].fill_with(|| random.random_range(-spread..spread));
            }
            // Units that start above zero are less likely to die early.
            parameters[layout::CONTEXT][..Variant::COUNT * HIDDEN].fill(0.5);
            parameters[layout::VERDICT_BIAS].fill(0.2);
            parameters
        })
    }

    fn decays(&self) -> Vec<f32> {
        let mut decays = vec![DECAY; layout::LENGTH];
        decays[FIRST_PRIVATE_FACTOR * CHANNELS..layout::FACTORS.end].fill(PRIVATE_DECAY);
        decays
    }

    fn sample(&self, position: &Position, label: Label) -> Sample {
        let (us, offsets) = (position.to_move(), offset_classes(position));

        let row = |cell, direction| windows::row(position.lane(cell, direction), direction, us);
        let mut cells = Vec::with_capacity(position.size().pow(2) - position.stones().len());
        let mut move_features = Vec::with_capacity(cells.capacity());
        let moves = label.moves();
        for cell in moves {
            let ([last, previous], [made, denied]) =
                (offsets(cell), layout::threat_features(position, cell));
            move_features.push([
                last as u16,
                (OFFSETS + previous) as u16,
                made as u16,
                denied as u16,
            ]);
        }
        for group in [moves, position.candidates() - moves] {
            for cell in group {
                cells.push([row(cell, 0), row(cell, 1), row(cell, 2), row(cell, 3)]);
            }
        }
        Sample {
            variant: Variant::of(position.rule(), us),
            context: layout::context_features(position),
            cells,
            move_features,
            chosen: label.chosen(),
            target: label.value,
        }
    }

    fn learn(&mut self, parameters: &[f32], batch: &[Sample], gradient: &mut [f32]) -> Loss {
        let mut loss = Loss::default();
        simd::accelerated(
            #[inline(always)]
            || {
                for sample in batch {
                    let pass = self.forward(parameters, sample);
                    self.backward(parameters, sample, &pass, &mut loss, gradient);
                }
                self.rows.flush(gradient);
            },
        );
        loss
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let values =
            parameters.iter().map(|parameter| (parameter * WEIGHT_ONE as f32).round() as i16);
        Weights { kind: Kind::Network, values: values.collect() }
    }
}
