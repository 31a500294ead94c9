//! The training loop that every evaluation shares.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rand::seq::SliceRandom;

use super::adam::{Adam, ParamGroup};
use super::checkpoint;
use super::data::PlayedGame;
use super::labels::{Label, for_each_label};
use super::loss::Loss;
use crate::eval::weights::Weights;
use crate::output;
use crate::pattern::Position;
use crate::random::{Random, generator, scatter};

const BATCH: usize = 1024;
/// Positions are shuffled among this many games at a time, which bounds the memory.
const GAMES_PER_SHUFFLE: usize = 3000;
/// One game in this many is held back for validation.
const VALIDATION_SHARE: usize = 40;
/// The steps over which the learning rate rises from nothing.
const WARM_UP: f32 = 50.0;

/// An evaluation in floating point, with its gradient.
pub(crate) trait Learner {
    type Sample;

    /// A learning rate that suits it.
    const RATE: f32;
    /// The numbers of parameters that earlier releases had. New ones are only added at the end.
    const FORMER_LENGTHS: &[usize] = &[];

    /// The parameters to start from.
    fn start(&self, random: &mut Random) -> Vec<f32>;

    /// How each parameter learns.
    fn groups(&self) -> Vec<ParamGroup>;

    fn sample(&self, position: &Position, label: Label) -> Self::Sample;

    /// The loss over `batch`. Its slope by each parameter is added to `gradient`.
    fn learn(&mut self, parameters: &[f32], batch: &[Self::Sample], gradient: &mut [f32]) -> Loss;

    /// The weights as the engine loads them.
    fn export(&self, parameters: &[f32]) -> Weights;
}

pub(crate) enum Progress {
    /// This share of the whole run is done.
    Share(f64),
    Epoch {
        number: u32,
        training: Loss,
        validation: Loss,
    },
}

/// The settings of a training run.
pub(crate) struct Fit {
    pub(crate) epochs: u32,
    /// The learning rate at the start. It falls in a straight line to nothing.
    pub(crate) rate: f32,
    pub(crate) lambda: f32,
    pub(crate) seed: u64,
    /// Where the weights go. The checkpoint lies beside them until the run ends.
    pub(crate) output: PathBuf,
    pub(crate) resume: bool,
}

impl Fit {
    pub(crate) fn run<L: Learner>(
        &self,
        learner: &mut L,
        games: &[PlayedGame],
        mut report: impl FnMut(Progress),
    ) -> anyhow::Result<()> {
        ensure!(
            games.len() >= 2,
            "training needs at least two games, and the files hold {}",
            games.len()
        );
        let checkpoint_path = with_suffix(&self.output, ".checkpoint");
        let settings = self.fingerprint(games);
        let groups = learner.groups();
        let mut adam = Adam::new(learner.start(&mut generator(Some(self.seed))));
        let done = if self.resume {
            checkpoint::restore(&mut adam, &checkpoint_path, settings, L::FORMER_LENGTHS)?
        } else {
            ensure!(!self.output.exists(), "{} exists: choose another name", self.output.display());
            ensure!(
                !checkpoint_path.exists(),
                "{} exists: --resume that run, or delete it",
                checkpoint_path.display()
            );
            0
        };
        // Written at once, so that a bad path costs no training time.
        output::replace(&checkpoint_path, &checkpoint::encode(&adam, settings, done))?;
        let validation: Vec<&PlayedGame> = games.iter().step_by(VALIDATION_SHARE).collect();
        let mut gradient = vec![0.0; groups.len()];
        for epoch in done..self.epochs {
            let mut random = generator(Some(scatter(self.seed) ^ u64::from(epoch)));
            let mut training: Vec<&PlayedGame> =
                games.chunks(VALIDATION_SHARE).flat_map(|group| &group[1..]).collect();
            training.shuffle(&mut random);
            let (mut loss, mut games_done) = (Loss::default(), 0.0);
            for group in training.chunks(GAMES_PER_SHUFFLE) {
                let mut samples = self.samples(learner, group);
                samples.shuffle(&mut random);
                for batch in samples.chunks(BATCH) {
                    let share = (f64::from(epoch) + games_done / training.len() as f64)
                        / f64::from(self.epochs);
                    let warmth = ((adam.steps + 1) as f32 / WARM_UP).min(1.0);
                    loss += learner.learn(&adam.parameters, batch, &mut gradient);
                    adam.step(&mut gradient, &groups, self.rate * warmth * (1.0 - share as f32));
                    games_done += (group.len() * batch.len()) as f64 / samples.len() as f64;
                    report(Progress::Share(share));
                }
            }
            ensure!((loss.value + loss.policy).is_finite(), "training diverged: lower the rate");
            let mut held_back = Loss::default();
            for group in validation.chunks(GAMES_PER_SHUFFLE) {
                held_back +=
                    learner.learn(&adam.parameters, &self.samples(learner, group), &mut gradient);
            }
            gradient.fill(0.0);
            output::replace(&checkpoint_path, &checkpoint::encode(&adam, settings, epoch + 1))?;
            report(Progress::Epoch { number: epoch + 1, training: loss, validation: held_back });
        }
        output::replace(&self.output, &learner.export(&adam.parameters).encode())?;
        Ok(fs::remove_file(checkpoint_path)?)
    }

    /// Changes with anything that a resumed run must have in common with the first.
    fn fingerprint(&self, games: &[PlayedGame]) -> u32 {
        let settings = [
            self.epochs.into(),
            self.rate.to_bits().into(),
            self.lambda.to_bits().into(),
            self.seed,
        ];
        let lengths = games.iter().map(|game| game.turns.len() as u64);
        settings.into_iter().chain(lengths).fold(0, |hash, value| scatter(hash ^ value)) as u32
    }

    fn samples<L: Learner>(&self, learner: &L, games: &[&PlayedGame]) -> Vec<L::Sample> {
        let mut samples = Vec::new();
        for game in games {
            for_each_label(game, self.lambda, |position, label| {
                samples.push(learner.sample(position, label))
            });
        }
        samples
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
