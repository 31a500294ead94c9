//! What the games of a tournament add up to.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::ratings::{Encounter, Rating, rate};
use super::schedule::{Pairing, Schedule};
use super::summary::rounded;
use super::{PlayedGame, Side, Summary, Tally, Terms};

pub(crate) struct Crosstable {
    commands: Vec<String>,
    schedule: Schedule,
    /// One for each pairing.
    matches: Vec<Summary>,
}

/// One engine's games against all its opponents.
#[derive(Default, Serialize)]
struct Totals {
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    points: f64,
    forfeits: u32,
    overrun_ms: u64,
}

/// A row of the table.
#[derive(Serialize)]
struct Standing<'a> {
    /// The engine's place on the command line, from 1.
    number: usize,
    command: &'a str,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    #[serde(flatten)]
    totals: Totals,
}

impl Crosstable {
    pub(crate) fn new(terms: &Terms) -> Crosstable {
        let schedule = terms.schedule();
        let matches = schedule.pairings.iter().map(|_| Summary::default()).collect();
        Crosstable { commands: terms.engines.clone(), schedule, matches }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        let with_players = |(pairing, summary): (Pairing, &Summary)| {
            let mut result = summary.to_json();
            result["players"] = json!(pairing.map(|engine| engine + 1));
            result
        };
        json!({
            "games": self.matches.iter().map(Summary::games).sum::<u32>(),
            "repeats": self.repeats(),
            "engines": self.standings(),
            "matches": Vec::from_iter(self.matches().map(with_players)),
        })
    }

    fn matches(&self) -> impl Iterator<Item = (Pairing, &Summary)> {
        self.schedule.pairings.iter().copied().zip(&self.matches)
    }

    fn repeats(&self) -> u32 {
        self.matches.iter().map(|summary| summary.repeats).sum()
    }

    /// An engine's games against the opponents that `counts` accepts.
    fn totals(&self, engine: usize, counts: impl Fn(usize) -> bool) -> Totals {
        let mut totals = Totals::default();
        for (pairing, summary) in self.matches() {
            let plays =
                |side: &Side| pairing[side.index()] == engine && counts(pairing[(!*side).index()]);
            let Some(side) = Side::ALL.into_iter().find(plays) else { continue };
            totals.games += summary.games();
            totals.wins += summary.wins(side);
            totals.draws += summary.draws();
            totals.losses += summary.wins(!side);
            totals.points += summary.points(side);
            totals.forfeits += summary.forfeits[side.index()];
            totals.overrun_ms = totals.overrun_ms.max(summary.overrun_ms[side.index()]);
        }
        totals
    }

    /// Best first.
    fn standings(&self) -> Vec<Standing<'_>> {
        let encounter = |(engines, summary): (Pairing, &Summary)| Encounter {
            engines,
            games: summary.games().into(),
            points: summary.points(Side::A),
            pairs: summary.pairs,
        };
        let ratings = rate(self.commands.len(), &Vec::from_iter(self.matches().map(encounter)));
        let standing = |(engine, Rating { elo, low, high }): (usize, Rating)| Standing {
            number: engine + 1,
            command: &self.commands[engine],
            elo: rounded(elo),
            elo_low: rounded(low),
            elo_high: rounded(high),
            totals: self.totals(engine, |_| true),
        };
        let mut standings: Vec<_> = ratings.into_iter().enumerate().map(standing).collect();
        standings.sort_by(|one, other| other.elo.total_cmp(&one.elo));
        standings
    }

    /// A row's cells, all but the command.
    fn cells(&self, row: &Standing, columns: &[Standing]) -> Vec<String> {
        let signed = |elo: f64| format!("{:+}", elo.round() + 0.0);
        let points = |Totals { games, points, .. }: &Totals| {
            if *games == 0 { "-".to_owned() } else { format!("{points}/{games}") }
        };
        let against = |column: &Standing| {
            points(&self.totals(row.number - 1, |opponent| opponent + 1 == column.number))
        };
        let summary = [
            row.number.to_string(),
            signed(row.elo),
            format!("{} to {}", signed(row.elo_low), signed(row.elo_high)),
            points(&row.totals),
            row.totals.forfeits.to_string(),
        ];
        summary.into_iter().chain(columns.iter().map(against)).collect()
    }
}

impl Tally for Crosstable {
    fn add(&mut self, game: &PlayedGame) {
        self.matches[self.schedule.index(game.number)].add(game);
    }

    fn brief(&self) -> String {
        let share = |totals: &Totals| totals.points / f64::from(totals.games.max(1));
        let all = (0..self.commands.len()).map(|engine| (engine, self.totals(engine, |_| true)));
        let leader = all.max_by(|(_, one), (_, other)| share(one).total_cmp(&share(other)));
        let (engine, Totals { points, games, .. }) = leader.expect("there are engines");
        format!("engine {} leads with {points}/{games}", engine + 1)
    }
}

impl fmt::Display for Crosstable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standings = self.standings();
        let titles = ["#", "Elo", "95% interval", "Points", "Forfeits"].map(str::to_owned);
        let opponents = standings.iter().map(|column| format!("v {}", column.number));
        let mut rows = vec![(Vec::from_iter(titles.into_iter().chain(opponents)), "Engine")];
        rows.extend(standings.iter().map(|row| (self.cells(row, &standings), row.command)));
        for (cells, command) in &rows {
            for (column, cell) in cells.iter().enumerate() {
                let width = rows.iter().map(|(cells, _)| cells[column].len()).fold(0, usize::max);
                write!(f, "{cell:>width$}  ")?;
            }
            writeln!(f, "{command}")?;
        }
        match self.repeats() {
            0 => Ok(()),
            repeats => writeln!(
                f,
                "Repeats: {repeats}, so the intervals are too narrow: use more openings"
            ),
        }
    }
}
