//! The optimiser's state during a run.
//!
//! The contents are `u32` words: a hash of the run's settings, the epochs done, the steps taken and,
//! from version 2, the chunks done of the next epoch. The parameters and their two moments follow
//! as `f32`.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::adam::Adam;
use crate::container::Format;

const FORMAT: Format =
    Format { name: "checkpoint", magic: b"WUZICKPT", version: 2, version_size: 4 };

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) epoch: u32,
    pub(super) chunk: u32,
}

pub(super) fn encode(adam: &Adam, settings: u32, stage: Stage) -> Vec<u8> {
    let numbers = [&adam.parameters, &adam.means, &adam.squares].into_iter().flatten();
    let words = [settings, stage.epoch, adam.steps, stage.chunk]
        .into_iter()
        .chain(numbers.map(|number| number.to_bits()));
    FORMAT.pack(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
}

/// Restores a new optimiser, and returns how far it had come. A checkpoint with one of the
/// `former_lengths` leaves the parameters beyond it as they are.
pub(super) fn restore(
    adam: &mut Adam,
    path: &Path,
    settings: u32,
    former_lengths: &[usize],
) -> anyhow::Result<Stage> {
    let mut decode = || {
        let bytes = fs::read(path)?;
        let (version, contents) = FORMAT.unpack(&bytes)?;
        let mut words = contents.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let mut next = || words.next().context("it is cut short");
        let (its_settings, epoch, steps) = (next()?, next()?, next()?);
        let chunk = if version >= 2 { next()? } else { 0 };
        let mut lengths = former_lengths.iter().copied().chain([adam.parameters.len()]);
        let length = lengths
            .find(|length| words.len() == 3 * length)
            .context("it is for another evaluation")?;
        ensure!(
            its_settings == settings,
            "it is from a run with other games or settings: repeat that command, adding --resume"
        );
        let parts = [&mut adam.parameters, &mut adam.means, &mut adam.squares];
        for (number, bits) in parts.into_iter().flat_map(|part| &mut part[..length]).zip(words) {
            *number = f32::from_bits(bits);
        }
        adam.steps = steps;
        Ok(Stage { epoch, chunk })
    };
    decode().with_context(|| format!("cannot resume from {}", path.display()))
}
