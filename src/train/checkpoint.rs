//! The optimiser's state between epochs.
//!
//! All little-endian: the magic, then as `u32` the version, a hash of the run's settings, the
//! epochs done and the steps taken,
//! then as `f32` the parameters and their two moments, and a `u64` checksum of all before it.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::adam::Adam;
use crate::random::checksum;

const MAGIC: &[u8; 8] = b"WUZICKPT";
const VERSION: u32 = 1;

pub(super) fn encode(adam: &Adam, settings: u32, epochs: u32) -> Vec<u8> {
    let numbers = [&adam.parameters, &adam.means, &adam.squares].into_iter().flatten();
    let words = [VERSION, settings, epochs, adam.steps]
        .into_iter()
        .chain(numbers.map(|number| number.to_bits()));
    let mut bytes: Vec<u8> =
        MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect();
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

/// Restores a new optimiser, and returns the epochs that it has done. A checkpoint with one of the
/// `former_lengths` leaves the parameters beyond it as they are.
pub(super) fn restore(
    adam: &mut Adam,
    path: &Path,
    settings: u32,
    former_lengths: &[usize],
) -> anyhow::Result<u32> {
    let mut decode = || {
        let bytes = fs::read(path)?;
        ensure!(bytes.starts_with(MAGIC), "it is not a wuzi checkpoint");
        let (body, sum) = bytes.split_last_chunk().context("it is cut short")?;
        let words: Vec<u32> =
            body.as_chunks().0.iter().skip(2).map(|&word| u32::from_le_bytes(word)).collect();
        let (&[version, its_settings, epochs, steps], numbers) =
            words.split_first_chunk().context("it is cut short")?;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this wuzi reads version {VERSION}"
        );
        ensure!(checksum(body) == u64::from_le_bytes(*sum), "it is damaged: the checksum is wrong");
        let mut lengths = former_lengths.iter().copied().chain([adam.parameters.len()]);
        let length = lengths
            .find(|length| numbers.len() == 3 * length)
            .context("it is for another evaluation")?;
        ensure!(
            its_settings == settings,
            "it is from a run with other games or settings: repeat that command, adding --resume"
        );
        let parts = [&mut adam.parameters, &mut adam.means, &mut adam.squares];
        for (number, &bits) in parts.into_iter().flat_map(|part| &mut part[..length]).zip(numbers) {
            *number = f32::from_bits(bits);
        }
        adam.steps = steps;
        Ok(epochs)
    };
    decode().with_context(|| format!("cannot resume from {}", path.display()))
}
