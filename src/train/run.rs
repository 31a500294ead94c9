//! A run: one generation after another, in a folder that says how far it has come.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::generation::{Generation, WEIGHTS};
use super::{Cluster, HoldOut, NetworkLearner, Progress, Recipe, games};
use crate::arena::Finding;
use crate::eval::weights::Weights;
use crate::output;
use crate::platform::open_as_only_writer;

/// Of the JSON files in a generation's folder.
const VERSION: u32 = 1;

pub(crate) struct Run {
    pub(crate) folder: PathBuf,
    /// For the generations that have not begun.
    pub(crate) recipe: Recipe,
    /// For one that is in training, and has no recipe stored.
    pub(crate) unstored_recipe: Recipe,
    pub(crate) threads: usize,
    pub(crate) cluster: Option<Cluster>,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    #[serde(default)]
    version: u32,
    #[serde(flatten)]
    contents: T,
}

impl Run {
    /// Makes the generations up to `last` that the folder lacks. Only a new one needs a `start`.
    pub(crate) fn go_on(
        &self,
        start: Option<&Path>,
        last: u16,
        report: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        // Checked now, since training comes only after hours of games.
        self.recipe.hold_out.iter().try_for_each(|file| HoldOut::read(file).map(drop))?;
        games::GameSet::of(&self.recipe.extra, &[], &mut |_| {})?;
        let mut best = self.first_weights(start)?;
        let lock = self.folder.join("lock");
        let _lock = open_as_only_writer(File::options().write(true).create(true), &lock)?
            .with_context(|| format!("another process is running {}", self.folder.display()))?;
        let mut parent = best.clone();
        for number in 1..=last {
            let folder = self.folder.join(number.to_string());
            let finding: Finding = kept(&folder.join("verdict.json"), || {
                let recipe = &self.recipe_in(&folder)?;
                Generation { run: self, recipe, number, folder: &folder }
                    .make(&best, &parent, report)
            })?;
            if finding.accepted {
                best = folder.join(WEIGHTS);
            }
            // A gain too small for the test to see is still worth training on from.
            parent = if finding.worse { best.clone() } else { folder.join(WEIGHTS) };
            let outcome = if finding.accepted { "accepted" } else { "rejected" };
            report(Progress::Result(format!(
                "generation {number}: {outcome}\n{}\nthe best weights are {}",
                finding.summary,
                best.display()
            )));
        }
        Ok(())
    }

    fn first_weights(&self, given: Option<&Path>) -> Result<PathBuf> {
        let (first, folder) = (self.folder.join("start.weights"), self.folder.display());
        match given.map(Weights::read).transpose()? {
            None => ensure!(first.exists(), "{folder} holds no run yet: give --from FILE"),
            Some(given) if first.exists() => ensure!(
                Weights::read(&first)? == given,
                "{folder} holds a run that started from other weights"
            ),
            Some(given) => {
                NetworkLearner::new(Some(&given))?;
                fs::create_dir_all(&self.folder)
                    .with_context(|| format!("cannot make {folder}"))?;
                output::replace(&first, &given.encode())?;
            }
        }
        Ok(first)
    }

    fn recipe_in(&self, folder: &Path) -> Result<Recipe> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let path = folder.join("recipe.json");
        if !path.exists() && super::checkpoint::path_for(&folder.join(WEIGHTS)).exists() {
            return Ok(self.unstored_recipe.clone());
        }
        kept(&path, || Ok(self.recipe.clone()))
    }
}

/// What the file holds, after `make` has filled it if it is missing.
fn kept<T: Serialize + DeserializeOwned>(
    path: &Path,
    make: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if !path.exists() {
        let stored = Stored { version: VERSION, contents: make()? };
        output::replace(path, &serde_json::to_vec_pretty(&stored)?)?;
    }
    let read = || {
        let Stored { version, contents } = serde_json::from_slice(&fs::read(path)?)?;
        ensure!(version <= VERSION, "it has version {version}, and this wuzi reads {VERSION}");
        Ok(contents)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
