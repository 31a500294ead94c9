//! The network in floating point, and its gradient.

mod cells;
mod head;
mod rows;
mod sample;
mod threat_layer;

use rand::RngExt;

use super::fit::Learner;
use super::labels::Label;
use super::linear::Vector;
use super::loss::Loss;
use super::soap::ParamGroup;
use crate::eval::features::{OFFSETS, Variant, offset_class_between};
use crate::eval::network::layout::{self, CHANNELS, HIDDEN, WEIGHT_ONE};
use crate::eval::network::regions::{MAX_REGIONS, Regions};
use crate::eval::network::windows::{FIRST_PRIVATE_FACTOR, SINGLE_SHAPE_FACTORS};
use crate::eval::weights::{Kind, Weights};
use crate::game::{MAX_SIZE, MIN_SIZE};
use crate::pattern::Position;
use crate::random::Random;
use crate::simd::Cpu;
use cells::Cells;
use head::{Head, Pass};
use rows::Rows;
use sample::Sample;
use threat_layer::{ThreatPass, Units};

type Channels = Vector<CHANNELS>;

/// The policy's loss is the noisier by far, and would otherwise crowd the value out of the channels.
const POLICY_WEIGHT: f32 = 0.1;
pub(super) const EXPECTILE_WEIGHT: f32 = 0.03;
pub(super) const DRAW_WEIGHT: f32 = 0.05;

/// A dozen factors move each row together, so they take smaller steps than the head.
const FACTOR_LR_SCALE: f32 = 0.25;
/// Trained factors take smaller ones still, to keep what earlier games taught them.
const TRAINED_FACTOR_LR_SCALE: f32 = 0.08;
const DECAY: f32 = 0.02;
/// A window's own factor decays fast, so that a rare window falls back on those that it shares.
const PRIVATE_DECAY: f32 = 0.5;

#[derive(Clone)]
pub(crate) struct NetworkLearner {
    start: Option<Vec<f32>>,
    /// By board size.
    regions: Vec<Regions>,
    rows: Rows,
    /// The rest is scratch for one sample.
    cells: Cells,
    threat_passes: Vec<ThreatPass>,
    pass: Pass,
    region_slopes: [Channels; MAX_REGIONS],
    logits: Vec<f32>,
    /// Each move's two offset features.
    offsets: Vec<[u8; 2]>,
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
        Ok(NetworkLearner {
            start: weights.map(to_floats),
            regions: (0..=MAX_SIZE).map(|size| Regions::new(size.max(MIN_SIZE))).collect(),
            rows: Rows::new(),
            cells: Cells::new(),
            threat_passes: Vec::new(),
            pass: Pass::EMPTY,
            region_slopes: [Channels::ZERO; _],
            logits: Vec::new(),
            offsets: Vec::new(),
        })
    }

    /// The value head's outputs and the moves' logits, in nats.
    #[cfg(test)]
    pub(super) fn predict(&mut self, parameters: &[f32], sample: &Sample) -> ([f32; 4], Vec<f32>) {
        self.rows.begin(sample.variant);
        self.forward(&Head::new(parameters), parameters, sample);
        (self.pass.outputs, self.logits.clone())
    }

    #[inline(always)]
    fn forward(&mut self, head: &Head, parameters: &[f32], sample: &Sample) {
        let (cells, pass, regions) =
            (&mut self.cells, &mut self.pass, &self.regions[sample.lines.size()]);
        cells.forward(sample, &mut self.rows, parameters);
        pass.pools[..regions.count].fill(Channels::ZERO);
        for (place, &cell) in cells.cells[..cells.candidates].iter().enumerate() {
            pass.pools[regions.of(cell)] += cells.activations(place);
        }
        threat_layer::forward(parameters, sample, cells, &mut self.threat_passes);
        pass.threat_sum = Units::ZERO;
        for threat in &self.threat_passes {
            pass.threat_sum += threat.units;
        }
        head.forward(pass, regions.count, sample.context);

        let biases = &parameters[layout::MOVE_BIAS];
        let quiet_bias = biases[layout::QUIET_FEATURES[0]] + biases[layout::QUIET_FEATURES[1]];
        self.logits.resize(cells.moves, 0.0);
        self.offsets.resize(cells.moves, [0; 2]);
        for index in 0..cells.moves {
            let (cell, [last, previous]) = (cells.cells[index], sample.recent_stones);
            let point = sample.lines.point(cell);
            let (last, previous) = (
                offset_class_between(point, last),
                OFFSETS + offset_class_between(point, previous),
            );
            self.offsets[index] = [last as u8, previous as u8];
            let product = pass.query.dot(cells.activations(index));
            self.logits[index] = product + biases[last] + biases[previous] + quiet_bias;
        }
        for &[index, made, denied] in &sample.threats {
            self.logits[usize::from(index)] +=
                biases[usize::from(made)] + biases[usize::from(denied)] - quiet_bias;
        }
        for threat in self.threat_passes.iter().filter(|threat| threat.place < cells.moves) {
            self.logits[threat.place] += pass.threat_query.dot(threat.units);
        }
    }

    #[inline(always)]
    fn backward(
        &mut self,
        head: &mut Head,
        (parameters, sample): (&[f32], &Sample),
        loss: &mut Loss,
        gradient: &mut [f32],
    ) {
        let (cells, pass, regions) =
            (&mut self.cells, &self.pass, &self.regions[sample.lines.size()]);
        let ([value, upside, downside, draw], label) = (pass.outputs, &sample.label);
        let [high, low] = loss.add_expectiles([value + upside, value - downside], label.value);
        let (high, low) = (high * EXPECTILE_WEIGHT, low * EXPECTILE_WEIGHT);
        let output_slopes = [
            loss.add_value(value, label.value) + high + low,
            high,
            -low,
            loss.add_draw(draw, label.is_drawn) * DRAW_WEIGHT,
        ];

        loss.add_policy(&mut self.logits, &label.policy, POLICY_WEIGHT);
        let mut query_slope = Channels::ZERO;
        let biases = &mut gradient[layout::MOVE_BIAS];
        for (index, &slope) in self.logits.iter().enumerate() {
            query_slope += cells.activations(index) * slope;
            biases[usize::from(self.offsets[index][0])] += slope;
            biases[usize::from(self.offsets[index][1])] += slope;
        }
        // A softmax's slopes add up to nothing, so the quiet moves have the opposite of these.
        for &[index, made, denied] in &sample.threats {
            let slope = self.logits[usize::from(index)];
            biases[usize::from(made)] += slope;
            biases[usize::from(denied)] += slope;
            biases[layout::QUIET_FEATURES[0]] -= slope;
            biases[layout::QUIET_FEATURES[1]] -= slope;
        }

        self.logits.resize(cells.candidates, 0.0);
        let (logit_slopes, query, slopes) = (&self.logits, pass.query, &mut self.region_slopes);
        let mut threat_query_slope = Units::ZERO;
        for threat in &self.threat_passes {
            threat_query_slope += threat.units * logit_slopes[threat.place];
        }
        let sum_slope =
            head.backward(pass, output_slopes, (query_slope, threat_query_slope), slopes, gradient);
        for (threat, (_, features)) in self.threat_passes.iter().zip(&sample.threat_cells) {
            let slope = sum_slope + pass.threat_query * logit_slopes[threat.place];
            threat.backward((parameters, features), slope, (cells, &mut self.rows), gradient);
        }
        cells.backward(
            &mut self.rows,
            #[inline(always)]
            |index, cell| slopes[regions.of(cell)] + query * logit_slopes[index],
        );
    }
}

impl Learner for NetworkLearner {
    type Sample = Sample;

    const RATE: f32 = 0.003;
    const FORMER_LENGTHS: &[usize] =
        &[layout::REGION_LAYER.start, layout::PHASE.start, layout::LINK_BIAS.start];

    fn start(&self, random: &mut Random) -> Vec<f32> {
        let mut parameters = self.start.clone().unwrap_or_else(|| {
            let mut parameters = vec![0.0; layout::LENGTH];
            let spreads = [
                (0..SINGLE_SHAPE_FACTORS * CHANNELS, 0.1),
                (layout::TRUNK_FROM_POOL, 0.15),
                (layout::VALUE_LAYER, 0.3),
                (layout::VALUE, 0.3),
                (layout::POLICY_LAYER, 0.05),
                (layout::POLICY_BIAS, 0.5),
            ];
            for (part, spread) in spreads {
                parameters[part].fill_with(|| random.random_range(-spread..spread));
            }
            // Units that start above zero are less likely to die early.
            parameters[layout::CONTEXT][..Variant::COUNT * HIDDEN].fill(0.5);
            parameters[layout::VALUE_BIAS].fill(0.2);
            parameters
        });
        // Version 1 weights have no region layer, and one of zeros would never learn.
        if parameters[layout::REGION_LAYER].iter().all(|&weight| weight == 0.0) {
            parameters[layout::REGION_LAYER].fill_with(|| random.random_range(-0.3..0.3));
            parameters[layout::REGION_BIAS].fill(0.1);
        }
        // Nor would a threat layer of zeros.
        if parameters[layout::THREAT_BIAS].iter().all(|&weight| weight == 0.0) {
            parameters[layout::LINK_BIAS].fill_with(|| random.random_range(-0.3..-0.1));
            parameters[layout::THREAT_BIAS].fill_with(|| random.random_range(0.0..0.07));
            parameters[layout::THREAT_SCALE].fill_with(|| random.random_range(-0.3..0.3));
        }
        parameters
    }

    fn groups(&self) -> Vec<ParamGroup> {
        use layout::*;
        let [single, private] =
            [SINGLE_SHAPE_FACTORS, FIRST_PRIVATE_FACTOR].map(|row| row * CHANNELS);
        let matrix = |part, columns| ParamGroup {
            part,
            columns: Some(columns),
            lr_scale: 1.0,
            decay: DECAY,
        };
        let lr_scale = if self.start.is_some() { TRAINED_FACTOR_LR_SCALE } else { FACTOR_LR_SCALE };
        let factors = |part, decay| ParamGroup { lr_scale, decay, ..matrix(part, CHANNELS) };
        vec![
            matrix(0..single, CHANNELS),
            factors(single..private, DECAY),
            factors(private..FACTORS.end, PRIVATE_DECAY),
            matrix(TRUNK_FROM_POOL, HIDDEN),
            matrix(CONTEXT, HIDDEN),
            matrix(VALUE_LAYER, HIDDEN),
            matrix(VALUE_BIAS, HIDDEN),
            matrix(VALUE, HIDDEN),
            matrix(POLICY_LAYER, CHANNELS),
            matrix(POLICY_BIAS, CHANNELS),
            ParamGroup { columns: None, ..matrix(MOVE_BIAS, 1) },
            matrix(REGION_LAYER, REGION_FEATURES),
            matrix(REGION_BIAS, REGION_FEATURES),
            matrix(TRUNK_FROM_REGIONS, HIDDEN),
            matrix(UPSIDE, HIDDEN),
            matrix(DOWNSIDE, HIDDEN),
            matrix(PHASE, HIDDEN),
            matrix(DRAW, HIDDEN),
            matrix(LINK_BIAS, THREAT_UNITS),
            matrix(THREAT_BIAS, THREAT_UNITS),
            matrix(THREAT_SCALE, THREAT_UNITS),
            matrix(TRUNK_FROM_THREATS, HIDDEN),
            matrix(THREAT_POLICY_LAYER, THREAT_UNITS),
            matrix(THREAT_POLICY_BIAS, THREAT_UNITS),
        ]
    }

    fn sample(&self, position: &Position, label: Label) -> Sample {
        Sample::new(position, label)
    }

    fn learn(&mut self, parameters: &[f32], batch: &[&Sample], gradient: &mut [f32]) -> Loss {
        let (mut head, mut loss) = (Box::new(Head::new(parameters)), Loss::default());
        for variant in Variant::ALL {
            self.rows.begin(variant);
            let samples = Vec::from_iter(batch.iter().filter(|sample| sample.variant == variant));
            Cpu::detect().run(
                #[inline(always)]
                |_| {
                    for (index, sample) in samples.iter().enumerate() {
                        if let Some(next) = samples.get(index + 1) {
                            next.prefetch();
                        }
                        self.forward(&head, parameters, sample);
                        self.backward(&mut head, (parameters, sample), &mut loss, gradient);
                    }
                    self.rows.flush(gradient);
                },
            );
        }
        head.flush(gradient);
        loss
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let values =
            parameters.iter().map(|parameter| (parameter * WEIGHT_ONE as f32).round() as i16);
        Weights { kind: Kind::Network, values: values.collect() }
    }
}
