use rand::RngExt;

use super::*;
use crate::arena::schedule::{Schedule, System};
use crate::arena::stats::{elo, elo_interval};
use crate::random::generator;

fn encounter(engines: Pairing, pairs: Pentanomial) -> Encounter {
    let counts = pairs.map(f64::from);
    let (games, points) =
        (weighted_sum(counts, |_| 2.0), weighted_sum(counts, |share| 2.0 * share));
    Encounter { engines, games, points, pairs }
}

#[test]
fn two_engines_get_the_lead_and_the_interval_of_their_match() {
    let pairs = [50, 200, 350, 300, 100];
    let Rating { elo: lead, low, high } = rate(2, &[encounter([0, 1], pairs)])[0];
    let (match_low, match_high) = elo_interval(0.55, pairs);
    for (half, whole) in [(lead, elo(0.55)), (low, match_low), (high, match_high)] {
        assert!((2.0 * half - whole).abs() < 0.5, "{half} is not half of {whole}");
    }
}

#[test]
fn leads_add_up_along_a_chain() {
    // A score of 75% is a lead of 190.8.
    let chain = [[0, 1], [1, 2]].map(|engines| encounter(engines, [0, 0, 0, 5000, 0]));
    let ratings = rate(3, &chain);
    for (rating, expected) in ratings.iter().zip([190.8, 0.0, -190.8]) {
        assert!((rating.elo - expected).abs() < 0.1, "{ratings:?}");
    }
}

#[test]
fn a_long_sweep_proves_a_lead_and_a_short_one_does_not() {
    let sweep = |pairs| rate(2, &[encounter([0, 1], [0, 0, 0, 0, pairs])])[0];
    assert!(sweep(1).low < 0.0 && sweep(10).low > 150.0);
    assert!(sweep(5_000_000).high < 2500.0);
}

#[test]
fn an_engine_without_games_could_have_any_rating() {
    let idle = rate(3, &[encounter([0, 1], [0, 0, 9, 0, 0])])[2];
    assert!(idle.low < -1000.0 && idle.high > 1000.0, "{idle:?}");
}

#[test]
fn the_intervals_hold_the_true_ratings_95_times_in_100() {
    let truth = [250.0, 50.0, 0.0, -300.0];
    let mut random = generator(Some(1));
    // Whether a game is two half games, which makes draws.
    for (system, pairs, draws) in [
        (System::RoundRobin, 3, false),
        (System::RoundRobin, 100, true),
        (System::Gauntlet, 10, true),
        (System::Gauntlet, 100, false),
    ] {
        let mut held = 0;
        for _ in 0..250 {
            let play = |&[a, b]: &Pairing| {
                let score = 1.0 / (1.0 + f64::exp((truth[b] - truth[a]) / ELO_PER_LOGIT));
                let (tosses, worth) = if draws { (4, 1) } else { (2, 2) };
                let mut counts = [0; 5];
                for _ in 0..pairs {
                    counts[worth * (0..tosses).filter(|_| random.random_bool(score)).count()] += 1;
                }
                encounter([a, b], counts)
            };
            let encounters = Vec::from_iter(Schedule::new(4, system).pairings.iter().map(play));
            let ratings = rate(4, &encounters).into_iter().zip(truth);
            held += ratings.filter(|(rating, elo)| (rating.low..rating.high).contains(elo)).count();
        }
        // A short tournament's intervals may be wider than they need be.
        let most = if pairs == 100 { 975 } else { 1000 };
        assert!((930..=most).contains(&held), "{held} in 1000 for {system:?} of {pairs} pairs");
    }
}
