//! Whether one player is better than another, by an SPRT on fresh openings. A folder keeps the
//! test, so that it goes on after a kill.

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::openings::{self, Generator};
use super::stats::{elo, elo_interval};
use super::{
    Allowance, Contest, EngineCommand, Journal, Results, Side, Sprt, Summary, Tally, Terms, Verdict,
};
use crate::engine::{Engine, Options};
use crate::game::{Origin, Rule, pos_string};
use crate::output;
use crate::random::generator;
use crate::search::Stop;
use crate::study::opening::OpeningRequest;

const OPENING_STONES: [usize; 3] = [4, 5, 6];
const OPENING_NODES: u64 = 8000;
const OPENING_TOLERANCE: i32 = 60;

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) folder: PathBuf,
    pub(crate) sprt: Sprt,
    /// The test ends undecided after this many games.
    pub(crate) games: u32,
    pub(crate) allowance: Allowance,
    pub(crate) rule: Rule,
    pub(crate) size: usize,
    /// Decides the openings.
    pub(crate) seed: u64,
}

/// What a test showed of the first player.
#[derive(Serialize, Deserialize)]
pub(crate) struct Finding {
    /// It is the better: by the test, or else by the whole interval.
    pub(crate) accepted: bool,
    /// Its whole interval lies below 0.
    #[serde(default)]
    pub(crate) worse: bool,
    /// The lines for a commit message.
    pub(crate) summary: String,
}

impl Trial {
    pub(crate) fn results_path(&self) -> PathBuf {
        self.folder.join("results.jsonl")
    }

    /// Nearly every game that fills half of the board is a draw, and such games are the slowest.
    pub(crate) fn draw_after(&self) -> usize {
        self.size.pow(2) / 2
    }

    /// The file of openings, which is made if need be: one for each pair, of each length in turn.
    pub(crate) fn openings_path(&self) -> Result<PathBuf> {
        let path = self.folder.join("openings.txt");
        if !path.exists() {
            let count = (self.games as usize).div_ceil(2 * OPENING_STONES.len());
            let lists = thread::scope(|scope| {
                let makers = OPENING_STONES.map(|n| scope.spawn(move || self.openings(n, count)));
                makers.map(|maker| maker.join().expect("making openings does not panic"))
            });
            let lists = lists.into_iter().collect::<Result<Vec<_>>>()?;
            let lines = (0..count).flat_map(|at| lists.iter().map(move |list| list[at].as_str()));
            output::replace(&path, String::from_iter(lines).as_bytes())?;
        }
        Ok(path)
    }

    fn openings(&self, stones: usize, count: usize) -> Result<Vec<String>> {
        let (&Trial { size, rule, .. }, seed) = (self, Some(self.seed));
        let request = OpeningRequest {
            size,
            rule,
            stones,
            nodes: OPENING_NODES,
            tolerance: OPENING_TOLERANCE,
        };
        let engine = Engine::new(Options { seed, ..Options::default() })?;
        let mut openings = Generator::new(engine, generator(seed), request);
        (0..count).map(|_| Ok(pos_string(openings.find()?.moves()) + "\n")).collect()
    }

    /// Plays the games that the folder lacks, and reports the share that is done.
    pub(crate) fn play(
        &self,
        players: [EngineCommand; 2],
        concurrency: usize,
        mut report: impl FnMut(f64),
    ) -> Result<Finding> {
        let path = self.results_path();
        let openings =
            openings::read(&self.openings_path()?, Origin::Top.on(self.size), self.rule)?;
        // A test that was begun elsewhere names the same players by other paths.
        let terms = stored_terms(&path)?.unwrap_or_else(|| Terms {
            engines: players.iter().map(ToString::to_string).collect(),
            system: None,
            rule: self.rule,
            size: self.size,
            limits: [self.allowance; 2],
            increment_ms: 0,
            margin_ms: 1000,
            memory_mb: 100,
            draw_after: Some(self.draw_after()),
            openings: openings::digest(&openings),
        });
        let (mut journal, earlier) = Journal::of_results(&path, &terms)?;
        let mut summary = Summary::new(Some(self.sprt));
        earlier.games.iter().for_each(|game| summary.add(game));
        let contest = Contest { commands: players.into(), terms, openings, stop: Stop::default() };
        let mut numbers = contest.numbers(self.games, None);
        numbers.retain(|&number| !earlier.contains(number));
        if !summary.is_decided() {
            contest.play(numbers, &earlier.games, concurrency, |game| {
                journal.append_game(&game)?;
                summary.add(&game);
                report(f64::from(summary.games()) / f64::from(self.games));
                if summary.is_decided() {
                    contest.stop.raise();
                }
                Ok(())
            })?;
        }
        Ok(Finding::of(&summary, self.sprt, &contest.terms))
    }
}

fn stored_terms(path: &Path) -> Result<Option<Terms>> {
    let mut results = Results::default();
    if path.exists() {
        results.add_file(path)?;
    }
    Ok(results.terms)
}

impl Finding {
    fn of(summary: &Summary, sprt: Sprt, terms: &Terms) -> Finding {
        let (&Summary { pairs, forfeits, repeats, .. }, games) = (summary, summary.games());
        let score = summary.points(Side::A) / f64::from(games);
        let ((low, high), verdict) = (elo_interval(score, pairs), sprt.verdict(pairs));
        let limit = match terms.limits[0] {
            Allowance { time_ms: Some(time), .. } => format!("{time} ms"),
            Allowance { nodes, .. } => format!("{} nodes", nodes.unwrap_or_default()),
        };
        let ([wins, losses], draws) = (Side::ALL.map(|side| summary.wins(side)), summary.draws());
        let (Terms { rule, size, .. }, ratio) = (terms, sprt.log_likelihood_ratio(pairs));
        let mut lines = vec![
            format!("Match: {rule} {size}, {limit} a move, {games} games, {wins}-{draws}-{losses}"),
            format!("Elo: {:+.0} ({low:+.0} to {high:+.0})", elo(score)),
            format!("SPRT: {verdict}, LLR {ratio:.2} for {} against {} Elo", sprt.low, sprt.high),
        ];
        lines.extend((forfeits != [0, 0]).then(|| format!("Forfeits: {forfeits:?}")));
        lines.extend((repeats > 0).then(|| format!("Repeated games: {repeats}")));
        Finding {
            accepted: shows_a_gain(verdict, low, forfeits),
            worse: high < 0.0,
            summary: lines.join("\n"),
        }
    }
}

/// A forfeit says nothing about play.
fn shows_a_gain(verdict: Verdict, least_elo: f64, forfeits: [u32; 2]) -> bool {
    forfeits == [0, 0]
        && (verdict == Verdict::H1 || verdict == Verdict::Undecided && least_elo > 0.0)
}

#[cfg(test)]
mod tests {
    use super::Verdict::{H0, H1, Undecided};
    use super::shows_a_gain;

    #[test]
    fn only_a_shown_gain_is_accepted() {
        for (verdict, least, accepted) in
            [(H1, -1.0, true), (H0, 1.0, false), (Undecided, 1.0, true), (Undecided, -1.0, false)]
        {
            assert_eq!(shows_a_gain(verdict, least, [0, 0]), accepted);
            assert!(!shows_a_gain(verdict, least, [0, 1]));
        }
    }
}
