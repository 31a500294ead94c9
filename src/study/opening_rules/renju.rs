//! Advice under renju's opening rules.
//!
//! White keeps the worst of the fifth moves on offer, so an offer of n is worth Black's n-th best.
//! A player whose opponent may swap next aims for a level position, and any other for the best.

use rand::seq::IndexedRandom;

use super::OpeningRule::{Soosyrv, Taraguchi};
use super::probe::{Probe, Probed, after, imbalance};
use super::stage::is_in_square;
use super::{Advice, Stage};
use crate::game::{Game, Point, Twins};

/// The stones of one of the 26 openings.
const OPENING: usize = 3;
/// The most fifth moves that are weighed for a declaration under Yamaguchi.
const MOST_DECLARED: usize = 12;
/// An opening is judged by White's best few fourth moves: one for so many nodes, up to a limit.
const NODES_FOR_A_FOURTH: u64 = 2000;
const MOST_FOURTHS: u64 = 10;

pub(super) fn advise(probe: &mut Probe, stage: &Stage, nodes: u64) -> Probed<Advice> {
    let game = &stage.game;
    if !stage.said.offers.is_empty() {
        return keep(probe, game, &stage.said.offers, nodes);
    }
    Ok(match (stage.rule, stage.stones(), stage.offer_size()) {
        // White's fourth move and its declaration can level any opening.
        (Soosyrv(_), ..OPENING, _) => at_random(probe, game, OPENING),
        (Taraguchi(_), stones @ ..OPENING, _) => {
            at_random(probe, game, stones + 1).unless_lopsided(stage)
        }
        (Soosyrv(most), OPENING, _) => {
            level_fourth(probe, game, most, nodes)?.unless_lopsided(stage)
        }
        // If some offer of up to n is level, an offer of n gains nothing and a level fifth exists.
        (Taraguchi(most), OPENING, _) => {
            let advice = level_fourth(probe, game, most, nodes)?;
            Advice { declare: None, ..advice }.unless_lopsided(stage)
        }
        (_, OPENING, Some(count)) => best_fourth(probe, game, count, nodes)?.unless_behind(stage),
        (_, ..=OPENING, count) => level_opening(probe, game, count, nodes)?,
        (Soosyrv(most), _, None) => level_declaration(&fifth_rates(probe, game, most, nodes)?),
        (Taraguchi(count), 4, _) => offer_or_level_fifth(probe, stage, count, nodes)?,
        (_, 4, Some(count)) => offer(probe, game, count, nodes)?.unless_behind(stage),
        _ => {
            let (point, rate) = probe.best(game, nodes)?;
            Advice::to_place(vec![point], rate).unless_behind(stage)
        }
    })
}

/// The empty points of the next stone's central square, with twins counted once.
fn square(game: &Game) -> Vec<Point> {
    let inside = |&point: &Point| is_in_square(game, point, game.stones().len());
    Twins::among_stones(game).part(game.board().empty_points().filter(inside)).0
}

/// Every distinct way to go on until there are `stones`.
pub(super) fn openings(game: &Game, stones: usize) -> Vec<Game> {
    if game.stones().len() == stones {
        return vec![game.clone()];
    }
    square(game).into_iter().flat_map(|point| openings(&after(game, point), stones)).collect()
}

fn added(game: &Game, later: &Game) -> Vec<Point> {
    later.moves().skip(game.stones().len()).collect()
}

fn at_random(probe: &mut Probe, game: &Game, stones: usize) -> Advice {
    let openings = openings(game, stones);
    let opening = openings.choose(&mut probe.random).expect("each square has room");
    Advice { place: added(game, opening), ..Advice::default() }
}

/// What offers of 1 to `most` fifth moves are worth.
fn fifth_rates(probe: &mut Probe, game: &Game, most: usize, nodes: u64) -> Probed<Vec<f64>> {
    Ok(probe.ranked(game, most, nodes)?.into_iter().map(|(_, rate)| rate).collect())
}

/// The number whose offer is the most level, given what each is worth.
fn level_declaration(rates: &[f64]) -> Advice {
    let numbers = (1..).zip(rates.iter().copied());
    let level = numbers.min_by(|one, other| imbalance(one.1).total_cmp(&imbalance(other.1)));
    let (declare, black_win_rate) = level.unzip();
    Advice { declare, black_win_rate, ..Advice::default() }
}

fn with_imbalance(advice: Advice) -> (f64, Advice) {
    (advice.black_win_rate.map_or(0.0, imbalance), advice)
}

/// The opening that is the most level after White's best fourth move. With no `count` of fifth
/// moves, that is declared too.
fn level_opening(
    probe: &mut Probe,
    game: &Game,
    count: Option<usize>,
    nodes: u64,
) -> Probed<Advice> {
    probe.cheapest(openings(game, OPENING), nodes, |probe, opening, nodes| {
        let rates = opening_rates(probe, opening, count.unwrap_or(MOST_DECLARED), nodes)?;
        let place = added(game, opening);
        Ok(with_imbalance(match count {
            Some(count) => Advice::to_place(place, rates[count - 1]),
            None => Advice { place, ..level_declaration(&rates) },
        }))
    })
}

/// What an opening is worth with 1 to `most` fifth moves, if White knows the number.
fn opening_rates(probe: &mut Probe, game: &Game, most: usize, nodes: u64) -> Probed<Vec<f64>> {
    let fourths = (nodes / NODES_FOR_A_FOURTH).clamp(1, MOST_FOURTHS);
    let mut least = vec![1.0_f64; most];
    for (fourth, _) in probe.ranked(game, fourths as usize, nodes / 4)? {
        let rates = fifth_rates(probe, &after(game, fourth), most, nodes / 4 * 3 / fourths)?;
        least.iter_mut().zip(rates).for_each(|(least, rate)| *least = least.min(rate));
    }
    Ok(least)
}

fn best_fourth(probe: &mut Probe, game: &Game, count: usize, nodes: u64) -> Probed<Advice> {
    probe.cheapest(square(game), nodes, |probe, &fourth, nodes| {
        let rate = fifth_rates(probe, &after(game, fourth), count, nodes)?[count - 1];
        Ok((rate, Advice::to_place(vec![fourth], rate)))
    })
}

fn level_fourth(probe: &mut Probe, game: &Game, most: usize, nodes: u64) -> Probed<Advice> {
    probe.cheapest(square(game), nodes, |probe, &fourth, nodes| {
        let rates = fifth_rates(probe, &after(game, fourth), most, nodes)?;
        Ok(with_imbalance(Advice { place: vec![fourth], ..level_declaration(&rates) }))
    })
}

fn offer(probe: &mut Probe, game: &Game, count: usize, nodes: u64) -> Probed<Advice> {
    let (offer, rates): (Vec<_>, Vec<_>) = probe.ranked(game, count, nodes)?.into_iter().unzip();
    Ok(Advice { offer, black_win_rate: rates.last().copied(), ..Advice::default() })
}

/// Under Taraguchi, White cannot swap after an offer, but can after a single fifth move.
fn offer_or_level_fifth(
    probe: &mut Probe,
    stage: &Stage,
    count: usize,
    mut nodes: u64,
) -> Probed<Advice> {
    let game = &stage.game;
    if stage.may_swap() {
        nodes /= 2;
        let advice = offer(probe, game, count, nodes)?.unless_behind(stage);
        if advice.swap == Some(false) {
            return Ok(advice);
        }
    }
    let advice = probe.cheapest(square(game), nodes, |probe, &fifth, nodes| {
        let (_, rate) = probe.best(&after(game, fifth), nodes)?;
        Ok(with_imbalance(Advice::to_place(vec![fifth], rate)))
    })?;
    Ok(advice.unless_lopsided(stage))
}

fn keep(probe: &mut Probe, game: &Game, offers: &[Point], nodes: u64) -> Probed<Advice> {
    probe.cheapest(offers.to_vec(), nodes, |probe, &fifth, nodes| {
        let (sixth, rate) = probe.best(&after(game, fifth), nodes)?;
        Ok((rate, Advice { keep: Some(fifth), ..Advice::to_place(vec![sixth], rate) }))
    })
}
