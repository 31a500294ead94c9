//! `wuzi book build`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::show::{Place, summary};
use crate::book::{Plan, Worker, WritableBook};
use crate::cli::analysis::output::{progress, report, unless_unread};
use crate::cli::engine_flags::{EvalFlags, threads_or_cores};
use crate::cli::interrupt::{self, interrupted};
use crate::engine::{Engine, OpeningBook, Options};
use crate::game::GameError;
use crate::shard::Shard;
use crate::solve::Solver;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The book, which is made if there is none
    file: PathBuf,
    #[command(flatten)]
    place: Place,
    /// Nodes for each search
    #[arg(long, default_value_t = 200_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Stop after this many searches
    #[arg(long, value_name = "N")]
    searches: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Searches at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Memory for each thread's tables
    #[arg(long, value_name = "MB", default_value_t = 128)]
    hash_mb: usize,
    /// Work only on part K of N, so that copies of one book grow apart
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    eval: EvalFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let root = self.place.game()?;
        if let Some(outcome) = root.outcome() {
            return Err(GameError::Over(outcome.clone()).into());
        }
        let workers = (0..threads_or_cores(self.threads)).map(|_| self.worker());
        let workers = workers.collect::<Result<_>>()?;
        let book = WritableBook::open_to_write(&self.file)?;
        let Args { nodes, searches, minutes, shard, .. } = self;
        let plan = Plan { root, nodes, searches, time: minutes, shard, stop: interrupt::catch() };
        let state = || anyhow::Ok(summary(&plan.root, &book.page(&plan.root)?));

        let bar = progress();
        book.build(&plan, workers, &|searches| {
            if !bar.is_hidden() {
                bar.set_message(format!("{searches} searches; {}", state().unwrap_or_default()));
            }
        })?;
        bar.finish_and_clear();
        unless_unread(report(false, &(), &state()?))?;
        if plan.stop.is_raised() {
            return Ok(interrupted("the same command goes on from here"));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn worker(&self) -> Result<Worker> {
        let options = Options { hash_mb: self.hash_mb.div_ceil(2), ..self.eval.options() };
        Ok(Worker { engine: Engine::new(options.clone())?, solver: Solver::new(options)? })
    }
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let time = |minutes: f64| Duration::try_from_secs_f64(60.0 * minutes).ok();
    text.parse().ok().and_then(time).ok_or("expected a number, 0 or more")
}
