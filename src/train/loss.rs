//! The two losses that every evaluation is fitted by.

use std::fmt;
use std::ops::AddAssign;

/// Summed losses, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(super) value: f64,
    pub(super) policy: f64,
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
