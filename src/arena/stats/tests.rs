use super::*;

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

#[test]
fn the_interval_comes_from_the_scatter_of_the_pairs() {
    // 100 pairs with mean 0.55 and variance 0.06625: 0.55 ± 1.96 × √0.0006625 = 0.55 ± 0.050448.
    let (low, high) = elo_interval(0.55, [5, 20, 35, 30, 10]);
    assert_near(low, -0.3111);
    assert_near(high, 70.7606);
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
