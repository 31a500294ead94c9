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

/// The optimiser of `count` parameters, and the epochs that it has done.
pub(super) fn read(path: &Path, settings: u32, count: usize) -> anyhow::Result<(Adam, u32)> {
    let decode = || {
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
        ensure!(numbers.len() == 3 * count, "it is for another evaluation");
        ensure!(
            its_settings == settings,
            "it is from a run with other games or settings: repeat that command, adding --resume"
        );
        let part = |index: usize| {
            numbers[index * count..][..count].iter().map(|&bits| f32::from_bits(bits)).collect()
        };
        Ok((Adam { parameters: part(0), means: part(1), squares: part(2), steps }, epochs))
    };
    decode().with_context(|| format!("cannot resume from {}", path.display()))
}
