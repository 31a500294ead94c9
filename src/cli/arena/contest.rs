//! The flags that matches and tournaments share, and the playing of their games.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::ensure;
use clap::value_parser;
use indicatif::ProgressBar;

use super::archive::ArchiveFlags;
use crate::arena::{Allowance, Contest, EngineCommand, PlayedGame, System, Tally, Terms, openings};
use crate::cli::engine_flags::BoardFlags;
use crate::cli::interrupt::{self, interrupted};
use crate::cli::progress::progress_bar;
use crate::shard::Shard;

const DEFAULT_TIME_MS: u32 = 1000;
const MAX_GAMES: u32 = 10_000_000;
/// How often an unattended contest says how it stands.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(super) struct ContestFlags {
    /// How many games two engines play, two from each opening
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=MAX_GAMES.into()))]
    games: u32,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    board: BoardFlags,
    /// One opening a line, as pos strings or Gomocup offsets [default: balanced ones, made on the spot]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start every game from the empty board
    #[arg(long, conflicts_with = "openings")]
    empty_board: bool,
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
    /// Another --time-ms for B, or a gauntlet's opponents, as a handicap
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    time_ms_b: Option<u32>,
    /// Another --nodes for B, or a gauntlet's opponents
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

impl ContestFlags {
    pub(super) fn arrange(
        &self,
        commands: Vec<EngineCommand>,
        system: Option<System>,
    ) -> anyhow::Result<Contest> {
        let has_handicap = self.limits.time_ms_b.is_some() || self.limits.nodes_b.is_some();
        ensure!(
            !has_handicap || system != Some(System::RoundRobin),
            "--time-ms-b and --nodes-b need --gauntlet, where they limit the first engine's opponents"
        );
        let has_baseline = commands.iter().any(EngineCommand::is_baseline);
        if has_baseline {
            ensure!(self.openings.is_none(), "a baseline engine cannot be given --openings");
            ensure!(self.limits.clock_ms.is_none(), "a baseline engine cannot be given --clock-ms");
        }
        let (size, rule) = (self.board.size(), self.board.rule());
        let empty_board = vec![Vec::new()];
        let began_so = |terms: Terms| terms.openings == openings::digest(&empty_board);
        let openings = match &self.openings {
            Some(path) => openings::read(path, self.board.names(), rule)?,
            None if self.empty_board || has_baseline => empty_board,
            None if self.archive.resumed_terms().is_some_and(began_so) => empty_board,
            None => Vec::new(),
        };
        let terms = Terms {
            engines: commands.iter().map(ToString::to_string).collect(),
            system,
            rule,
            size,
            limits: self.limits.allowances(),
            increment_ms: self.limits.increment_ms,
            margin_ms: self.limits.margin_ms,
            memory_mb: self.limits.memory_mb,
            draw_after: self.draw_after.map(usize::from),
            openings: if openings.is_empty() {
                openings::MADE.into()
            } else {
                openings::digest(&openings)
            },
        };
        terms.check_engines()?;
        let total = terms.schedule().total(self.games);
        ensure!(total <= MAX_GAMES.into(), "{total} games in all are more than {MAX_GAMES}");
        Ok(Contest { commands, terms, openings, stop: interrupt::catch() })
    }

    /// Plays the games that the files lack, and has `print` show the tally of all.
    pub(super) fn hold<T: Tally>(
        &self,
        contest: &Contest,
        mut tally: T,
        print: impl FnOnce(&T) -> io::Result<()>,
    ) -> anyhow::Result<ExitCode> {
        // A shard plays on: were each to stop at its own verdict, their sum would be biased.
        let is_decided = |tally: &T| self.shard.is_none() && tally.is_decided();
        let (mut archive, earlier) = self.archive.open(&contest.terms)?;
        earlier.games.iter().for_each(|game| tally.add(game));
        let decided = is_decided(&tally);
        let mut numbers = contest.numbers(self.games, self.shard);
        numbers.retain(|&number| !decided && !earlier.contains(number));

        let mut progress = Progress { bar: progress_bar(numbers.len()), logged: Instant::now() };
        progress.bar.tick();
        let played = contest.play(numbers, &earlier.games, self.concurrency.into(), |game| {
            archive.add(&game)?;
            tally.add(&game);
            progress.show(&game, tally.brief());
            if is_decided(&tally) {
                contest.stop.raise();
            }
            Ok(())
        });
        progress.bar.finish_and_clear();
        played?;

        print(&tally)?;
        if contest.stop.is_raised() && !is_decided(&tally) {
            return Ok(interrupted(&archive.whereabouts()));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A bar at a terminal, and now and then a line elsewhere. Forfeits are always told.
struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    fn show(&mut self, game: &PlayedGame, brief: String) {
        self.bar.set_message(brief.clone());
        self.bar.inc(1);
        if game.forfeit.is_some() {
            self.log(&format!("game {}: {}", game.number, game.reason));
        }
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            self.log(&brief);
        }
    }

    /// A closed stderr is no reason to end a match.
    fn log(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}
