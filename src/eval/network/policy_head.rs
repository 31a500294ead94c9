//! The policy head: from the trunk and the cells to a logit for every move.

use super::MARGIN;
use super::accumulator::{ByCell, View};
use super::experts::Expert;
use super::favourites::{self, Favourite};
use super::layer::{HIDDEN_ONE, HIDDEN_SUM_ONE, Layer, bias, narrow};
use super::layout::{self, CHANNELS, HIDDEN, THREAT_LAYERS, THREAT_OUTPUTS, WEIGHT_ONE};
use super::links::LinkTable;
use super::messages::Messages;
use super::row::{ACTIVATION_ONE, Row};
use super::threat_layer::ThreatCells;
use super::trunk::Hidden;
use crate::eval::features::Nearness;
use crate::eval::{POLICY_SCALE, Policy};
use crate::pattern::{Cell, CellSet, GROUP, Position};
use crate::simd::Cpu;

/// From a product of a query and activations to the scale of the weights.
const PRODUCT_SHIFT: u32 = (HIDDEN_ONE * ACTIVATION_ONE as i32 / WEIGHT_ONE).ilog2();

/// The room that a policy is worked out in.
pub(super) struct Scratch {
    /// The moves' channels.
    cells: ByCell,
    first_logits: Policy,
    favourites: Vec<Favourite>,
}

impl Scratch {
    pub(super) fn new() -> Box<Scratch> {
        Box::new(Scratch { cells: [Row::ZERO; _], first_logits: [0; _], favourites: Vec::new() })
    }
}

pub(super) struct PolicyHead {
    layer: Layer<HIDDEN, CHANNELS>,
    bias: [i32; CHANNELS],
    threat_layers: [(Layer<HIDDEN, THREAT_OUTPUTS>, [i32; THREAT_OUTPUTS]); 2],
    shift_layer: Layer<HIDDEN, CHANNELS>,
    threat_messages: [Box<Messages<THREAT_OUTPUTS>>; 2],
    favourite_messages: Box<Messages<CHANNELS>>,
    links: LinkTable,
    nearness: Nearness,
    move_bias: [i32; layout::MOVE_BIAS.end - layout::MOVE_BIAS.start],
    /// The bias of a move that makes and denies no threat, as most do.
    quiet_bias: i32,
}

impl PolicyHead {
    pub(super) fn new(weights: &[i16], expert: Expert) -> PolicyHead {
        let move_bias = bias(&weights[layout::MOVE_BIAS], WEIGHT_ONE);
        PolicyHead {
            layer: Layer::new(&expert.matrix(weights, &layout::POLICY_LAYER)),
            bias: bias(&weights[layout::POLICY_BIAS], HIDDEN_SUM_ONE),
            threat_layers: THREAT_LAYERS.each_ref().map(|parts| {
                let layer = Layer::new(&expert.matrix(weights, &parts.policy_layer));
                (layer, bias(&weights[parts.policy_bias.clone()], HIDDEN_SUM_ONE))
            }),
            shift_layer: Layer::new(&expert.matrix(weights, &layout::SHIFT_LAYER)),
            threat_messages: THREAT_LAYERS
                .each_ref()
                .map(|parts| Messages::new(weights, &parts.messages, expert)),
            favourite_messages: Messages::new(weights, &layout::FAVOURITE_MESSAGES, expert),
            links: LinkTable::new(),
            nearness: Nearness::new(&weights[layout::MOVE_BIAS]),
            quiet_bias: layout::QUIET_FEATURES.iter().map(|&feature| move_bias[feature]).sum(),
            move_bias,
        }
    }

    /// Each move's channels take in a shift from the trunk, and the threat cells' messages. Its
    /// first logit is their product with a query vector that the trunk gives, plus its biases. The
    /// favourites' messages follow, and the same sum then gives the final logit.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        cpu: Cpu,
        (position, view, threat_cells, trunk): (&Position, View, &ThreatCells, &Hidden),
        (moves, Scratch { cells, first_logits, favourites }): (CellSet, &mut Scratch),
        policy: &mut Policy,
    ) {
        const LOGIT_SHIFT: u32 = (WEIGHT_ONE / POLICY_SCALE as i32).ilog2();
        self.write_biases(cpu, (position, threat_cells, trunk), moves, policy);
        let sums = self.shift_layer.apply(cpu, trunk, [0; _]);
        let shift = Row(narrow(&sums, HIDDEN_SUM_ONE / ACTIVATION_ONE as i32, i16::MIN));
        for (group, _) in moves.groups() {
            for cell in (0..GROUP).map(|lane| Cell::new(group * GROUP + lane)) {
                cells[MARGIN + cell.index()] = *view.sum(cell) + shift;
            }
        }
        for (found, messages) in threat_cells.iter().zip(&self.threat_messages) {
            let senders = found.iter().map(|it| (it.cell, &it.outputs, &it.links));
            messages.send((cpu, position), senders, cells);
        }

        let query = narrow(&self.layer.apply(cpu, trunk, self.bias), WEIGHT_ONE, i16::MIN);
        let policy = policy.as_chunks_mut::<GROUP>().0;
        for (group, _) in moves.groups() {
            first_logits.as_chunks_mut().0[group] =
                self.logits(cpu, (cells, group), &query, policy[group]);
        }
        favourites::find((position, self.links), (moves, cells), first_logits, favourites);
        let senders = favourites.iter().map(|it| (it.cell, &it.inputs, &it.links));
        self.favourite_messages.send((cpu, position), senders, cells);
        for (group, _) in moves.groups() {
            let mut logits = self.logits(cpu, (cells, group), &query, policy[group]);
            logits.iter_mut().for_each(|logit| *logit >>= LOGIT_SHIFT);
            policy[group] = logits;
        }
    }

    /// Those for each move's place and threats. A threat cell's outputs have a query of their own.
    #[inline(always)]
    fn write_biases(
        &self,
        cpu: Cpu,
        (position, threat_cells, trunk): (&Position, &ThreatCells, &Hidden),
        moves: CellSet,
        policy: &mut Policy,
    ) {
        self.nearness.write(position, policy);
        for cell in moves & layout::threat_cells(position) {
            let [made, denied] = layout::threat_features(position, cell);
            policy[cell.index()] += self.move_bias[made] + self.move_bias[denied] - self.quiet_bias;
        }
        for (found, (layer, bias)) in threat_cells.iter().zip(&self.threat_layers) {
            if found.is_empty() {
                continue;
            }
            let query = narrow(&layer.apply(cpu, trunk, *bias), WEIGHT_ONE, i16::MIN);
            for threat in found {
                let mut product = 0;
                for (&weight, &output) in query.iter().zip(&threat.outputs) {
                    product += i32::from(weight) * i32::from(output);
                }
                policy[threat.cell.index()] += product >> PRODUCT_SHIFT;
            }
        }
    }

    /// The logits of a group of cells, in the scale of the weights.
    #[inline(always)]
    fn logits(
        &self,
        cpu: Cpu,
        (cells, group): (&ByCell, usize),
        query: &[i16; CHANNELS],
        mut biases: [i32; GROUP],
    ) -> [i32; GROUP] {
        let mut sums = [query; GROUP];
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum = &cells[MARGIN + Cell::new(group * GROUP + lane).index()].0;
        }
        for (bias, product) in biases.iter_mut().zip(cpu.project(sums, ACTIVATION_ONE - 1, query)) {
            *bias = bias.wrapping_add((product >> PRODUCT_SHIFT) + self.quiet_bias);
        }
        biases
    }
}
