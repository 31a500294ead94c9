use std::collections::HashMap;

use proptest::prelude::*;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use super::*;
use crate::game::samples::for_all;
use crate::random::generator;

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.001, "{found} is not {expected}");
}

#[test]
fn elo_follows_the_logistic_curve() {
    assert_near(elo(0.5), 0.0);
    assert_near(elo(10.0 / 11.0), 400.0);
    assert_near(elo(0.25), -190.8485);
    assert_eq!([elo(-0.1), elo(0.0), elo(1.0), elo(1.1)], [-1200.0, -1200.0, 1200.0, 1200.0]);
}

fn mean(weights: Pentanomial) -> f64 {
    weighted_sum(weights.map(f64::from), |share| share) / f64::from(weights.iter().sum::<u32>())
}

#[test]
fn the_interval_comes_from_the_scatter_of_the_pairs() {
    // Many pairs give the normal interval: mean 0.55 and variance 0.06625 make 0.55 ± 0.000504.
    let (low, high) = elo_interval(0.55, [50_000, 200_000, 350_000, 300_000, 100_000]);
    assert_near((0.55 - expected_score(low)) * 100.0, 0.0504);
    assert_near((expected_score(high) - 0.55) * 100.0, 0.0504);
}

#[test]
fn three_wins_and_a_draw_prove_no_lead() {
    assert!(elo_interval(0.875, [0, 0, 0, 1, 1]).0 < -300.0);
}

/// The saddlepoint's slow twin: the exact chance that the randomly weighted mean is below `bound`.
/// The weights are exponential waits, so the pairs above the bound race those below it.
fn chance_below(pairs: Pentanomial, bound: f64) -> f64 {
    let each = pairs.into_iter().zip(SHARES).flat_map(|(n, share)| vec![share; n as usize]);
    let (above, below): (Vec<f64>, Vec<f64>) = each.chain([0.0]).partition(|&share| share > bound);
    let mut chances = vec![1.0; below.len()];
    for gain in above.iter().map(|share| share - bound) {
        let mut chance = 0.0;
        for (later, loss) in chances.iter_mut().zip(below.iter().map(|share| bound - share)) {
            chance = (loss * *later + gain * chance) / (loss + gain);
            *later = chance;
        }
    }
    chances[below.len() - 1]
}

#[test]
fn the_saddlepoint_is_close_to_the_exact_tail() {
    let count = prop_oneof![Just(0), 0..3_u32, 0..60_u32];
    for_all(300, prop::array::uniform5(count), |pairs| {
        prop_assume!(pairs[1..] != [0; 4]);
        let tail = chance_below(pairs, mean(pairs) * assured_part(pairs));
        prop_assert!((tail - TAIL).abs() < 0.002, "{}", tail);
        Ok(())
    });
}

#[test]
fn the_interval_covers_the_true_elo_in_95_matches_of_100() {
    const MATCHES: u32 = 1000;
    let random = &mut generator(Some(1));
    let mut intervals = HashMap::new();
    // Even, drawish, lopsided, all or nothing, and a sweep with rare upsets.
    for odds in
        [[1, 4, 6, 4, 1], [1, 3, 90, 2, 4], [1, 2, 20, 17, 60], [2, 0, 0, 0, 3], [1, 0, 1, 0, 30]]
    {
        let (truth, kinds) = (elo(mean(odds)), WeightedIndex::new(odds).unwrap());
        for length in [2, 3, 4, 6, 10, 20, 50, 300] {
            let mut covered = 0;
            for _ in 0..MATCHES {
                let mut pairs = [0; 5];
                (0..length).for_each(|_| pairs[kinds.sample(random)] += 1);
                let interval = || elo_interval(mean(pairs), pairs);
                let &mut (low, high) = intervals.entry(pairs).or_insert_with(interval);
                covered += u32::from((low..=high).contains(&truth));
            }
            println!("{odds:?}, {length} pairs: {covered} of {MATCHES}");
            // Chance alone moves the count by 7 or so.
            assert!(covered >= 940 && (length < 300 || covered <= 990));
        }
    }
}

#[test]
fn equal_pairs_still_leave_doubt() {
    // Ten equal pairs may hide a share 1 − 0.025^0.1 = 0.3085 of others.
    assert_near(elo_interval(1.0, [0, 0, 0, 0, 10]).0, 140.2172);
    assert_near(elo_interval(0.5, [0, 0, 10, 0, 0]).1, 110.7915);
    assert_eq!(elo_interval(1.0, [0; 5]), (-1200.0, 1200.0));
}

#[test]
fn pairs_won_or_lost_whole_give_the_ratio_of_a_coin() {
    let sprt = Sprt { low: 0.0, high: 400.0 };
    let (heads, tails) = ((10.0 / 11.0 / 0.5f64).ln(), (1.0 / 11.0 / 0.5f64).ln());
    assert_near(sprt.log_likelihood_ratio([3, 0, 0, 0, 17]), 17.0 * heads + 3.0 * tails);
    assert_near(sprt.log_likelihood_ratio([0, 0, 0, 0, 6]), 6.0 * heads);
    assert_near(sprt.log_likelihood_ratio([6, 0, 0, 0, 0]), 6.0 * tails);
    assert_near(sprt.log_likelihood_ratio([0; 5]), 0.0);
}

/// The figures come from maximising each likelihood directly, with a general optimiser.
#[test]
fn the_ratio_matches_worked_numbers() {
    let cases = [
        ([5, 20, 35, 30, 10], "0,10", 0.8982, Verdict::Undecided),
        ([50, 200, 350, 300, 100], "0,10", 8.9816, Verdict::H1),
        ([120, 30, 400, 25, 80], "-5,5", -3.7466, Verdict::H0),
        ([2, 0, 30, 0, 9], "0,30", 1.7861, Verdict::Undecided),
    ];
    for (pairs, bounds, ratio, verdict) in cases {
        let sprt: Sprt = bounds.parse().unwrap();
        assert_near(sprt.log_likelihood_ratio(pairs), ratio);
        assert_eq!(sprt.verdict(pairs), verdict);
    }
    assert_near(Sprt::bound(), 2.9444);
}

#[test]
fn senseless_bounds_are_refused() {
    for text in ["5", "5,5", "10,0", "0,nan", "0,inf", "a,b", "0,5,9"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
}
