//! `wuzi train run`

use std::io;
use std::path::{self, PathBuf};

use anyhow::ensure;
use clap::value_parser;

use super::{Reporter, fraction};
use crate::arena::Sprt;
use crate::cli::engine_flags::threads_or_cores;
use crate::train::{Cluster, Recipe, Run};

const DEFAULT: Recipe = Recipe::DEFAULT;

#[derive(clap::Args)]
pub(in crate::cli) struct RunArgs {
    /// Where the games and weights are kept
    folder: PathBuf,
    /// The first weights of a new folder
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Stop after this generation [default: never]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    generations: Option<u16>,
    /// Games in a generation
    #[arg(long, value_name = "N", default_value_t = DEFAULT.games, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Nodes for a move
    #[arg(long, value_name = "N", default_value_t = DEFAULT.nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Nodes for one move in five
    #[arg(long, value_name = "N", default_value_t = DEFAULT.deep_nodes, value_parser = value_parser!(u64).range(1..))]
    deep_nodes: u64,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(help = format!("Passes over the games [default: {}]", DEFAULT.epochs))]
    epochs: Option<u32>,
    #[arg(long, value_name = "R", value_parser = fraction)]
    #[arg(help = format!("The learning rate at the start [default: {}]", DEFAULT.rate))]
    rate: Option<f32>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    #[arg(help = format!("Generations whose games are trained on [default: {}]", DEFAULT.window))]
    window: Option<u16>,
    /// More games to train on; repeatable
    #[arg(long, value_name = "FILE")]
    extra: Vec<PathBuf>,
    /// Test openings to keep out of training; repeatable
    #[arg(long, value_name = "FILE")]
    hold_out: Vec<PathBuf>,
    /// The most games in a test
    #[arg(long, value_name = "N", default_value_t = DEFAULT.test_games, value_parser = value_parser!(u32).range(1..=10_000_000))]
    test_games: u32,
    /// Nodes for a move in a test
    #[arg(long, value_name = "N", default_value_t = DEFAULT.test_nodes, value_parser = value_parser!(u64).range(1..))]
    test_nodes: u64,
    /// The test's bounds in Elo
    #[arg(long, value_name = "LO,HI", default_value = "0,15", allow_hyphen_values = true)]
    sprt: Sprt,
    /// Decides the games
    #[arg(long, default_value_t = DEFAULT.seed)]
    seed: u64,
    /// Threads on this machine [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play the games and tests on this Dask cluster
    #[arg(long, value_name = "ADDRESS")]
    scheduler: Option<String>,
    /// The Python that has wuzi and Dask, for --scheduler
    #[arg(long, value_name = "FILE", env = "WUZI_PYTHON", default_value = "python3")]
    python: PathBuf,
}

impl RunArgs {
    pub(super) fn run(self) -> anyhow::Result<()> {
        ensure!(self.rate != Some(0.0), "--rate must be above 0");
        let run = Run {
            folder: path::absolute(&self.folder)?,
            recipe: self.recipe(DEFAULT)?,
            unstored_recipe: self.recipe(Recipe::unstored())?,
            threads: threads_or_cores(self.threads),
            cluster: self.scheduler.map(|scheduler| Cluster { python: self.python, scheduler }),
        };
        let (last, reporter) = (self.generations.unwrap_or(u16::MAX), Reporter::of_results());
        run.go_on(self.from.as_deref(), last, &mut |progress| reporter.show(progress))
    }

    fn recipe(&self, defaults: Recipe) -> io::Result<Recipe> {
        let absolute =
            |files: &[PathBuf]| files.iter().map(path::absolute).collect::<io::Result<_>>();
        let RunArgs { games, nodes, deep_nodes, test_games, test_nodes, sprt, seed, .. } = *self;
        Ok(Recipe {
            games,
            nodes,
            deep_nodes,
            epochs: self.epochs.unwrap_or(defaults.epochs),
            rate: self.rate.unwrap_or(defaults.rate),
            window: self.window.unwrap_or(defaults.window),
            extra: absolute(&self.extra)?,
            hold_out: absolute(&self.hold_out)?,
            test_games,
            test_nodes,
            sprt: [sprt.low, sprt.high],
            seed,
        })
    }
}
