//! Elo and the sequential probability ratio test, from pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the unit of chance.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// How many pairs gave A 0, ½, 1, 1½ and 2 points.
pub(crate) type Pairs = [u32; 5];

/// What each kind of pair scores, as a share of its two points.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The chance left out on each side of the interval, and the normal quantile that goes with it.
const TAIL: f64 = 0.025;
const QUANTILE: f64 = 1.959_963_984_540_054;
/// Stands in for the infinite Elo of a clean sweep.
const MAX_ELO: f64 = 1200.0;
/// How often the test may accept the wrong hypothesis, either way.
const ERROR_RATE: f64 = 0.05;

/// The Elo difference that expects `score`, a share from 0 to 1.
pub(super) fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    (400.0 * (score / (1.0 - score)).log10()).clamp(-MAX_ELO, MAX_ELO)
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The 95% interval round the Elo of `score`, as wide as the pairs' scatter makes it.
pub(super) fn elo_interval(score: f64, pairs: Pairs) -> (f64, f64) {
    let count = f64::from(pairs.iter().sum::<u32>());
    if pairs.iter().filter(|&&pairs| pairs > 0).count() < 2 {
        // No scatter is not certainty: this share of other results could have gone unseen.
        let unseen = 1.0 - TAIL.powf(1.0 / count);
        return (elo(score * (1.0 - unseen)), elo(score + (1.0 - score) * unseen));
    }
    let weights = pairs.map(|pairs| f64::from(pairs) / count);
    let mean = weighted_sum(weights, |share| share);
    let variance = weighted_sum(weights, |share| (share - mean).powi(2));
    let reach = QUANTILE * (variance / count).sqrt();
    (elo(score - reach), elo(score + reach))
}

fn weighted_sum(weights: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
    weights.into_iter().zip(SHARES).map(|(weight, share)| weight * term(share)).sum()
}

/// A test of H0, that A is `low` Elo ahead, against H1, that it is `high` ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    H0,
    H1,
    #[serde(rename = "undecided")]
    Undecided,
}

impl Sprt {
    /// The log-likelihood ratio at which H1 is accepted. H0 is accepted at its negative.
    pub(super) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The exact ratio, since its normal approximation can end a test after a few lucky pairs.
    pub(super) fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        log_likelihood(pairs, self.high) - log_likelihood(pairs, self.low)
    }

    pub(crate) fn verdict(self, pairs: Pairs) -> Verdict {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= Sprt::bound() => Verdict::H1,
            ratio if ratio <= -Sprt::bound() => Verdict::H0,
            _ => Verdict::Undecided,
        }
    }
}

/// The log-likelihood of `pairs`, up to a constant, under the likeliest distribution that is
/// worth `elo`. That one divides each frequency by 1 + tilt × (share − mean), where the tilt, a
/// Lagrange multiplier, is found by bisection within the range that keeps every divisor positive.
fn log_likelihood(pairs: Pairs, elo: f64) -> f64 {
    let (counts, mean) = (pairs.map(f64::from), expected_score(elo));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    let divisor = |tilt: f64, share: f64| 1.0 + tilt * (share - mean);
    for _ in 0..45 {
        let tilt = f64::midpoint(low, high);
        let excess = weighted_sum(counts, |share| (share - mean) / divisor(tilt, share));
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -weighted_sum(counts, |share| divisor(f64::midpoint(low, high), share).ln())
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        let sprt = text
            .split_once(',')
            .and_then(|(low, high)| Some(Sprt { low: elo(low)?, high: elo(high)? }));
        sprt.filter(|sprt| sprt.low < sprt.high).ok_or_else(|| {
            format!(
                "expected LO,HI in Elo, with LO below HI and both within ±{MAX_ELO}, as in 0,10"
            )
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::H0 => "H0 accepted",
            Verdict::H1 => "H1 accepted",
            Verdict::Undecided => "undecided",
        })
    }
}

#[cfg(test)]
mod tests;
