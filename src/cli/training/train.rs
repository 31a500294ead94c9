//! `wuzi train`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::run::RunArgs;
use super::stats::StatsArgs;
use super::{Reporter, fraction};
use crate::cli::engine_flags::threads_or_cores;
use crate::eval::weights::Weights;
use crate::train::games::GameSet;
use crate::train::{Fit, Learner, NetworkLearner, PatternLearner, Targets};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Target {
    /// Play games, train a network on them and test it, over and over; run it again to go on
    Run(RunArgs),
    /// Fit the pattern values and policy, for every rule in the games
    Patterns(FitArgs),
    /// Train the network, for every rule in the games
    Network {
        #[command(flatten)]
        args: FitArgs,
        /// Go on from these weights instead of starting at random
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Say what files of games hold, by generation, rule and size
    Stats(StatsArgs),
}

#[derive(clap::Args)]
pub(in crate::cli) struct FitArgs {
    /// Files from `wuzi selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out games that pass through these test openings, a pos string a line; repeatable
    #[arg(long, value_name = "FILE")]
    hold_out: Vec<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the start [default: 0.01 for patterns, 0.003 for the network]
    #[arg(long, value_parser = fraction)]
    rate: Option<f32>,
    /// The λ of TD(λ): 0 takes a position's value from its own search, and 1 from the game's result
    #[arg(long, default_value_t = Targets::DEFAULT.lambda, value_parser = fraction)]
    lambda: f32,
    /// How much of the policy target follows the root's node shares rather than its best move
    #[arg(long, default_value_t = Targets::DEFAULT.softness, value_parser = fraction)]
    softness: f32,
    /// Threads to train on [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Decides the order of the positions, and any random start
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Continue an interrupted run from its checkpoint, OUTPUT.checkpoint
    #[arg(long)]
    resume: bool,
}

impl Target {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Target::Run(args) => args.run(),
            Target::Stats(args) => args.run(),
            Target::Patterns(args) => args.fit(PatternLearner::new()),
            Target::Network { args, from } => {
                let start = from.as_deref().map(Weights::read).transpose()?;
                args.fit(NetworkLearner::new(start.as_ref())?)
            }
        }
    }
}

impl FitArgs {
    fn fit<L: Learner>(self, learner: L) -> anyhow::Result<()> {
        let reporter = Reporter::of_notes();
        let mut report = |progress| reporter.show(progress);
        let games = GameSet::of(&self.games, &self.hold_out, &mut report)?;
        let FitArgs { output, epochs, rate, lambda, softness, seed, resume, .. } = self;
        let fit = Fit {
            epochs,
            rate: rate.unwrap_or(L::RATE),
            targets: Targets { lambda, softness },
            seed,
            threads: threads_or_cores(self.threads),
            output,
            resume,
            checkpoint_interval: Fit::CHECKPOINT_INTERVAL,
        };
        fit.run(&learner, &games, report)?;
        drop(reporter);
        Ok(writeln!(io::stdout(), "wrote {}", fit.output.display())?)
    }
}
