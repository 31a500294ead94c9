//! The network in floating point, and its gradient.

mod cells;
mod favourites;
mod head;
mod links;
mod messages;
mod policy;
mod rows;
mod step;
mod threat_layer;

use rand::RngExt;

use super::fit::Learner;
use super::labels::Batch;
use super::linear::Vector;
use super::loss::Loss;
use super::soap::ParamGroup;
use crate::eval::features::Variant;
use crate::eval::network::layout::{
    self, CHANNELS, HIDDEN, THREAT_OUTPUTS, THREAT_UNITS, WEIGHT_ONE,
};
use crate::eval::network::regions::Regions;
use crate::eval::network::windows::{FIRST_PRIVATE_FACTOR, SINGLE_SHAPE_FACTORS};
use crate::eval::parts::{self, Part};
use crate::eval::weights::{Kind, Weights};
use crate::game::{MAX_SIZE, MIN_SIZE};
use crate::pattern::{Cell, CellSet, Position};
use crate::random::Random;
use crate::simd::Cpu;
use cells::Cells;
use rows::Rows;
use step::Layers;

type Channels = Vector<CHANNELS>;

/// The policy's loss is the noisier by far, and would otherwise crowd the value out of the channels.
const POLICY_WEIGHT: f32 = 0.2;
pub(super) const EXPECTILE_WEIGHT: f32 = 0.03;
pub(super) const DRAW_WEIGHT: f32 = 0.05;

/// A dozen factors move each row together, so they take smaller steps than the head.
const FACTOR_LR_SCALE: f32 = 0.25;
/// Trained factors take smaller ones still, to keep what earlier games taught them.
const TRAINED_FACTOR_LR_SCALE: f32 = 0.15;
const DECAY: f32 = 0.02;
/// A window's own factor decays fast, so that a rare window falls back on those that it shares.
const PRIVATE_DECAY: f32 = 0.5;
/// An expert's deltas see few games, so they take small steps and are drawn to the shared weights.
const DELTA_LR_SCALE: f32 = 0.3;
const DELTA_DECAY: f32 = 0.2;

#[derive(Clone)]
pub(crate) struct NetworkLearner {
    start: Option<Weights>,
    /// By board size, the cells of each region.
    regions: Vec<Vec<CellSet>>,
    rows: Rows,
    /// As each side sees them.
    cells: [Cells; 2],
}

impl NetworkLearner {
    /// Goes on from `weights`, or else starts at random.
    pub(crate) fn new(weights: Option<&Weights>) -> anyhow::Result<NetworkLearner> {
        anyhow::ensure!(
            weights.is_none_or(|weights| weights.kind == Kind::Network),
            "the weights to start from are not a network's"
        );
        let regions = |size: usize| {
            let (regions, cells) = (Regions::new(size), (0..size * size).map(Cell::new));
            let members =
                |region| cells.clone().filter(|&cell| regions.of(cell) == region).collect();
            (0..regions.count).map(members).collect()
        };
        Ok(NetworkLearner {
            start: weights.cloned(),
            regions: (0..=MAX_SIZE).map(|size| regions(size.max(MIN_SIZE))).collect(),
            rows: Rows::new(),
            cells: [Cells::new(), Cells::new()],
        })
    }

    /// The value head's outputs and the logits of `moves`, in nats.
    #[cfg(test)]
    pub(super) fn predict(
        &mut self,
        parameters: &[f32],
        position: &Position,
        moves: CellSet,
    ) -> ([f32; 4], Vec<f32>) {
        let mut layers = Layers::new(parameters, Variant::of(position.rule(), position.to_move()));
        self.forward(&mut layers, parameters, (position, moves));
        (layers.pass.outputs, layers.policy.logits)
    }

    /// Returns the cells that it used.
    #[inline(always)]
    fn forward(
        &mut self,
        layers: &mut Layers,
        parameters: &[f32],
        (position, moves): (&Position, CellSet),
    ) -> &mut Cells {
        let cells = &mut self.cells[position.to_move().index()];
        cells.follow(position, &mut self.rows, parameters);
        layers.forward((position, moves), &self.regions[position.size()], cells);
        cells
    }
}

impl Learner for NetworkLearner {
    const RATE: f32 = 0.003;

    /// What the weights to start from lack is random, and has no effect until it has learnt.
    fn start(&self, random: &mut Random) -> Vec<f32> {
        let mut parameters = vec![0.0; parts::length(&layout::SHAPE)];
        let spreads = [
            (0..SINGLE_SHAPE_FACTORS * CHANNELS, -0.1..0.1),
            (layout::TRUNK_FROM_POOL, -0.15..0.15),
            (layout::VALUE_LAYER, -0.3..0.3),
            (layout::VALUE, -0.3..0.3),
            (layout::POLICY_LAYER, -0.05..0.05),
            (layout::POLICY_BIAS, -0.5..0.5),
            (layout::FAVOURITE_LAYER, -0.15..0.15),
            (layout::REGION_LAYER, -0.3..0.3),
        ];
        let in_threat_layers = layout::THREAT_LAYERS.iter().flat_map(|layer| {
            [
                (layer.link_biases[0].clone(), -0.3..-0.1),
                (layer.messages.layer.clone(), -0.25..0.25),
                (layer.bias.clone(), 0.0..0.07),
                (layer.scale.clone(), -0.3..0.3),
            ]
        });
        for (part, spread) in spreads.into_iter().chain(in_threat_layers) {
            parameters[part].fill_with(|| random.random_range(spread.clone()));
        }
        // The first outputs start as the units themselves.
        for layer in &layout::THREAT_LAYERS {
            for row in parameters[layer.mix.clone()].chunks_mut(THREAT_OUTPUTS) {
                row[THREAT_UNITS..].fill_with(|| random.random_range(-0.2..0.2));
            }
            parameters[layer.mix_bias.clone()][THREAT_UNITS..].fill(0.1);
        }
        // Units that start above zero are less likely to die early.
        parameters[layout::CONTEXT][..Variant::COUNT * HIDDEN].fill(0.5);
        parameters[layout::VALUE_BIAS].fill(0.2);
        parameters[layout::REGION_BIAS].fill(0.1);
        if let Some(Weights { values, shape, .. }) = &self.start {
            let floats = Vec::from_iter(values.iter().map(|&v| f32::from(v) / WEIGHT_ONE as f32));
            parts::widen((&floats, shape), (&mut parameters, &layout::SHAPE));
        }
        parameters
    }

    fn shape(&self) -> Vec<Part> {
        layout::SHAPE.to_vec()
    }

    fn groups(&self) -> Vec<ParamGroup> {
        let [single, private] =
            [SINGLE_SHAPE_FACTORS, FIRST_PRIVATE_FACTOR].map(|row| row * CHANNELS);
        let group = |part, columns| ParamGroup { part, columns, lr_scale: 1.0, decay: DECAY };
        let lr_scale = if self.start.is_some() { TRAINED_FACTOR_LR_SCALE } else { FACTOR_LR_SCALE };
        let factors = |part, decay| ParamGroup { lr_scale, decay, ..group(part, Some(CHANNELS)) };
        let mut groups = vec![
            group(0..single, Some(CHANNELS)),
            factors(single..private, DECAY),
            factors(private..layout::FACTORS.end, PRIVATE_DECAY),
        ];
        let mut end = layout::FACTORS.end;
        for &Part { rows, columns } in &layout::SHAPE[1..] {
            let part = end..end + rows * columns;
            end = part.end;
            // An output's weights learn as one row.
            let columns = if columns == 1 { rows } else { columns };
            let shared = group(part.clone(), (part != layout::MOVE_BIAS).then_some(columns));
            let delta =
                ParamGroup { lr_scale: DELTA_LR_SCALE, decay: DELTA_DECAY, ..shared.clone() };
            groups.push(if layout::is_shared(&part) { shared } else { delta });
        }
        groups
    }

    fn learn(&mut self, parameters: &[f32], batch: Batch, gradient: &mut [f32]) -> Loss {
        let mut by_variant: [Option<Box<Layers>>; Variant::COUNT] = Default::default();
        let mut loss = Loss::default();
        batch.for_each_label(|position, label| {
            let variant = Variant::of(position.rule(), position.to_move());
            let layers = by_variant[variant as usize]
                .get_or_insert_with(|| Box::new(Layers::new(parameters, variant)));
            position.cpu().run(
                #[inline(always)]
                |_| {
                    let cells = self.forward(layers, parameters, (position, label.moves));
                    layers.backward(&label, cells, &mut loss, gradient);
                },
            );
        });
        Cpu::detect().run(
            #[inline(always)]
            |_| {
                for cells in &mut self.cells {
                    cells.flush(&mut self.rows);
                }
                self.rows.flush(gradient);
            },
        );
        by_variant.iter().flatten().for_each(|layers| layers.flush(gradient));
        loss
    }

    fn export(&self, parameters: &[f32]) -> Weights {
        let values =
            parameters.iter().map(|parameter| (parameter * WEIGHT_ONE as f32).round() as i16);
        Weights::new(Kind::Network, values.collect())
    }
}
