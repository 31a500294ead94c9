//! The network in floating point, and its gradient. Its layers are in `rows` and `head`.

use rand::RngExt;

use super::adam::ParamGroup;
use super::fit::Learner;
use super::head::Pass;
use super::labels::Label;
use super::linear::{add_scaled, dot};
use super::loss::Loss;
use super::rows::{Rows, Vector};
use crate::eval::features::{OFFSETS, Variant, offset_classes};
use crate::eval::network::layout::{self, CHANNELS, HIDDEN, REGION_DIVISOR, WEIGHT_ONE};
use crate::eval::network::regions::{MAX_REGIONS, Regions};
use crate::eval::network::windows::{self, FIRST_PRIVATE_FACTOR, SINGLE_SHAPE_FACTORS};
use crate::eval::weights::{Kind, Weights};
use crate::pattern::Position;
use crate::random::Random;
use crate::simd;

/// The policy's loss is the noisier by far, and would otherwise crowd the value out of the channels.
pub(super) const POLICY_WEIGHT: f32 = 0.1;
pub(super) const SWING_WEIGHT: f32 = 0.03;

/// A dozen factors move each row together, so they take smaller steps than the head.
const FACTOR_LR_SCALE: f32 = 0.25;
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
    /// The region of each of those cells.
    regions: Vec<u8>,
    region_count: usize,
    move_features: Vec<[u16; 4]>,
    chosen: Option<usize>,
    target: f32,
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

    /// The value, the upside and the downside, and the moves' policy, in nats.
    #[cfg(test)]
    pub(super) fn predict(&mut self, parameters: &[f32], sample: &Sample) -> ([f32; 3], Vec<f32>) {
        let outputs = self.forward(parameters, sample).outputs;
        self.rows.flush(&mut vec![0.0; layout::LENGTH]);
        (outputs, self.logits.clone())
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
        let mut pools = [[0.0; CHANNELS]; MAX_REGIONS];
        for ((cell, &places), &region) in
            self.cells.iter_mut().zip(&self.places).zip(&sample.regions)
        {
            self.rows.activate(places, cell);
            add_scaled(&mut pools[usize::from(region)], cell, 1.0 / REGION_DIVISOR as f32);
        }
        let pass = Pass::new(parameters, pools, sample.region_count, sample.context);

        self.logits.clear();
        for (cell, features) in self.cells.iter().zip(&sample.move_features) {
            let bias: f32 = features.iter().map(|&feature| parameters[move_bias(feature)]).sum();
            self.logits.push(dot(&pass.query, cell) + bias);
        }
        pass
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
        let [value, upside, downside] = pass.outputs;
        let [high, low] = loss
            .add_swings([value + upside, value - downside], sample.target)
            .map(|slope| slope * SWING_WEIGHT);
        let output_slopes = [loss.add_value(value, sample.target) + high + low, high, -low];

        let mut query_slope = [0.0; CHANNELS];
        if let Some(chosen) = sample.chosen {
            loss.add_choice(&mut self.logits, chosen);
        }
        for ((slope, cell), features) in
            self.logits.iter_mut().zip(&self.cells).zip(&sample.move_features)
        {
            *slope *= POLICY_WEIGHT;
            add_scaled(&mut query_slope, cell, *slope);
            features.iter().for_each(|&feature| gradient[move_bias(feature)] += *slope);
        }

        let cell_slopes = pass.backward(parameters, output_slopes, &query_slope, gradient);
        for (index, (cell, &places)) in self.cells.iter().zip(&self.places).enumerate() {
            let mut slope = cell_slopes[usize::from(sample.regions[index])];
            add_scaled(&mut slope, &pass.query, self.logits.get(index).copied().unwrap_or(0.0));
            self.rows.backward(places, cell, slope);
        }
    }
}

fn move_bias(feature: u16) -> usize {
    layout::MOVE_BIAS.start + usize::from(feature)
}

impl Learner for NetworkLearner {
    type Sample = Sample;

    const RATE: f32 = 0.003;
    const FORMER_LENGTHS: &[usize] = &[layout::REGION_LAYER.start];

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
        parameters
    }

    fn groups(&self) -> Vec<ParamGroup> {
        let mut groups = vec![ParamGroup { lr_scale: 1.0, decay: DECAY }; layout::LENGTH];
        let (shared, private) =
            groups[layout::FACTORS].split_at_mut(FIRST_PRIVATE_FACTOR * CHANNELS);
        shared[SINGLE_SHAPE_FACTORS * CHANNELS..]
            .fill(ParamGroup { lr_scale: FACTOR_LR_SCALE, decay: DECAY });
        private.fill(ParamGroup { lr_scale: FACTOR_LR_SCALE, decay: PRIVATE_DECAY });
        groups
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
        let (board, mut regions) =
            (Regions::new(position.size()), Vec::with_capacity(cells.capacity()));
        for group in [moves, position.candidates() - moves] {
            for cell in group {
                cells.push([row(cell, 0), row(cell, 1), row(cell, 2), row(cell, 3)]);
                regions.push(board.of(cell) as u8);
            }
        }
        Sample {
            variant: Variant::of(position.rule(), us),
            context: layout::context_features(position),
            cells,
            regions,
            region_count: board.count,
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
