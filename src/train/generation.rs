//! One generation: the best weights play, a candidate learns from the games, and the two meet.
//!
//! Its files say how far it has come, so each step is skipped or resumed as need be.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::games::{Appender, GameSet, Origin};
use super::recipe::BOARDS;
use super::{Fit, NetworkLearner, Progress, Recipe, Run, SelfPlay, Targets, checkpoint};
use crate::arena::{Allowance, EngineCommand, Finding, Sprt, Trial};
use crate::engine::Options;
use crate::eval::weights::Weights;
use crate::game::Rule;
use crate::output;

pub(super) const WEIGHTS: &str = "network.weights";
const RIVAL: &str = "rival.weights";

type Report<'a> = &'a mut dyn FnMut(Progress);

pub(super) struct Generation<'a> {
    pub(super) run: &'a Run,
    pub(super) recipe: &'a Recipe,
    pub(super) number: u16,
    pub(super) folder: &'a Path,
}

impl Generation<'_> {
    /// Takes the steps that are left. The candidate starts from `parent`.
    pub(super) fn make(&self, best: &Path, parent: &Path, report: Report) -> Result<Finding> {
        let output = self.folder.join(WEIGHTS);
        if !output.exists() {
            let resume = checkpoint::path_for(&output).exists();
            if !resume {
                (0..BOARDS.len()).try_for_each(|board| self.play(board, best, report))?;
            }
            self.train(parent, output, resume, report)?;
        }
        self.test(best, report)
    }

    fn seed(&self, part: usize) -> u64 {
        let within_run = u64::from(self.number) * 100 + part as u64;
        self.recipe.seed.wrapping_mul(10_000_000).wrapping_add(within_run)
    }

    fn play(&self, board: usize, best: &Path, report: Report) -> Result<()> {
        let (rule, size, share) = BOARDS[board];
        let games = self.recipe.games.saturating_mul(share).div_ceil(100);
        let path = self.folder.join(format!("{rule}-{size}.games"));
        let mut selfplay = SelfPlay {
            options: Options { weights: Some(best.to_owned()), ..Options::default() },
            rule,
            size,
            nodes: self.recipe.nodes,
            deep_nodes: self.recipe.deep_nodes,
            deep_share: SelfPlay::DEEP_SHARE,
            solver_nodes: 0,
            origin: Origin {
                generation: self.number,
                settings: 0,
                seed: self.seed(board),
                number: 0,
            },
        };
        selfplay.origin.settings = selfplay.settings("")?;
        if let Some(cluster) = self.run.cluster.as_ref().filter(|_| !path.exists()) {
            cluster.play(&selfplay, games, &path)?;
        }
        let mut known = HashSet::new();
        let (mut file, _) =
            Appender::open(&path, |game| known.extend(game.origin.map(|origin| origin.number)))?;
        let mut done = known.len();
        let missing = (0..games).filter(|number| !known.contains(number));
        selfplay.run(missing, self.run.threads, |game| {
            done += 1;
            report(Progress::Share(done as f64 / games as f64));
            Ok(file.append(&game)?)
        })?;
        report(Progress::Note(format!("{done} games are in {}", path.display())));
        Ok(())
    }

    fn train(&self, parent: &Path, output: PathBuf, resume: bool, report: Report) -> Result<()> {
        let Recipe { epochs, rate, window, .. } = *self.recipe;
        let mut files = self.recipe.extra.clone();
        for number in self.number.saturating_sub(window) + 1..=self.number {
            let entries = fs::read_dir(self.run.folder.join(number.to_string()))?;
            let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            paths.retain(|path| path.extension().is_some_and(|ending| ending == "games"));
            paths.sort();
            files.extend(paths);
        }
        let games = GameSet::of(&files, &self.recipe.hold_out, report)?;
        let fit = Fit {
            epochs,
            rate,
            targets: Targets::DEFAULT,
            seed: self.seed(0),
            threads: self.run.threads,
            output,
            resume,
            checkpoint_interval: Fit::CHECKPOINT_INTERVAL,
        };
        fit.run(&NetworkLearner::new(Some(&Weights::read(parent)?))?, &games, report)
    }

    fn test(&self, best: &Path, report: Report) -> Result<Finding> {
        let Recipe { test_games, test_nodes, sprt: [low, high], .. } = *self.recipe;
        let trial = Trial {
            folder: self.folder.to_owned(),
            sprt: Sprt { low, high },
            games: test_games,
            allowance: Allowance { time_ms: None, nodes: Some(test_nodes), clock_ms: None },
            rule: Rule::Freestyle,
            size: 15,
            seed: self.seed(BOARDS.len()),
        };
        output::replace(&self.folder.join(RIVAL), &fs::read(best)?)?;
        if let Some(cluster) = self.run.cluster.as_ref().filter(|_| !trial.results_path().exists())
        {
            cluster.test(&trial, [WEIGHTS, RIVAL])?;
        }
        let wuzi = env::current_exe()?;
        let players = [WEIGHTS, RIVAL].map(|name| {
            let weights = format!("--weights={}", self.folder.join(name).display());
            EngineCommand::of_words(vec![wuzi.display().to_string(), weights])
        });
        trial.play(players, self.run.threads, |share| report(Progress::Share(share)))
    }
}
