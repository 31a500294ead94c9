//! Elo ratings for many engines at once, by the Bradley-Terry model.
//!
//! Inside this file a rating is a logit: a lead of r expects a score of 1 / (1 + e^−r).

use std::f64::consts::LN_10;

use super::schedule::Pairing;
use super::stats::{Pentanomial, QUANTILE, bisect, weighted_sum};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// A normal prior with a deviation of 1000 Elo. It keeps the rating after a clean sweep finite,
/// and makes the ratings average 0.
const PRIOR_PRECISION: f64 = (ELO_PER_LOGIT / 1000.0) * (ELO_PER_LOGIT / 1000.0);
/// So many pairs of coin tosses are added to the scatter, or a few ties would pass for certainty.
const PRIOR_PAIRS: f64 = 4.0;

/// What one pairing played, from A's side.
pub(super) struct Encounter {
    pub(super) engines: Pairing,
    pub(super) games: f64,
    pub(super) points: f64,
    pub(super) pairs: Pentanomial,
}

/// An engine's Elo above the average of all, and its 95% interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    pub(super) elo: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

/// The likeliest ratings, with profile likelihood intervals, which hold for lopsided results too.
pub(super) fn rate(engines: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let model = Model { encounters, pull: vec![0.0; engines] };
    let best = model.fit(vec![0.0; engines]);
    let rating = |engine: usize| {
        let floor = model.log_posterior(&best) - fall(engine, encounters, &best);
        // A pull on one rating gives the likeliest ratings that have it so far out.
        let bound = |sign: f64| {
            let mut ratings = best.clone();
            bisect(-10.0, 10.0, |log_force| {
                let force = sign * log_force.exp();
                let mut pull = vec![-force / engines as f64; engines];
                pull[engine] += force;
                ratings = Model { encounters, pull }.fit(ratings.clone());
                model.log_posterior(&ratings) > floor
            });
            ratings[engine] * ELO_PER_LOGIT
        };
        Rating { elo: best[engine] * ELO_PER_LOGIT, low: bound(-1.0), high: bound(1.0) }
    };
    (0..engines).map(rating).collect()
}

/// How far the log posterior falls at the ends of an engine's interval. That grows with how widely
/// its pairs scatter, against pairs of independent games with no draws.
fn fall(engine: usize, encounters: &[Encounter], ratings: &[f64]) -> f64 {
    let (mut seen, mut expected, mut count) = (PRIOR_PAIRS / 2.0, PRIOR_PAIRS / 2.0, PRIOR_PAIRS);
    for encounter in encounters.iter().filter(|encounter| encounter.engines.contains(&engine)) {
        let (score, pairs) = (encounter.expected_score(ratings), encounter.pairs.map(f64::from));
        seen += weighted_sum(pairs, |share| (2.0 * (share - score)).powi(2));
        expected += weighted_sum(pairs, |_| 2.0 * score * (1.0 - score));
        count += weighted_sum(pairs, |_| 1.0);
    }
    // The scatter is an estimate from the pairs that the rating was fitted to. So it gets Bessel's
    // correction, and Student's quantile to first order.
    let freedom = count - 1.0;
    let quantile = QUANTILE + (QUANTILE.powi(3) + QUANTILE) / (4.0 * freedom);
    quantile.powi(2) / 2.0 * (seen / expected) * (count / freedom)
}

impl Encounter {
    fn lead(&self, ratings: &[f64]) -> f64 {
        ratings[self.engines[0]] - ratings[self.engines[1]]
    }

    fn expected_score(&self, ratings: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(ratings)).exp())
    }

    fn log_likelihood(&self, ratings: &[f64]) -> f64 {
        let lead = self.lead(ratings);
        self.points * lead - self.games * (lead.max(0.0) + (-lead.abs()).exp().ln_1p())
    }
}

struct Model<'a> {
    encounters: &'a [Encounter],
    /// A Lagrange multiplier for each rating.
    pull: Vec<f64>,
}

impl Model<'_> {
    fn log_posterior(&self, ratings: &[f64]) -> f64 {
        let own = |(rating, pull): (&f64, &f64)| rating * (pull - PRIOR_PRECISION * rating / 2.0);
        let games = self.encounters.iter().map(|encounter| encounter.log_likelihood(ratings));
        ratings.iter().zip(&self.pull).map(own).chain(games).sum()
    }

    /// Climbs to the maximum by Newton's method, halving any step that overshoots.
    fn fit(&self, mut ratings: Vec<f64>) -> Vec<f64> {
        loop {
            let (height, step) = (self.log_posterior(&ratings), self.newton_step(&ratings));
            let length = step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
            let scales = (0..).map(|halvings| 0.5_f64.powi(halvings));
            let better = scales
                .take_while(|scale| scale * length > 1e-6)
                .map(|scale| ratings.iter().zip(&step).map(|(at, by)| at + scale * by).collect())
                .find(|next: &Vec<f64>| self.log_posterior(next) > height);
            match better {
                Some(next) => ratings = next,
                None => return ratings,
            }
        }
    }

    fn newton_step(&self, ratings: &[f64]) -> Vec<f64> {
        let engines = ratings.len();
        // Each row holds the curvature, and then the slope.
        let mut rows = vec![vec![0.0; engines + 1]; engines];
        for (engine, row) in rows.iter_mut().enumerate() {
            row[engine] = PRIOR_PRECISION;
            row[engines] = self.pull[engine] - PRIOR_PRECISION * ratings[engine];
        }
        for encounter in self.encounters {
            let ([a, b], score) = (encounter.engines, encounter.expected_score(ratings));
            let surplus = encounter.points - encounter.games * score;
            let information = encounter.games * score * (1.0 - score);
            for (own, other, surplus) in [(a, b, surplus), (b, a, -surplus)] {
                rows[own][own] += information;
                rows[own][other] -= information;
                rows[own][engines] += surplus;
            }
        }
        solve(rows)
    }
}

/// Gauss-Jordan elimination. The diagonal dominates, so no pivot is small.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for column in 0..rows.len() {
        let pivot: Vec<f64> = rows[column].iter().map(|cell| cell / rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).skip(column).for_each(|(cell, by)| *cell -= factor * by);
        }
        rows[column] = pivot;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}

#[cfg(test)]
mod tests;
