//! The commands that measure and train the engine.

mod bench;
mod reporter;
mod run;
mod selfplay;
mod sprt;
mod stats;
mod train;
mod tune;

use std::path::Path;
use std::process::ExitCode;

use super::tell;
use crate::train::games::Damage;
use reporter::Reporter;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Search a set of positions (to depth 14 unless told otherwise), and print nodes and speed
    Bench(bench::BenchArgs),
    /// Play games against itself, and append them to a file to train on
    Selfplay(selfplay::SelfplayArgs),
    /// Fit an evaluation to self-play games
    #[command(subcommand)]
    Train(train::Target),
    /// Test whether one engine is better than another, from fresh openings
    Sprt(sprt::SprtArgs),
    /// Tune the search's numbers by SPSA
    Tune(tune::TuneArgs),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Bench(args) => args.run(),
            Command::Selfplay(args) => args.run(),
            Command::Train(target) => target.run(),
            Command::Sprt(args) => return args.run(),
            Command::Tune(args) => args.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .ok_or("expected a number from 0 to 1")
}

fn warn_of_damage(path: &Path, damage: &Damage) {
    damage.warning(path).into_iter().for_each(tell);
}
