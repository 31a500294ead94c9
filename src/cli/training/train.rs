//! `wuzi train`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::stats::StatsArgs;
use super::{fraction, positions, warn_of_damage};
use crate::cli::engine_flags::threads_or_cores;
use crate::cli::progress::progress_bar;
use crate::eval::weights::Weights;
use crate::game::{MAX_SIZE, Origin};
use crate::train::games::GameSet;
use crate::train::{Fit, HoldOut, Learner, NetworkLearner, PatternLearner, Progress, Targets};

const BAR_STEPS: usize = 100;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Target {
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
    #[arg(long, alias = "hindsight", default_value_t = Targets::DEFAULT.lambda, value_parser = fraction)]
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
        let games = self.list_games()?;
        let FitArgs { output, epochs, rate, lambda, softness, seed, resume, .. } = self;
        let fit = Fit {
            epochs,
            rate: rate.unwrap_or(L::RATE),
            targets: Targets { lambda, softness },
            seed,
            threads: threads_or_cores(self.threads),
            output,
            resume,
            checkpoint_interval: CHECKPOINT_INTERVAL,
        };
        let bar = progress_bar(BAR_STEPS);
        fit.run(&learner, &games, |progress| match progress {
            Progress::Share(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
            Progress::Epoch { number, training, validation, elapsed } => bar.suspend(|| {
                let speed = (training.positions as f64 / elapsed.as_secs_f64()) as u64;
                // A closed pipe is no reason to abandon the run.
                let _ = writeln!(
                    io::stdout(),
                    "epoch {number}/{epochs}: training {training}, validation {validation}, \
                     {speed} positions a second"
                );
            }),
        })?;
        bar.finish_and_clear();
        Ok(writeln!(io::stdout(), "wrote {}", fit.output.display())?)
    }

    fn list_games(&self) -> anyhow::Result<GameSet> {
        let mut tests = Vec::new();
        for file in &self.hold_out {
            // A hold-out covers its reflections, so either origin gives the same.
            let positions = positions::read(file, Origin::Top.on(MAX_SIZE), Ok)?;
            tests.push((HoldOut::new(&positions), file, 0));
        }
        let mut games = GameSet::default();
        for file in &self.games {
            let damage = games.add(file, |game| {
                let met = tests.iter_mut().find(|(openings, ..)| openings.meets(game));
                met.map(|(.., count)| *count += 1).is_none()
            })?;
            warn_of_damage(file, &damage);
        }
        for (_, file, count) in tests {
            let file = file.display();
            writeln!(io::stdout(), "left out {count} games that meet an opening of {file}")?;
        }
        Ok(games)
    }
}
