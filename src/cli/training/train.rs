//! `wuzi train`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::positions;
use crate::cli::progress::progress_bar;
use crate::eval::weights::Weights;
use crate::train::{Fit, Learner, NetworkLearner, PatternLearner, Progress, data, hold_out};

const BAR_STEPS: usize = 100;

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
    #[arg(long, alias = "hindsight", default_value_t = 0.7, value_parser = fraction)]
    lambda: f32,
    /// Decides the order of the positions, and any random start
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Continue an interrupted run from its checkpoint, OUTPUT.checkpoint
    #[arg(long)]
    resume: bool,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a number from 0 to 1")
}

impl Target {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Target::Patterns(args) => args.fit(PatternLearner::new()),
            Target::Network { args, from } => {
                let start = from.as_deref().map(Weights::read).transpose()?;
                args.fit(NetworkLearner::new(start.as_ref())?)
            }
        }
    }
}

impl FitArgs {
    fn fit<L: Learner>(self, mut learner: L) -> anyhow::Result<()> {
        let FitArgs {
            games: files,
            hold_out: test_files,
            output,
            epochs,
            rate,
            lambda,
            seed,
            resume,
        } = self;
        let mut games = Vec::new();
        for file in &files {
            games.extend(data::read(file)?);
        }
        for file in &test_files {
            let count = hold_out(&mut games, &positions::read(file, Ok)?);
            writeln!(
                io::stdout(),
                "left out {count} games that meet an opening of {}",
                file.display()
            )?;
        }
        let bar = progress_bar(BAR_STEPS);
        let fit = Fit { epochs, rate: rate.unwrap_or(L::RATE), lambda, seed, output, resume };
        fit.run(&mut learner, &games, |progress| match progress {
            Progress::Share(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
            Progress::Epoch { number, training, validation } => bar.suspend(|| {
                // A closed pipe is no reason to abandon the run.
                let _ = writeln!(
                    io::stdout(),
                    "epoch {number}/{epochs}: training {training}, validation {validation}"
                );
            }),
        })?;
        bar.finish_and_clear();
        Ok(writeln!(io::stdout(), "wrote {}", fit.output.display())?)
    }
}
