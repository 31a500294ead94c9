//! The value head: from the trunk to the score, its upside and downside, and the chance of a draw.

use super::experts::Expert;
use super::layer::{HIDDEN_SUM_ONE, Layer, bias, narrow};
use super::layout::{self, HIDDEN, VALUE_UNITS, WEIGHT_ONE};
use super::trunk::Hidden;
use crate::eval::{SCORE_SCALE, StaticEval, win_rate};
use crate::simd::Cpu;

pub(super) struct ValueHead {
    layer: Layer<HIDDEN, VALUE_UNITS>,
    bias: [i32; VALUE_UNITS],
    /// The four outputs, padded to the least width that a layer can have.
    outputs: Layer<VALUE_UNITS, 8>,
    /// Weights from before version 3 do not.
    knows_draws: bool,
}

impl ValueHead {
    pub(super) fn new(weights: &[i16], expert: Expert) -> ValueHead {
        let output_weight =
            |at: usize| layout::OUTPUTS.get(at % 8).map_or(0, |part| weights[part.start + at / 8]);
        ValueHead {
            layer: Layer::new(&expert.matrix(weights, &layout::VALUE_LAYER)),
            bias: bias(&weights[layout::VALUE_BIAS], HIDDEN_SUM_ONE),
            outputs: Layer::new(&Vec::from_iter((0..8 * VALUE_UNITS).map(output_weight))),
            knows_draws: weights[layout::DRAW].iter().any(|&weight| weight != 0),
        }
    }

    #[inline(always)]
    fn scores(&self, cpu: Cpu, trunk: &Hidden) -> [i32; 4] {
        let hidden = narrow(&self.layer.apply(cpu, trunk, self.bias), WEIGHT_ONE, 0);
        let [value, upside, downside, draw, ..] = self.outputs.apply(cpu, &hidden, [0; 8]);
        let score =
            |sum: i32| (i64::from(sum) * SCORE_SCALE as i64 / i64::from(HIDDEN_SUM_ONE)) as i32;
        [score(value), score(upside), score(downside), score(draw)]
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: Cpu, trunk: &Hidden) -> StaticEval {
        let ([value, upside, downside, _], usual) =
            (self.scores(cpu, trunk), StaticEval::USUAL_SWING);
        StaticEval { value, upside: usual + upside, downside: usual + downside }
    }

    pub(super) fn draw_rate(&self, cpu: Cpu, trunk: &Hidden) -> Option<f32> {
        let [.., draw] = self.scores(cpu, trunk);
        self.knows_draws.then(|| win_rate(draw as f32))
    }
}
