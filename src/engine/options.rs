//! An engine's settings.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::EngineError;

/// The settings that outlast a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Search threads, from 1 to 256.
    pub threads: usize,
    /// The size of the transposition table in MiB, from 1 to 65,536. If the system has less, the
    /// table takes what there is.
    pub hash_mb: usize,
    /// How positions are judged; unset, by the evaluation that `weights` are for, or else the strongest.
    pub evaluation: Option<Evaluation>,
    /// A file of weights, as `wuzi train` writes, to use in place of the built-in ones.
    pub weights: Option<PathBuf>,
    /// The contents of such a file, for a host that has no file system. Set this or `weights`.
    pub weights_data: Option<Arc<[u8]>>,
    /// Playing strength, from 1 (a beginner can win) to 10 (full strength).
    pub level: u8,
    /// Hundredths to add to `level`. [`with_level`](Options::with_level) sets both.
    pub level_hundredths: u8,
    /// Makes opening variety and the weak levels' mistakes repeat.
    pub seed: Option<u64>,
}

impl Options {
    pub(crate) const MAX_THREADS: usize = 256;
    pub(crate) const MAX_HASH_MB: usize = 65_536;
    pub(crate) const MAX_LEVEL: u8 = 10;

    /// These options at a level that may be a fraction, such as 3.5. It is rounded to hundredths.
    pub fn with_level(self, level: f64) -> Result<Options, EngineError> {
        check_level(level)?;
        let hundredths = (level * 100.0).round() as u16;
        Ok(Options {
            level: (hundredths / 100) as u8,
            level_hundredths: (hundredths % 100) as u8,
            ..self
        })
    }

    /// The level, with its fraction.
    pub fn exact_level(&self) -> f64 {
        (f64::from(self.level) * 100.0 + f64::from(self.level_hundredths)) / 100.0
    }

    pub(super) fn check(&self) -> Result<(), EngineError> {
        check_level(self.exact_level())?;
        let ranges = [
            ("threads", self.threads, Options::MAX_THREADS),
            ("hash_mb", self.hash_mb, Options::MAX_HASH_MB),
        ];
        match ranges.into_iter().find(|&(_, value, most)| !(1..=most).contains(&value)) {
            Some((name, value, most)) => {
                Err(EngineError(format!("{name} is {value}, but must be from 1 to {most}")))
            }
            None => Ok(()),
        }
    }
}

fn check_level(level: f64) -> Result<(), EngineError> {
    let most = Options::MAX_LEVEL;
    match (1.0..=most.into()).contains(&level) {
        true => Ok(()),
        false => Err(EngineError(format!("level is {level}, but must be from 1 to {most}"))),
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: 1,
            hash_mb: 64,
            evaluation: None,
            weights: None,
            weights_data: None,
            level: Options::MAX_LEVEL,
            level_hundredths: 0,
            seed: None,
        }
    }
}

/// A way to judge positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A small neural network over line windows.
    Network,
    /// Fitted values for the shapes that each empty point would make.
    Patterns,
    /// A classic baseline that scores fixed strings of stones and gaps.
    Strings,
    /// A classic baseline that scores unbroken runs by length and open ends.
    Runs,
}

impl Evaluation {
    const ALL: [Evaluation; 4] =
        [Evaluation::Network, Evaluation::Patterns, Evaluation::Strings, Evaluation::Runs];

    fn name(self) -> &'static str {
        match self {
            Evaluation::Network => "network",
            Evaluation::Patterns => "patterns",
            Evaluation::Strings => "strings",
            Evaluation::Runs => "runs",
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Evaluation {
    type Err = EngineError;

    fn from_str(text: &str) -> Result<Evaluation, EngineError> {
        let named = |evaluation: &Evaluation| evaluation.name().eq_ignore_ascii_case(text.trim());
        Evaluation::ALL.into_iter().find(named).ok_or_else(|| {
            let names = Evaluation::ALL.map(Evaluation::name).join(", ");
            EngineError(format!("unknown evaluation {text:?}: the evaluations are {names}"))
        })
    }
}

/// Weights for tests, which do not change with the built-in ones.
#[cfg(test)]
impl Options {
    /// An evaluation that searches five times as fast as a network.
    pub(crate) fn quick() -> Options {
        Options::with_weights(include_bytes!("../../tests/data/patterns-v1.weights"))
    }

    /// A network, for tests that need good judgement or a draw rate.
    pub(crate) fn strong() -> Options {
        Options::with_weights(include_bytes!("../../tests/data/network-v4.weights"))
    }

    pub(crate) fn with_weights(bytes: &[u8]) -> Options {
        Options { weights_data: Some(bytes.into()), hash_mb: 2, ..Options::default() }
    }
}
