//! Elo and the sequential probability ratio test (SPRT), from pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the unit of chance: this is the
//! pentanomial model.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// How many pairs gave A 0, ½, 1, 1½ and 2 points.
pub(crate) type Pentanomial = [u32; 5];

/// What each kind of pair scores, as a share of its two points.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The chance left out on each side of the interval, and the normal quantile that goes with it.
const TAIL: f64 = 0.025;
pub(super) const QUANTILE: f64 = 1.959_963_984_540_054;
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

/// The 95% interval round the Elo of `score`, which may count a game that has no partner yet.
pub(super) fn elo_interval(score: f64, pairs: Pentanomial) -> (f64, f64) {
    let mut mirrored = pairs;
    mirrored.reverse();
    (elo(score * assured_part(pairs)), elo(1.0 - (1.0 - score) * assured_part(mirrored)))
}

/// The lower confidence bound of the pairs' mean score, as a part of that mean.
///
/// This is Gaffke's bound, which extends Clopper and Pearson's to five outcomes: add one lost
/// pair, weight all the pairs at random (by a flat Dirichlet distribution), and take the low
/// quantile of the weighted mean. Unlike the normal approximation, it holds for a few pairs.
fn assured_part(pairs: Pentanomial) -> f64 {
    let mut counts = pairs.map(f64::from);
    let total: f64 = counts.iter().sum();
    if pairs.iter().filter(|&&pairs| pairs > 0).count() < 2 {
        return TAIL.powf(1.0 / total);
    }
    let points = weighted_sum(counts, |share| share);
    counts[0] += 1.0;
    let is_too_low = |mean| normal_deviate(counts, mean) > QUANTILE;
    bisect(0.0, points / (total + 1.0), is_too_low) / (points / total)
}

/// How far into the lower tail of the randomly weighted mean `mean` lies, in standard deviations
/// of a normal distribution. This is the saddlepoint approximation r*.
fn normal_deviate(counts: [f64; 5], mean: f64) -> f64 {
    let lambda = lagrange_multiplier(counts, mean);
    let shift = |share: f64| lambda * (share - mean);
    let root = (2.0 * weighted_sum(counts, |share| shift(share).ln_1p())).sqrt();
    let wald = weighted_sum(counts, |share| (shift(share) / (1.0 + shift(share))).powi(2)).sqrt();
    root + (wald / root).ln() / root
}

/// Where `is_below` turns false.
pub(super) fn bisect(mut low: f64, mut high: f64, mut is_below: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..45 {
        let middle = f64::midpoint(low, high);
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    f64::midpoint(low, high)
}

pub(super) fn weighted_sum(weights: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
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

    /// The exact generalised ratio, since its normal approximation can end a test after a few lucky pairs.
    pub(super) fn log_likelihood_ratio(self, pairs: Pentanomial) -> f64 {
        log_likelihood(pairs, self.high) - log_likelihood(pairs, self.low)
    }

    pub(crate) fn verdict(self, pairs: Pentanomial) -> Verdict {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= Sprt::bound() => Verdict::H1,
            ratio if ratio <= -Sprt::bound() => Verdict::H0,
            _ => Verdict::Undecided,
        }
    }
}

/// The log-likelihood of `pairs`, up to a constant, under the likeliest distribution worth `elo`.
fn log_likelihood(pairs: Pentanomial, elo: f64) -> f64 {
    let (counts, mean) = (pairs.map(f64::from), expected_score(elo));
    let lambda = lagrange_multiplier(counts, mean);
    -weighted_sum(counts, |share| (lambda * (share - mean)).ln_1p())
}

/// The likeliest distribution with this `mean` divides each frequency by 1 + λ × (share − mean).
/// This finds λ, within the range that keeps every divisor positive.
fn lagrange_multiplier(counts: [f64; 5], mean: f64) -> f64 {
    bisect(-1.0 / (1.0 - mean), 1.0 / mean, |lambda| {
        weighted_sum(counts, |share| (share - mean) / (1.0 + lambda * (share - mean))) > 0.0
    })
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
