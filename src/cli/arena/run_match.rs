//! `wuzi match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::value_parser;
use indicatif::ProgressBar;

use super::archive::ArchiveFlags;
use super::report::ReportFlags;
use crate::arena::{
    Allowance, EngineCommand, Match, PlayedGame, Summary, Terms, Verdict, openings,
};
use crate::cli::engine_flags::BoardFlags;
use crate::cli::interrupt::interrupted;
use crate::cli::progress::progress_bar;
use crate::search::Stop;
use crate::shard::Shard;

const DEFAULT_TIME_MS: u32 = 1000;
/// How often an unattended match says how it stands.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(in crate::cli) struct MatchArgs {
    /// The command of a Gomocup engine, or after `baseline:` of a baseline-protocol one
    a: EngineCommand,
    /// The opponent's command
    b: EngineCommand,
    /// How many games to play, two from each opening
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    board: BoardFlags,
    /// One opening a line, as pos strings or Gomocup offsets [default: the empty board]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Call a game drawn once this many stones are on the board
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// How many games to play at once
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play only part K of N of the games
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    archive: ArchiveFlags,
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(clap::Args)]
struct LimitFlags {
    /// Milliseconds for a move [default: 1000, when no other limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    time_ms: Option<u32>,
    /// Nodes for a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Milliseconds on each side's game clock
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    clock_ms: Option<u32>,
    /// Milliseconds added to the clock after each move
    #[arg(long, value_name = "MS", default_value_t = 0, requires = "clock_ms")]
    increment_ms: u32,
    /// Another --time-ms for B, as a handicap
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    time_ms_b: Option<u32>,
    /// Another --nodes for B
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes_b: Option<u64>,
    /// How late a move may be before it forfeits
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    margin_ms: u32,
    /// The memory that each Gomocup engine is told to keep to; 0 is no limit
    #[arg(long, value_name = "MB", default_value_t = 100)]
    memory_mb: u32,
}

impl LimitFlags {
    fn allowances(&self) -> [Allowance; 2] {
        let allowance = |time_ms: Option<u32>, nodes: Option<u64>| {
            let endless = nodes.is_none() && self.clock_ms.is_none();
            let time_ms = time_ms.or(endless.then_some(DEFAULT_TIME_MS));
            Allowance { time_ms, nodes, clock_ms: self.clock_ms }
        };
        let b = allowance(self.time_ms_b.or(self.time_ms), self.nodes_b.or(self.nodes));
        [allowance(self.time_ms, self.nodes), b]
    }
}

impl MatchArgs {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let contest = self.contest()?;
        let (mut archive, earlier) = self.archive.open(&contest.terms)?;
        let mut summary = Summary::new(&earlier.games, self.report.sprt);
        let decided = self.is_decided(&summary);
        let wanted = |&number: &u32| !decided && !earlier.contains(number);
        let numbers: Vec<u32> = Match::schedule(self.games, self.shard).filter(wanted).collect();

        let stop = contest.stop.clone();
        ctrlc::set_handler(move || stop.raise())?;
        let mut progress = Progress { bar: progress_bar(numbers.len()), logged: Instant::now() };
        progress.bar.tick();
        let played = contest.play(numbers, self.concurrency.into(), |game| {
            archive.add(&game)?;
            summary.add(&game);
            progress.show(&game, &summary);
            if self.is_decided(&summary) {
                contest.stop.raise();
            }
            Ok(())
        });
        progress.bar.finish_and_clear();
        played?;

        self.report.print(&contest.terms, &summary)?;
        if contest.stop.is_raised() && !self.is_decided(&summary) {
            return Ok(interrupted("only the finished games count"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// A shard plays on: were each to stop at its own verdict, their sum would be biased.
    fn is_decided(&self, summary: &Summary) -> bool {
        self.shard.is_none() && matches!(summary.verdict(), Some(Verdict::H0 | Verdict::H1))
    }

    fn contest(&self) -> anyhow::Result<Match> {
        let commands = [self.a.clone(), self.b.clone()];
        if commands.iter().any(EngineCommand::is_baseline) {
            ensure!(self.openings.is_none(), "a baseline engine cannot be given --openings");
            ensure!(self.limits.clock_ms.is_none(), "a baseline engine cannot be given --clock-ms");
        }
        let (size, rule) = (self.board.size(), self.board.rule());
        let openings = match &self.openings {
            Some(path) => openings::read(path, self.board.names(), rule)?,
            None => vec![Vec::new()],
        };
        let terms = Terms {
            engines: commands.each_ref().map(ToString::to_string),
            rule,
            size,
            limits: self.limits.allowances(),
            increment_ms: self.limits.increment_ms,
            margin_ms: self.limits.margin_ms,
            memory_mb: self.limits.memory_mb,
            draw_after: self.draw_after.map(usize::from),
            openings: openings::digest(&openings),
        };
        Ok(Match { commands, terms, openings, stop: Stop::default() })
    }
}

/// A bar at a terminal, and now and then a line elsewhere. Forfeits are always told.
struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    fn show(&mut self, game: &PlayedGame, summary: &Summary) {
        self.bar.set_message(summary.brief());
        self.bar.inc(1);
        if game.forfeit.is_some() {
            self.log(&format!("game {}: {}", game.number, game.reason));
        }
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            self.log(&summary.brief());
        }
    }

    /// A closed stderr is no reason to end a match.
    fn log(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}
