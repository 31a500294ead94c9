//! The optimiser's state during a run.
//!
//! The contents are `u32` words: a hash of the run's settings, the epochs done, the steps taken, from
//! version 2 the chunks done of the next epoch, and from version 3 a count of numbers in the bases.
//! Those numbers, the parameters and their two moments follow as `f32`.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::basis::Basis;
use super::soap::Soap;
use crate::container::Format;

const FORMAT: Format =
    Format { name: "checkpoint", magic: b"WUZICKPT", version: 3, version_size: 4 };

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) epoch: u32,
    pub(super) chunk: u32,
}

pub(super) fn encode(soap: &Soap, settings: u32, stage: Stage) -> Vec<u8> {
    let bases = Vec::from_iter(
        soap.bases.clone().iter_mut().flatten().flat_map(Basis::numbers).map(|number| *number),
    );
    let numbers = [&bases, &soap.parameters, &soap.means, &soap.squares].into_iter().flatten();
    let words = [settings, stage.epoch, soap.steps, stage.chunk, bases.len() as u32]
        .into_iter()
        .chain(numbers.map(|number| number.to_bits()));
    FORMAT.pack(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
}

/// Restores a new optimiser, and returns how far it had come. A checkpoint with one of the
/// `former_lengths` leaves the parameters beyond it as they are.
pub(super) fn restore(
    soap: &mut Soap,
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
        let in_bases = if version >= 3 { next()? } else { 0 };
        let bases = Vec::from_iter(words.by_ref().take(in_bases as usize));
        let mut lengths = former_lengths.iter().copied().chain([soap.parameters.len()]);
        let length = lengths
            .find(|length| words.len() == 3 * length)
            .context("it is for another evaluation")?;
        ensure!(
            its_settings == settings,
            "it is from a run with other games or settings: repeat that command, adding --resume"
        );
        let parts = [&mut soap.parameters, &mut soap.means, &mut soap.squares];
        for (number, bits) in parts.into_iter().flat_map(|part| &mut part[..length]).zip(words) {
            *number = f32::from_bits(bits);
        }
        for (number, bits) in soap.bases.iter_mut().flatten().flat_map(Basis::numbers).zip(bases) {
            *number = f32::from_bits(bits);
        }
        soap.steps = steps;
        Ok(Stage { epoch, chunk })
    };
    decode().with_context(|| format!("cannot resume from {}", path.display()))
}
