//! `wuzi train stats`

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::warn_of_damage;
use crate::train::games::scan;
use crate::train::stats::{Counts, Kind, Stats};

#[derive(clap::Args)]
pub(in crate::cli) struct StatsArgs {
    /// Files from `wuzi selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Print a line of JSON for each generation, rule and size
    #[arg(long)]
    json: bool,
}

impl StatsArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let mut stats = Stats::default();
        for path in &self.games {
            let mut read = || scan(File::open(path)?, |game, _| stats.add(&game));
            let damage = read()
                .with_context(|| format!("cannot read self-play games from {}", path.display()))?;
            warn_of_damage(path, &damage);
        }
        let out = &mut io::stdout().lock();
        Ok(if self.json { write_json(out, &stats) } else { write_table(out, &stats) }?)
    }
}

fn write_json(out: &mut impl Write, stats: &Stats) -> io::Result<()> {
    stats.rows().try_for_each(|(Kind { generation, rule, size }, counts)| {
        let mut row = json!(counts);
        row["generation"] = json!(generation);
        (row["rule"], row["size"]) = (json!(rule.to_string()), json!(size));
        writeln!(out, "{row}")
    })
}

fn write_table(out: &mut impl Write, stats: &Stats) -> io::Result<()> {
    writeln!(
        out,
        "generation  rule        size     games   positions  black  drawn  proved   nodes"
    )?;
    for (Kind { generation, rule, size }, counts) in stats.rows() {
        let generation = generation.map_or("-".to_owned(), |number| number.to_string());
        write_row(out, &format!("{generation:12}{:12}{size:4}", rule.to_string()), counts)?;
    }
    write_row(out, "all", stats.rows().map(|(_, counts)| counts).sum())
}

fn write_row(out: &mut impl Write, name: &str, counts: Counts) -> io::Result<()> {
    let Counts { games, positions, black_wins, draws, proved, nodes } = counts;
    let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
    writeln!(
        out,
        "{name:28}{games:10}{positions:12}{:6.1}%{:6.1}%{:7.1}%{:8}",
        percent(black_wins, games),
        percent(draws, games),
        percent(proved, positions),
        nodes / positions.max(1),
    )
}
