//! Hands games to `wuzi-cluster`, which plays them in shards and writes the whole file at its end.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};

use super::SelfPlay;
use crate::arena::Trial;

/// Enough to make light of a worker's start.
const GAMES_PER_SHARD: u64 = 500;
const TEST_GAMES_PER_SHARD: u64 = 20;
const MAX_SHARDS: u64 = 2000;

pub(crate) struct Cluster {
    /// An interpreter that has the package `wuzi`.
    pub(crate) python: PathBuf,
    pub(crate) scheduler: String,
}

impl Cluster {
    pub(super) fn play(&self, selfplay: &SelfPlay, games: u64, output: &Path) -> Result<()> {
        let SelfPlay { rule, size, nodes, deep_nodes, origin, .. } = selfplay;
        let words = format!(
            "selfplay --rule={rule} --size={size} --games={games} --nodes={nodes} \
             --deep-nodes={deep_nodes} --generation={} --seed={}",
            origin.generation, origin.seed
        );
        let weights = selfplay.options.weights.iter().map(|path| flag("--weights=", path));
        self.run(games / GAMES_PER_SHARD, &words, weights.chain([flag("--output=", output)]))
    }

    /// Tests the first of two files of weights in the trial's folder against the second.
    pub(super) fn test(&self, trial: &Trial, weights: [&str; 2]) -> Result<()> {
        let Trial { rule, size, games, sprt, .. } = trial;
        let (nodes, draw_after) = (trial.allowance.nodes.unwrap_or_default(), trial.draw_after());
        let words = format!(
            "match --rule={rule} --size={size} --games={games} --nodes={nodes} --sprt={},{} \
             --draw-after={draw_after}",
            sprt.low, sprt.high
        );
        let players = weights.map(|name| format!("wuzi --weights={name}").into());
        let sent = weights.map(|name| flag("--send=", &trial.folder.join(name)));
        let files = [
            flag("--openings=", &trial.openings_path()?),
            flag("--results=", &trial.results_path()),
        ];
        self.run(u64::from(*games) / TEST_GAMES_PER_SHARD, &words, [players, sent, files].concat())
    }

    fn run(
        &self,
        shards: u64,
        words: &str,
        more: impl IntoIterator<Item = OsString>,
    ) -> Result<()> {
        let mut carrier = Command::new(&self.python)
            .args(["-m", "wuzi.cluster", "--resume", "--tethered", "--scheduler", &self.scheduler])
            .arg(format!("--shards={}", MAX_SHARDS.min(shards + 1)))
            .args(words.split(' '))
            .args(more)
            .env("WUZI_BINARY", env::current_exe()?)
            .stdin(Stdio::piped())
            .stdout(io::stderr())
            .spawn()
            .with_context(|| format!("cannot run {}", self.python.display()))?;
        // It ends when this pipe closes, as the pipe does however this process ends.
        let _tether = carrier.stdin.take();
        let status = carrier.wait()?;
        ensure!(status.success(), "wuzi-cluster ended with {status}");
        Ok(())
    }
}

fn flag(name: &str, path: &Path) -> OsString {
    OsString::from_iter([name.as_ref(), path.as_os_str()])
}
