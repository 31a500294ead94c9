//! Tuning the search's numbers by SPSA.
//!
//! For each pair of games, every number is moved a step up for one player and a step down for the
//! other, at random. Then all of them drift a little towards the winner's.

use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Options};
use crate::game::{Color, Game, Outcome};
use crate::output;
use crate::random::{Random, generator};
use crate::search::{Limits, Tunables};

const VERSION: u32 = 1;
/// The file is written after this many pairs.
const SAVE_INTERVAL: u32 = 50;

/// A number to tune, written `NAME=VALUE:STEP`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tunable {
    name: String,
    start: i32,
    /// How far each player is moved from its value.
    step: u16,
}

/// All that a run must repeat to go on from its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spsa {
    pub(crate) tunables: Vec<Tunable>,
    pub(crate) pairs: u32,
    pub(crate) nodes: u64,
    /// The steps that a number drifts for each win. It falls to half.
    pub(crate) rate: f32,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    settings: Spsa,
    done: u32,
    values: Vec<f32>,
}

impl FromStr for Tunable {
    type Err = String;

    fn from_str(text: &str) -> Result<Tunable, String> {
        let parse = || {
            let (name, numbers) = text.split_once('=')?;
            let (start, step) = numbers.split_once(':')?;
            let step = step.parse().ok().filter(|&step| step > 0)?;
            Some(Tunable { name: name.to_owned(), start: start.parse().ok()?, step })
        };
        let tunable = parse().ok_or("expected NAME=VALUE:STEP, as in razor_base=40:30")?;
        Tunables::with_overrides(&format!("{}={}", tunable.name, tunable.start)).map(|_| tunable)
    }
}

impl Spsa {
    /// Plays the pairs that the file at `path` lacks. Whenever it writes the file, it reports the
    /// games so far and the numbers, as `WUZI_TUNE` takes them.
    pub(crate) fn run(
        &self,
        path: &Path,
        (options, openings): (&Options, &[Game]),
        threads: usize,
        report: impl Fn(u32, String) + Sync,
    ) -> Result<()> {
        let play = |settings: [String; 2], random: &mut Random| {
            let opening = &openings[random.random_range(0..openings.len())];
            let lead = |color| self.game(options, &settings, opening, color);
            Ok(lead(Color::Black)? + lead(Color::White)?)
        };
        self.tune(path, threads, play, report)
    }

    /// `play` gives the first setting's wins less its losses in a pair of games.
    fn tune(
        &self,
        path: &Path,
        threads: usize,
        play: impl Fn([String; 2], &mut Random) -> Result<i32> + Sync,
        report: impl Fn(u32, String) + Sync,
    ) -> Result<()> {
        let state =
            self.state(path).with_context(|| format!("cannot resume {}", path.display()))?;
        let save = |state: &State| {
            output::replace(path, &serde_json::to_vec(state)?)?;
            report(2 * state.done, self.setting(&state.values, |_| 0.0));
            anyhow::Ok(())
        };
        save(&state)?;
        let shared = Mutex::new((state.done..self.pairs, state));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || loop {
            let Some(pair) = lock().0.next() else { return anyhow::Ok(()) };
            let (mut random, values) = (generator(Some(pair.into())), lock().1.values.clone());
            let shifts =
                Vec::from_iter(self.tunables.iter().map(|tunable| {
                    f32::from(tunable.step) * if random.random() { 1.0 } else { -1.0 }
                }));
            let settings = [1.0, -1.0].map(|side| self.setting(&values, |at| side * shifts[at]));
            let lead = play(settings, &mut random)? as f32;
            let state = &mut lock().1;
            let drift = self.rate * (1.0 - state.done as f32 / self.pairs as f32 / 2.0) * lead;
            state.values.iter_mut().zip(shifts).for_each(|(value, shift)| *value += drift * shift);
            state.done += 1;
            if state.done.is_multiple_of(SAVE_INTERVAL) || state.done == self.pairs {
                save(state)?;
            }
        };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
            workers.into_iter().try_for_each(|worker| worker.join().expect("games do not panic"))
        })
    }

    fn state(&self, path: &Path) -> Result<State> {
        if !path.exists() {
            let values = self.tunables.iter().map(|tunable| tunable.start as f32).collect();
            return Ok(State { version: VERSION, settings: self.clone(), done: 0, values });
        }
        let state: State = serde_json::from_slice(&fs::read(path)?)?;
        ensure!(state.version == VERSION, "it has version {}, not {VERSION}", state.version);
        ensure!(
            state.settings == *self && state.values.len() == self.tunables.len(),
            "it is from a run with other settings: repeat that command, or name another file"
        );
        Ok(state)
    }

    fn setting(&self, values: &[f32], shift: impl Fn(usize) -> f32) -> String {
        let item = |at: usize| format!("{}={:.0}", self.tunables[at].name, values[at] + shift(at));
        Vec::from_iter((0..values.len()).map(item)).join(",")
    }

    /// 1 if the first setting wins with `color`, and -1 if it loses.
    fn game(
        &self,
        options: &Options,
        settings: &[String; 2],
        opening: &Game,
        color: Color,
    ) -> Result<i32> {
        let player = |setting: &String| {
            let tunables = Tunables::with_overrides(setting).map_err(|error| anyhow!(error))?;
            anyhow::Ok(Engine::new(options.clone())?.with_tunables(tunables))
        };
        let (mut players, mut game) =
            ([player(&settings[0])?, player(&settings[1])?], opening.clone());
        while game.outcome().is_none() && game.stones().len() < game.size().pow(2) / 2 {
            let mover = &mut players[usize::from(game.to_move() != color)];
            mover.set_game(game.clone());
            game.play(mover.think(&Limits::nodes(self.nodes))?.best_move())?;
        }
        let winner = game.outcome().and_then(Outcome::winner);
        Ok(winner.map_or(0, |winner| if winner == color { 1 } else { -1 }))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    fn numbers(setting: &str) -> Vec<i32> {
        setting.split(',').map(|item| item.split_once('=').unwrap().1.parse().unwrap()).collect()
    }

    #[test]
    fn numbers_drift_to_where_noisy_games_are_won_and_a_stopped_run_goes_on() {
        let tunables = ["razor_base=80:10", "quiet_cost=90:10"].map(|text| text.parse().unwrap());
        let spsa = Spsa { tunables: tunables.into(), pairs: 1500, nodes: 1, rate: 0.03 };
        let (folder, played, last) =
            (tempfile::tempdir().unwrap(), AtomicU32::new(0), Mutex::default());
        let play = |settings: [String; 2], random: &mut Random| {
            ensure!(played.fetch_add(1, Relaxed) != 720, "stopped");
            let [first, second] = settings
                .map(|setting| numbers(&setting))
                .map(|n| (n[0] - 20).abs() + (n[1] - 150).abs());
            Ok(((second - first) as f32 / 50.0 + random.random_range(-1.5..1.5)).round() as i32)
        };
        let path = folder.path().join("tuning");
        let tune = |spsa: &Spsa| spsa.tune(&path, 1, play, |_, all| *last.lock().unwrap() = all);
        assert!(tune(&spsa).is_err());
        let refusal = tune(&Spsa { nodes: 2, ..spsa.clone() }).unwrap_err();
        assert!(format!("{refusal:#}").contains("other settings"));
        tune(&spsa).unwrap();
        assert_eq!(played.load(Relaxed), 721 + 800);
        let tuned = numbers(&last.lock().unwrap());
        assert!((tuned[0] - 20).abs() <= 8 && (tuned[1] - 150).abs() <= 8, "{tuned:?}");
    }

    #[test]
    fn a_malformed_or_unknown_tunable_is_refused() {
        for text in ["razor_base", "razor_base=40", "razor_base=40:0", "razor=1:1"] {
            assert!(text.parse::<Tunable>().is_err(), "{text}");
        }
    }
}
