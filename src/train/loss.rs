//! The losses that the evaluations are fitted by.

use std::fmt;
use std::ops::AddAssign;

/// The share of the weight that a swing's loss gives to targets beyond it.
const EXPECTILE: f32 = 0.9;
/// A forced result counts as this many nats in a swing.
const MAX_LOGIT: f32 = 5.0;

/// Summed losses, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(super) value: f64,
    pub(super) policy: f64,
    pub(super) swing: f64,
    positions: u64,
    choices: u64,
}

impl Loss {
    /// Adds how far the win rate of `logit` is from `target`, and returns the slope at `logit`.
    pub(super) fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let (logit, target) = (f64::from(logit), f64::from(target));
        let softplus = logit.max(0.0) + (-logit.abs()).exp().ln_1p();
        let certainty: f64 =
            [target, 1.0 - target].iter().map(|p| p * p.max(f64::MIN_POSITIVE).ln()).sum();
        self.value += softplus - target * logit + certainty;
        self.positions += 1;
        ((logit - softplus).exp() - target) as f32
    }

    /// Adds how far two logits are from being high and low guesses at `target`, and returns the
    /// slope at each. A guess costs nine times as much when the target lies outside it.
    pub(super) fn add_swings(&mut self, [high, low]: [f32; 2], target: f32) -> [f32; 2] {
        let logit = (target / (1.0 - target)).ln().clamp(-MAX_LOGIT, MAX_LOGIT);
        [(high - logit, logit > high), (low - logit, logit < low)].map(|(error, is_outside)| {
            let weight = if is_outside { EXPECTILE } else { 1.0 - EXPECTILE };
            self.swing += f64::from(weight * error * error / 2.0);
            weight * error
        })
    }

    /// Adds the surprise of `chosen` under a softmax, and replaces each logit by its slope.
    pub(super) fn add_choice(&mut self, logits: &mut [f32], chosen: usize) {
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        let chosen_logit = logits[chosen] - top;
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-20.0).exp());
        let total: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|share| *share /= total);
        logits[chosen] -= 1.0;
        self.policy += f64::from(total.ln() - chosen_logit);
        self.choices += 1;
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Loss) {
        self.value += other.value;
        self.policy += other.policy;
        self.swing += other.swing;
        self.positions += other.positions;
        self.choices += other.choices;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.positions.max(1) as f64;
        let policy = self.policy / self.choices.max(1) as f64;
        write!(f, "value {value:.4} policy {policy:.4} ({} positions)", self.positions)
    }
}
