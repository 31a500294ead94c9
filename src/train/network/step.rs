//! One position's way through the network, and its gradient's way back.

use super::cells::Cells;
use super::head::{Head, Pass};
use super::messages::Messages;
use super::policy::PolicyHead;
use super::threat_layer::{Outputs, ThreatLayer};
use super::{Channels, DRAW_WEIGHT, EXPECTILE_WEIGHT, POLICY_WEIGHT};
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{THREAT_LAYERS, THREAT_OUTPUTS};
use crate::eval::network::regions::MAX_REGIONS;
use crate::pattern::{Cell, CellSet, MAX_CELLS, Position};
use crate::train::labels::Label;
use crate::train::loss::Loss;

/// All that follows the cells' sums, for one variant and one batch.
pub(super) struct Layers<'a> {
    threat_layers: [ThreatLayer<'a>; 2],
    heads: [Box<Head<'a>>; 2],
    /// For each expert and each side.
    messages: [[Box<Messages<THREAT_OUTPUTS>>; 2]; 2],
    /// The last position's.
    expert: usize,
    pub(super) policy: PolicyHead<'a>,
    pub(super) pass: Pass,
    /// The last position's candidates, region by region, and where each region's start.
    candidates: [Cell; MAX_CELLS],
    starts: [usize; MAX_REGIONS + 1],
}

impl<'a> Layers<'a> {
    pub(super) fn new(parameters: &'a [f32], variant: Variant) -> Layers<'a> {
        Layers {
            threat_layers: THREAT_LAYERS
                .each_ref()
                .map(|parts| ThreatLayer::new(parameters, parts, variant)),
            heads: Expert::pair(variant).map(|expert| Box::new(Head::new(parameters, expert))),
            messages: Expert::pair(variant).map(|expert| {
                THREAT_LAYERS
                    .each_ref()
                    .map(|parts| Messages::new(parameters, &parts.messages, expert))
            }),
            expert: 0,
            policy: PolicyHead::new(parameters, variant),
            pass: Pass::EMPTY,
            candidates: [Cell::default(); _],
            starts: [0; _],
        }
    }

    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        (position, moves): (&Position, CellSet),
        regions: &[CellSet],
        cells: &Cells,
    ) {
        let (pass, mut count) = (&mut self.pass, 0);
        for (number, &region) in regions.iter().enumerate() {
            let mut pool = Channels::ZERO;
            for cell in position.candidates() & region {
                pool += cells.activations(cell);
                self.candidates[count % MAX_CELLS] = cell;
                count += 1;
            }
            (pass.pools[number], self.starts[number + 1]) = (pool, count);
        }
        for (layer, sum) in self.threat_layers.iter_mut().zip(&mut pass.threat_sums) {
            layer.forward(position, cells);
            *sum = Outputs::ZERO;
            for threat in &layer.passes {
                *sum += threat.outputs;
            }
        }
        self.expert = Expert::of_position(position);
        self.heads[self.expert].forward(pass, regions.len(), position);
        let messages = &mut self.messages[self.expert];
        self.policy.forward(
            (position, moves),
            (cells, &self.threat_layers),
            (&pass.guide, messages),
        );
    }

    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        label: &Label,
        cells: &mut Cells,
        loss: &mut Loss,
        gradient: &mut [f32],
    ) {
        let (pass, [value, upside, downside, draw]) = (&self.pass, self.pass.outputs);
        let [high, low] = loss.add_expectiles([value + upside, value - downside], label.value);
        let (high, low) = (high * EXPECTILE_WEIGHT, low * EXPECTILE_WEIGHT);
        let output_slopes = [
            loss.add_value(value, label.value) + high + low,
            high,
            -low,
            loss.add_draw(draw, label.is_drawn) * DRAW_WEIGHT,
        ];
        loss.add_policy(&mut self.policy.logits, &label.policy, POLICY_WEIGHT);
        let guide_slopes =
            self.policy.backward((cells, &self.threat_layers), &pass.guide, gradient);
        let (logit_slopes, mut slopes) = (&self.policy.by_cell, [Channels::ZERO; MAX_REGIONS]);
        let sum_slopes = self.heads[self.expert].backward(
            pass,
            output_slopes,
            guide_slopes,
            &mut slopes,
            gradient,
        );

        for (&slope, ends) in slopes[..pass.regions].iter().zip(self.starts.windows(2)) {
            for at in self.candidates[ends[0]..ends[1]].iter().map(|cell| MARGIN + cell.index()) {
                cells.slopes[at] += slope.through_clip(cells.sums[at]);
            }
        }
        for (side, layer) in self.threat_layers.iter_mut().enumerate() {
            let (messages, query) =
                (&mut self.messages[self.expert][side], pass.guide.threat_queries[side]);
            layer.backward(
                #[inline(always)]
                |at, cell| {
                    sum_slopes[side]
                        + query * logit_slopes[cell.index()]
                        + messages.backward(at, &self.policy.channels)
                },
                cells,
                gradient,
            );
        }
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.threat_layers.iter().for_each(|layer| layer.flush(gradient));
        self.heads.iter().for_each(|head| head.flush(gradient));
        self.policy.favourites.flush(gradient);
        self.messages.iter().flatten().for_each(|messages| messages.flush(gradient));
    }
}
