//! The training loop that every evaluation shares.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;

use super::checkpoint::{self, Stage};
use super::games::{GameSet, Listing, PlayedGame};
use super::labels::{Batch, Targets};
use super::loss::Loss;
use super::soap::{ParamGroup, Soap};
use super::{Progress, parallel};
use crate::eval::parts::Part;
use crate::eval::weights::Weights;
use crate::output;
use crate::platform::has_room_for;
use crate::random::{Random, generator, scatter};

/// The least and the most games in a batch.
const BATCH: (usize, usize) = (16, 500);
/// Batches grow once a run has this many, since large ones are quicker for each position.
const BATCHES: usize = 3000;
/// Games are read this many at a time, which bounds the memory.
const GAMES_PER_CHUNK: usize = 3000;
const MB_PER_THREAD: usize = 48;
/// One game in this many is held back for validation.
const VALIDATION_SHARE: usize = 40;
/// The steps over which the learning rate rises from nothing.
const WARM_UP: f32 = 50.0;

/// An evaluation in floating point, with its gradient. Each thread works on a clone.
pub(crate) trait Learner: Clone + Send + Sync {
    /// A learning rate that suits it.
    const RATE: f32;

    /// The parameters to start from.
    fn start(&self, random: &mut Random) -> Vec<f32>;

    fn shape(&self) -> Vec<Part>;

    /// How the parameters learn, from the first to the last.
    fn groups(&self) -> Vec<ParamGroup>;

    /// The loss over `batch`. Its slope by each parameter is added to `gradient`.
    fn learn(&mut self, parameters: &[f32], batch: Batch, gradient: &mut [f32]) -> Loss;

    /// The weights as the engine loads them.
    fn export(&self, parameters: &[f32]) -> Weights;
}

/// The settings of a training run.
pub(crate) struct Fit {
    pub(crate) epochs: u32,
    /// The learning rate at the start. It falls in a straight line to nothing.
    pub(crate) rate: f32,
    pub(crate) targets: Targets,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// Where the weights go. The checkpoint lies beside them until the run ends.
    pub(crate) output: PathBuf,
    pub(crate) resume: bool,
    /// The time between checkpoints within an epoch.
    pub(crate) checkpoint_interval: Duration,
}

/// A run in progress.
struct Fitting<'a, L> {
    fit: &'a Fit,
    games: &'a GameSet,
    /// A learner and a gradient for each thread.
    learners: Vec<L>,
    gradients: Vec<Vec<f32>>,
    soap: Soap,
    settings: u32,
    batch: usize,
}

impl Fit {
    pub(crate) const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

    pub(crate) fn run<L: Learner>(
        &self,
        learner: &L,
        games: &GameSet,
        mut report: impl FnMut(Progress),
    ) -> Result<()> {
        let count = games.listings().len();
        ensure!(count >= 2, "training needs at least two games, and the files hold {count}");
        // A generous guess, since running out would abort the process.
        let needed = (self.threads + 1) * MB_PER_THREAD;
        ensure!(
            has_room_for(needed),
            "training needs {needed} MB of memory, and the system has less"
        );
        let mut run = Fitting::new(self, learner, games);
        let mut stage = run.first_stage()?;
        // Written at once, so that a bad path costs no training time.
        run.save(stage)?;
        while stage.epoch < self.epochs {
            let started = Instant::now();
            let training = run.train_epoch(stage, &mut report)?;
            let (elapsed, validation) = (started.elapsed(), run.validate()?);
            stage = Stage { epoch: stage.epoch + 1, chunk: 0 };
            run.save(stage)?;
            let speed = training.positions as f64 / elapsed.as_secs_f64();
            report(Progress::Note(format!(
                "epoch {}/{}: training {training}, validation {validation}, \
                 {speed:.0} positions a second",
                stage.epoch, self.epochs
            )));
        }
        output::replace(&self.output, &learner.export(&run.soap.parameters).encode())?;
        Ok(fs::remove_file(checkpoint::path_for(&self.output))?)
    }

    /// Changes with anything that a resumed run must have in common with the first.
    fn fingerprint(&self, games: &GameSet) -> u32 {
        let Targets { lambda, softness } = self.targets;
        let settings =
            [self.epochs.into(), self.rate.to_bits().into(), lambda.to_bits().into(), self.seed];
        let lengths = games.listings().iter().map(|game| game.turns.into());
        // Left out at its default, as in version 1 checkpoints.
        let softness = (softness != Targets::DEFAULT.softness).then(|| softness.to_bits().into());
        let values = settings.into_iter().chain(lengths).chain(softness);
        values.fold(0, |hash, value| scatter(hash ^ value)) as u32
    }
}

impl<'a, L: Learner> Fitting<'a, L> {
    fn new(fit: &'a Fit, learner: &L, games: &'a GameSet) -> Fitting<'a, L> {
        let parameters = learner.start(&mut generator(Some(fit.seed)));
        let passes = games.listings().len() * fit.epochs as usize;
        Fitting {
            fit,
            games,
            learners: vec![learner.clone(); fit.threads],
            gradients: vec![vec![0.0; parameters.len()]; fit.threads],
            soap: Soap::new(parameters, &learner.groups()),
            settings: fit.fingerprint(games),
            batch: (passes / BATCHES).clamp(BATCH.0, BATCH.1),
        }
    }

    fn first_stage(&mut self) -> Result<Stage> {
        let (output, path) = (&self.fit.output, checkpoint::path_for(&self.fit.output));
        ensure!(!output.exists(), "{} exists: choose another name", output.display());
        if self.fit.resume {
            return checkpoint::restore(
                &mut self.soap,
                &self.learners[0].shape(),
                &path,
                self.settings,
            );
        }
        ensure!(!path.exists(), "{} exists: --resume that run, or delete it", path.display());
        Ok(Stage::default())
    }

    fn save(&self, stage: Stage) -> Result<()> {
        let bytes = checkpoint::encode(&self.soap, &self.learners[0].shape(), self.settings, stage);
        output::replace(&checkpoint::path_for(&self.fit.output), &bytes)
    }

    /// Trains from `from` to the end of its epoch.
    fn train_epoch(&mut self, from: Stage, report: &mut impl FnMut(Progress)) -> Result<Loss> {
        let seed = scatter(scatter(self.fit.seed) ^ u64::from(from.epoch));
        let groups = self.games.listings().chunks(VALIDATION_SHARE);
        let mut training: Vec<Listing> = groups.flat_map(|group| &group[1..]).copied().collect();
        training.shuffle(&mut generator(Some(seed)));

        let (mut loss, mut saved_at) = (Loss::default(), Instant::now());
        for (number, chunk) in (0..).zip(training.chunks(GAMES_PER_CHUNK)).skip(from.chunk as usize)
        {
            let mut games = self.games.read(chunk)?;
            games.shuffle(&mut generator(Some(seed ^ u64::from(number + 1))));
            let size = games.len().div_ceil(games.len().div_ceil(self.batch));
            for (index, batch) in games.chunks(size).enumerate() {
                let games_done = number as usize * GAMES_PER_CHUNK + index * size;
                let epochs_done = f64::from(from.epoch) + games_done as f64 / training.len() as f64;
                let share = epochs_done / f64::from(self.fit.epochs);
                let warm_up = ((self.soap.steps + 1) as f32 / WARM_UP).min(1.0);
                loss += self.learn(batch);
                let rate = self.fit.rate * warm_up * (1.0 - share as f32);
                self.soap.step(&mut self.gradients, rate);
                report(Progress::Share(share));
            }
            ensure!(loss.is_finite(), "training diverged: lower the rate");
            if saved_at.elapsed() >= self.fit.checkpoint_interval {
                self.save(Stage { chunk: number + 1, ..from })?;
                saved_at = Instant::now();
            }
        }
        Ok(loss)
    }

    fn validate(&mut self) -> Result<Loss> {
        let held_back = self.games.listings().iter().step_by(VALIDATION_SHARE);
        let mut loss = Loss::default();
        for chunk in held_back.copied().collect::<Vec<_>>().chunks(GAMES_PER_CHUNK) {
            loss += self.learn(&self.games.read(chunk)?);
        }
        self.gradients.iter_mut().for_each(|gradient| gradient.fill(0.0));
        Ok(loss)
    }

    fn learn(&mut self, batch: &[PlayedGame]) -> Loss {
        let workers = self.learners.iter_mut().zip(&mut self.gradients);
        let parts = workers.zip(parallel::split(batch, self.fit.threads));
        let learn = |((learner, gradient), games): ((&mut L, &mut Vec<f32>), _)| {
            let batch = Batch { games, targets: self.fit.targets };
            learner.learn(&self.soap.parameters, batch, gradient)
        };
        parallel::map(parts, learn).into_iter().sum()
    }
}
