//! The deep policy in training. Its gradient stops at its inputs, so it takes nothing from the value.

use super::Channels;
use super::cells::Cells;
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::deep_layout::{
    self, CHANNEL_RANGE, INPUT_DIVISOR, ROUNDS, RoundParts, UNITS,
};
use crate::eval::network::layout::{CHANNELS, HIDDEN};
use crate::eval::network::shortlist::{SHORTLIST, Shortlist};
use crate::pattern::MAX_CELLS;
use crate::train::linear::{Dense, Vector};

type Units = Vector<UNITS>;
type ByPlace = [Units; SHORTLIST];

const INPUT_SCALE: f32 = 1.0 / INPUT_DIVISOR as f32;

/// The layers, for one batch.
pub(super) struct DeepPolicy<'a> {
    parameters: &'a [f32],
    from_channels: Dense<CHANNELS, UNITS>,
    from_trunk: Dense<HIDDEN, UNITS>,
    query_layer: Dense<HIDDEN, UNITS>,
    rounds: Vec<Round<'a>>,
    /// The rest is of the last position.
    pub(super) list: Shortlist,
    /// Where its variant's row starts.
    bias: usize,
    trunk: Vector<HIDDEN>,
    channels: [Channels; SHORTLIST],
    /// Before the first round, and after each.
    units: [ByPlace; ROUNDS + 1],
    query: Units,
}

struct Round<'a> {
    parameters: &'a [f32],
    parts: RoundParts,
    mix: Dense<{ 2 * UNITS }, UNITS>,
    /// What the mix saw of each cell of the last position.
    inputs: [Vector<{ 2 * UNITS }>; SHORTLIST],
}

impl<'a> DeepPolicy<'a> {
    pub(super) fn new(parameters: &'a [f32]) -> DeepPolicy<'a> {
        let round = |parts: RoundParts| Round {
            parameters,
            mix: Dense::new(parameters, vec![parts.mix.clone()]),
            parts,
            inputs: [Vector::ZERO; _],
        };
        DeepPolicy {
            parameters,
            from_channels: Dense::new(parameters, vec![deep_layout::FROM_CHANNELS]),
            from_trunk: Dense::new(parameters, vec![deep_layout::FROM_TRUNK]),
            query_layer: Dense::new(parameters, vec![deep_layout::QUERY_LAYER]),
            rounds: deep_layout::rounds().into_iter().map(round).collect(),
            list: Shortlist::default(),
            bias: 0,
            trunk: Vector::ZERO,
            channels: [Vector::ZERO; _],
            units: [[Vector::ZERO; _]; _],
            query: Vector::ZERO,
        }
    }

    /// Adds to the logits of the cells of the `list`.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        (variant, cells, trunk): (Variant, &Cells, Vector<HIDDEN>),
        logits: &mut [f32; MAX_CELLS],
    ) {
        self.bias = deep_layout::VARIANTS.start + variant as usize * UNITS;
        self.trunk = trunk * INPUT_SCALE;
        let shared = self.from_trunk.forward(&self.trunk) + Units::load(self.parameters, self.bias);
        for (place, cell) in self.list.cells.iter().enumerate() {
            let (least, most) = CHANNEL_RANGE;
            self.channels[place] =
                cells.sums[MARGIN + cell.index()].clamp(least.into(), most.into());
            let mut sum = self.from_channels.forward(&self.channels[place]) + shared;
            for feature in self.list.features[place] {
                sum += Units::load(self.parameters, deep_layout::FEATURES.start + feature * UNITS);
            }
            self.units[0][place] = sum.relu();
        }
        for (number, round) in self.rounds.iter_mut().enumerate() {
            let (before, after) = self.units.split_at_mut(number + 1);
            round.forward(&self.list, &before[number], &mut after[0]);
        }
        self.query = self.query_layer.forward(&self.trunk)
            + Units::load(self.parameters, deep_layout::QUERY_BIAS.start);
        for (cell, &units) in self.list.cells.iter().zip(&self.units[ROUNDS]) {
            logits[cell.index()] += self.query.dot(units);
        }
    }

    #[inline(always)]
    pub(super) fn backward(&mut self, logit_slopes: &[f32; MAX_CELLS], gradient: &mut [f32]) {
        let (mut slopes, mut query_slope) = ([Units::ZERO; SHORTLIST], Units::ZERO);
        for (place, cell) in self.list.cells.iter().enumerate() {
            slopes[place] = self.query * logit_slopes[cell.index()];
            query_slope += self.units[ROUNDS][place] * logit_slopes[cell.index()];
        }
        query_slope.add_to(gradient, deep_layout::QUERY_BIAS.start);
        self.query_layer.learn(&self.trunk, query_slope);
        for (number, round) in self.rounds.iter_mut().enumerate().rev() {
            let units = (&self.units[number], &self.units[number + 1]);
            round.backward(&self.list, units, &mut slopes, gradient);
        }
        let mut shared = Units::ZERO;
        for (place, features) in self.list.features.iter().enumerate() {
            let slope = slopes[place].through_relu(self.units[0][place]);
            self.from_channels.learn(&self.channels[place], slope);
            for feature in features {
                slope.add_to(gradient, deep_layout::FEATURES.start + feature * UNITS);
            }
            shared += slope;
        }
        shared.add_to(gradient, self.bias);
        self.from_trunk.learn(&self.trunk, shared);
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.from_channels.flush(gradient);
        self.from_trunk.flush(gradient);
        self.query_layer.flush(gradient);
        self.rounds.iter().for_each(|round| round.mix.flush(gradient));
    }
}

impl Round<'_> {
    /// Where the bias for a class of link starts.
    #[inline(always)]
    fn link_bias(&self, class: u8) -> usize {
        self.parts.link_bias.start + usize::from(class) * UNITS
    }

    #[inline(always)]
    fn forward(&mut self, list: &Shortlist, before: &ByPlace, after: &mut ByPlace) {
        let mut received = [Units::ZERO; SHORTLIST];
        for edge in &list.edges {
            let ([a, b], bias) =
                (edge.ends(), Units::load(self.parameters, self.link_bias(edge.class)));
            received[a] += (before[b] + bias).relu();
            received[b] += (before[a] + bias).relu();
        }
        let bias = Units::load(self.parameters, self.parts.mix_bias.start);
        for (place, inputs) in self.inputs[..list.cells.len()].iter_mut().enumerate() {
            inputs.0[..UNITS].copy_from_slice(&before[place].0);
            inputs.0[UNITS..].copy_from_slice(&(received[place] * INPUT_SCALE).0);
            after[place] = (before[place] + self.mix.forward(inputs) + bias).relu();
        }
    }

    /// Turns the slopes at the units after the round into those at the units before it.
    #[inline(always)]
    fn backward(
        &mut self,
        list: &Shortlist,
        (before, after): (&ByPlace, &ByPlace),
        slopes: &mut ByPlace,
        gradient: &mut [f32],
    ) {
        let mut received = [Units::ZERO; SHORTLIST];
        for (place, inputs) in self.inputs[..list.cells.len()].iter().enumerate() {
            let slope = slopes[place].through_relu(after[place]);
            slope.add_to(gradient, self.parts.mix_bias.start);
            let at_inputs = self.mix.backward(inputs, slope).0;
            slopes[place] = slope + Units::load(&at_inputs, 0);
            received[place] = Units::load(&at_inputs, UNITS) * INPUT_SCALE;
        }
        for edge in &list.edges {
            let ([a, b], start) = (edge.ends(), self.link_bias(edge.class));
            let bias = Units::load(self.parameters, start);
            let from_a = received[b].through_relu(before[a] + bias);
            let from_b = received[a].through_relu(before[b] + bias);
            slopes[a] += from_a;
            slopes[b] += from_b;
            (from_a + from_b).add_to(gradient, start);
        }
    }
}
