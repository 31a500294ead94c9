//! The losses that the evaluations are fitted by.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use super::labels::PolicyTarget;
use super::linear::{exp, maximum, total};

/// The upside and the downside are fitted by expectile regression, with this weight on the
/// targets that lie beyond them.
const EXPECTILE: f32 = 0.9;
/// A forced result counts as this many nats in that fit.
const MAX_LOGIT: f32 = 5.0;

/// Summed losses, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loss {
    pub(super) value: f64,
    pub(super) expectile: f64,
    pub(super) draw: f64,
    /// Against the policy targets, with their weights. This is what training lowers.
    pub(super) policy: f64,
    /// Against the best moves alone, which compares across targets.
    surprise: f64,
    pub(crate) positions: u64,
    choices: u64,
}

impl Loss {
    pub(super) fn is_finite(&self) -> bool {
        (self.value + self.policy).is_finite()
    }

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

    /// Adds the cross-entropy of a draw's `logit`, and returns the slope at it.
    pub(super) fn add_draw(&mut self, logit: f32, is_drawn: bool) -> f32 {
        let (softplus, target) =
            (logit.max(0.0) + (-logit.abs()).exp().ln_1p(), f32::from(is_drawn));
        self.draw += f64::from(softplus - target * logit);
        (logit - softplus).exp() - target
    }

    /// Adds how far two logits are from being high and low guesses at `target`, and returns the
    /// slope at each. A guess costs nine times as much when the target lies outside it.
    pub(super) fn add_expectiles(&mut self, [high, low]: [f32; 2], target: f32) -> [f32; 2] {
        let logit = (target / (1.0 - target)).ln().clamp(-MAX_LOGIT, MAX_LOGIT);
        [(high - logit, logit > high), (low - logit, logit < low)].map(|(error, is_outside)| {
            let weight = if is_outside { EXPECTILE } else { 1.0 - EXPECTILE };
            self.expectile += f64::from(weight * error * error / 2.0);
            weight * error
        })
    }

    /// Adds `weight` times the cross-entropy against `target`, and replaces each logit by its slope.
    #[inline(always)]
    pub(super) fn add_policy(&mut self, logits: &mut [f32], target: &PolicyTarget, weight: f32) {
        if logits.is_empty() {
            return;
        }
        let top = maximum(logits);
        let wanted = target.map(|(place, _)| logits[usize::from(place)] - top);
        for logit in logits.iter_mut() {
            *logit = exp(*logit - top);
        }
        let (sum, shares) = (total(logits), target.iter().map(|(_, share)| share).sum::<f32>());
        let (scale, log_sum) = (weight * shares / sum, sum.ln());
        for logit in logits.iter_mut() {
            *logit *= scale;
        }
        for (&(place, share), logit) in target.iter().zip(wanted) {
            logits[usize::from(place)] -= weight * share;
            self.policy += f64::from(weight * share * (log_sum - logit));
        }
        self.surprise += f64::from(log_sum - wanted[0]);
        self.choices += 1;
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Loss) {
        self.value += other.value;
        self.expectile += other.expectile;
        self.draw += other.draw;
        self.positions += other.positions;
        self.policy += other.policy;
        self.surprise += other.surprise;
        self.choices += other.choices;
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Loss>>(losses: I) -> Loss {
        let mut total = Loss::default();
        losses.for_each(|loss| total += loss);
        total
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.positions.max(1) as f64;
        let policy = self.surprise / self.choices.max(1) as f64;
        write!(f, "value {value:.4} policy {policy:.4} ({} positions)", self.positions)
    }
}
