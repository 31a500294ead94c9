//! `wuzi train`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::progress_bar;
use crate::train::{Fit, Learner, PatternLearner, Progress, data};

const BAR_STEPS: u64 = 1000;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Target {
    /// Fit the pattern values and move ranks, for every rule in the games
    Patterns(FitArgs),
}

#[derive(clap::Args)]
pub(in crate::cli) struct FitArgs {
    /// Files from `wuzi selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the games
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.01, value_parser = fraction)]
    rate: f32,
    /// How much a position's value follows the rest of its game (1) rather than its own search (0)
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    hindsight: f32,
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
        }
    }
}

impl FitArgs {
    fn fit(self, mut learner: impl Learner) -> anyhow::Result<()> {
        let FitArgs { games: files, output, epochs, rate, hindsight, seed, resume } = self;
        let mut games = Vec::new();
        for file in &files {
            games.extend(data::read(file)?);
        }
        let bar = progress_bar(BAR_STEPS);
        let fit = Fit { epochs, rate, hindsight, seed, output, resume };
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
