//! What the games of a match add up to.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde_json::json;

use super::played::pair_of;
use super::stats::{Pentanomial, elo, elo_interval};
use super::{PlayedGame, Side, Sprt, Verdict};

/// A running result.
pub(crate) trait Tally {
    fn add(&mut self, game: &PlayedGame);

    /// The result in a few words, for a progress line.
    fn brief(&self) -> String;

    /// Whether more games are needless.
    fn is_decided(&self) -> bool {
        false
    }
}

/// The result of a match, from A's side. The arrays of two hold A's value, then B's.
#[derive(Default)]
pub(crate) struct Summary {
    sprt: Option<Sprt>,
    /// Losses, draws and wins, which are worth their index in half points.
    outcomes: [u32; 3],
    pub(super) pairs: Pentanomial,
    /// The half points of each pair that still lacks a game.
    unpaired: HashMap<u32, usize>,
    pub(super) forfeits: [u32; 2],
    pub(super) overrun_ms: [u64; 2],
    distinct: HashSet<(Side, String)>,
    pub(super) repeats: u32,
}

impl Summary {
    pub(crate) fn new(sprt: Option<Sprt>) -> Summary {
        Summary { sprt, ..Summary::default() }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.sprt.map(|sprt| sprt.verdict(self.pairs))
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let [losses, draws, wins] = self.outcomes;
        let (low, high) = elo_interval(self.score(), self.pairs);
        let sprt = self.sprt.map(|sprt| {
            let llr = rounded(sprt.log_likelihood_ratio(self.pairs));
            json!({"low": sprt.low, "high": sprt.high, "llr": llr, "verdict": self.verdict()})
        });
        json!({
            "games": self.games(), "wins": wins, "draws": draws, "losses": losses,
            "elo": rounded(elo(self.score())), "elo_low": rounded(low), "elo_high": rounded(high),
            "pairs": self.pairs, "forfeits": self.forfeits, "overrun_ms": self.overrun_ms,
            "repeats": self.repeats, "sprt": sprt,
        })
    }

    pub(super) fn games(&self) -> u32 {
        self.outcomes.iter().sum()
    }

    pub(super) fn wins(&self, side: Side) -> u32 {
        self.outcomes[if side == Side::A { 2 } else { 0 }]
    }

    pub(super) fn draws(&self) -> u32 {
        self.outcomes[1]
    }

    pub(super) fn points(&self, side: Side) -> f64 {
        f64::from(self.wins(side)) + f64::from(self.draws()) / 2.0
    }

    fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points(Side::A) / f64::from(self.games()) }
    }
}

impl Tally for Summary {
    fn add(&mut self, game: &PlayedGame) {
        let half_points = game.winner.map_or(1, |winner| if winner == Side::A { 2 } else { 0 });
        self.outcomes[half_points] += 1;
        let pair = pair_of(game.number);
        match self.unpaired.remove(&pair) {
            Some(other) => self.pairs[half_points + other] += 1,
            None => drop(self.unpaired.insert(pair, half_points)),
        }
        match (game.forfeit, game.winner) {
            (Some(_), Some(winner)) => self.forfeits[(!winner).index()] += 1,
            _ => self.repeats += u32::from(!self.distinct.insert((game.black, game.moves.clone()))),
        }
        self.overrun_ms = [0, 1].map(|side| self.overrun_ms[side].max(game.overrun_ms[side]));
    }

    fn brief(&self) -> String {
        let [losses, draws, wins] = self.outcomes;
        let ratio = self.sprt.map(|sprt| sprt.log_likelihood_ratio(self.pairs));
        let ratio = ratio.map(|ratio| format!(", LLR {ratio:.2}")).unwrap_or_default();
        format!("+{wins} ={draws} -{losses}, Elo {:+.0}{ratio}", elo(self.score()))
    }

    fn is_decided(&self) -> bool {
        matches!(self.verdict(), Some(Verdict::H0 | Verdict::H1))
    }
}

/// To two decimals, and never −0.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { outcomes: [losses, draws, wins], pairs, forfeits, overrun_ms, .. } = *self;
        let (games, score) = (self.games(), self.score());
        let (low, high) = elo_interval(score, pairs);
        writeln!(f, "Games     {games}: A won {wins}, drew {draws}, lost {losses}")?;
        writeln!(f, "Score     {:.1}%", 100.0 * score)?;
        writeln!(f, "Elo       {:+.1}, 95% interval {low:+.1} to {high:+.1}", elo(score))?;
        writeln!(f, "Pairs     {pairs:?} with 0, 0.5, 1, 1.5 and 2 points")?;
        if let Some(sprt @ Sprt { low, high }) = self.sprt {
            let (verdict, ratio) = (sprt.verdict(pairs), sprt.log_likelihood_ratio(pairs));
            let bound = Sprt::bound();
            writeln!(f, "SPRT      {low} against {high}: {verdict}, LLR {ratio:.2} (±{bound:.2})")?;
        }
        if self.repeats > 0 {
            let repeats = self.repeats;
            writeln!(f, "Repeats   {repeats}, so the interval is too narrow: use more openings")?;
        }
        writeln!(f, "Forfeits  A {}, B {}", forfeits[0], forfeits[1])?;
        write!(f, "Overrun   at most A {} ms, B {} ms", overrun_ms[0], overrun_ms[1])
    }
}
