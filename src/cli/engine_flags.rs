//! The flags that every command with an engine shares.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::value_parser;

use crate::engine::{Engine, Evaluation, Options};
use crate::game::{Game, MAX_SIZE, MIN_SIZE, Names, Origin, Rule};
use crate::search::Limits;

const DEFAULT_SIZE: usize = 15;

/// The rule and the board.
#[derive(clap::Args, Clone, Debug)]
pub(super) struct BoardFlags {
    /// freestyle, standard, renju, caro or caro-exact [default: freestyle]
    #[arg(long, env = "WUZI_RULE")]
    pub(super) rule: Option<Rule>,
    /// The side of the board, 5 to 22 [default: 15]
    #[arg(long, env = "WUZI_SIZE", value_parser = value_parser!(u8).range(MIN_SIZE as i64..=MAX_SIZE as i64))]
    pub(super) size: Option<u8>,
    /// The edge that has row 1 in names such as h8: top, or bottom as renju players count
    #[arg(long, env = "WUZI_ORIGIN", value_name = "EDGE", default_value_t)]
    pub(super) origin: Origin,
}

impl BoardFlags {
    pub(super) fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    pub(super) fn names(&self) -> Names {
        self.origin.on(self.size())
    }

    pub(super) fn size(&self) -> usize {
        self.size.map_or(DEFAULT_SIZE, usize::from)
    }
}

/// How positions are judged.
#[derive(clap::Args, Clone, Debug)]
pub(super) struct EvalFlags {
    /// network, patterns, strings or runs [default: network]
    #[arg(long, env = "WUZI_EVAL")]
    eval: Option<Evaluation>,
    /// Weights from `wuzi train`, in place of the built-in ones
    #[arg(long, env = "WUZI_WEIGHTS", value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl EvalFlags {
    pub(super) fn options(&self) -> Options {
        Options { evaluation: self.eval, weights: self.weights.clone(), ..Options::default() }
    }
}

/// Everything that sets up an engine and limits its searches.
#[derive(clap::Args, Clone, Debug)]
pub(super) struct EngineFlags {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    /// Milliseconds for each search [default for play and analysis: 1000, if no other limit is given]
    #[arg(long, env = "WUZI_TIME_MS", value_name = "MS")]
    pub(super) time_ms: Option<u64>,
    /// Stop each search at this depth
    #[arg(long, env = "WUZI_DEPTH", value_parser = value_parser!(u32).range(1..))]
    pub(super) depth: Option<u32>,
    /// Stop each search after this many nodes
    #[arg(long, env = "WUZI_NODES", value_parser = value_parser!(u64).range(1..))]
    pub(super) nodes: Option<u64>,
    /// Search threads
    #[arg(long, env = "WUZI_THREADS", default_value_t = Options::default().threads)]
    pub(super) threads: usize,
    /// The size of the transposition table [default: 64, or what a Gomocup host's max_memory allows]
    #[arg(long, env = "WUZI_HASH_MB", value_name = "MB")]
    pub(super) hash_mb: Option<usize>,
    #[command(flatten)]
    eval: EvalFlags,
    /// Strength, from 1 (a beginner can win) to 10; it may be a fraction, such as 3.5
    #[arg(long, env = "WUZI_LEVEL", default_value_t = Options::MAX_LEVEL.into())]
    level: f64,
    /// Makes play repeat, given a node limit and one thread
    #[arg(long, env = "WUZI_SEED")]
    pub(super) seed: Option<u64>,
}

impl EngineFlags {
    pub(super) fn hash_mb(&self) -> usize {
        self.hash_mb.unwrap_or(Options::default().hash_mb)
    }

    /// An engine with these options, on an empty board.
    pub(super) fn engine(&self) -> anyhow::Result<Engine> {
        let (&EngineFlags { threads, level, seed, .. }, hash_mb) = (self, self.hash_mb());
        let options = Options { threads, hash_mb, seed, ..self.eval.options() };
        let mut engine = Engine::new(options.with_level(level)?)?;
        engine.set_game(Game::new(self.board.size(), self.board.rule())?);
        Ok(engine)
    }

    /// As many such engines as were asked for, or else enough to keep every core busy.
    pub(super) fn engines(&self, count: Option<u16>) -> anyhow::Result<Vec<Engine>> {
        let count = count.map_or(threads_or_cores(None) / self.threads.max(1), usize::from);
        (0..count.max(1)).map(|_| self.engine()).collect()
    }

    /// The limits that were given, which may be none.
    pub(super) fn given_limits(&self) -> Limits {
        let time = self.time_ms.map(Duration::from_millis);
        Limits { time, depth: self.depth, nodes: self.nodes, ..Limits::default() }
    }

    /// The limits that were given, or else the default time.
    pub(super) fn limits(&self) -> Limits {
        self.given_limits().or_default_time()
    }
}

/// The threads that were asked for, or else one for each core.
pub(super) fn threads_or_cores(threads: Option<u16>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    threads.map_or_else(cores, usize::from)
}
