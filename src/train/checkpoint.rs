//! The optimiser's state during a run.
//!
//! The contents are `u32` words: a hash of the run's settings, the epochs done, the steps taken, and
//! from version 2 the chunks done of the next epoch. From version 3, a count of the bases' words and
//! those words follow, and from version 4 the shape. Last come the parameters and their two moments.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ndarray::{Array2, s};

use super::soap::Soap;
use crate::container::Format;
use crate::eval::network::layout::UNSTATED_SHAPE;
use crate::eval::parts::{self, Part};

const FORMAT: Format =
    Format { name: "checkpoint", magic: b"WUZICKPT", version: 4, version_size: 4 };
/// Version 3 pads each basis to this side, whereas version 4 states it.
const PADDED_SIDE: u32 = 32;

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) epoch: u32,
    pub(super) chunk: u32,
}

/// Where the run that is to write `output` keeps its checkpoint.
pub(super) fn path_for(output: &Path) -> PathBuf {
    let mut name = output.as_os_str().to_owned();
    name.push(".checkpoint");
    name.into()
}

pub(super) fn encode(soap: &Soap, shape: &[Part], settings: u32, stage: Stage) -> Vec<u8> {
    let mut bases = Vec::new();
    for basis in soap.bases.iter().flat_map(|block| [block.first(), block.get(1)]) {
        bases.push(basis.map_or(0, |basis| basis.axes.nrows() as u32));
        let numbers =
            basis.into_iter().flat_map(|basis| [&basis.covariance, &basis.axes]).flatten();
        bases.extend(numbers.map(|number| number.to_bits()));
    }
    let numbers = [&soap.parameters, &soap.means, &soap.squares].into_iter().flatten();
    let words = [settings, stage.epoch, soap.steps, stage.chunk, bases.len() as u32]
        .into_iter()
        .chain(bases)
        .chain(parts::encode(shape))
        .chain(numbers.map(|number| number.to_bits()));
    FORMAT.pack(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
}

/// Restores a new optimiser of this `shape` or a smaller one, and returns how far it had come.
pub(super) fn restore(
    soap: &mut Soap,
    shape: &[Part],
    path: &Path,
    settings: u32,
) -> Result<Stage> {
    let mut decode = || {
        let bytes = fs::read(path)?;
        let (version, contents) = FORMAT.unpack(&bytes)?;
        let mut words = contents.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let mut next = || words.next().context("it is cut short");
        let (its_settings, epoch, steps) = (next()?, next()?, next()?);
        let chunk = if version >= 2 { next()? } else { 0 };
        let in_bases = if version >= 3 { next()? } else { 0 };
        let bases = Vec::from_iter(words.by_ref().take(in_bases as usize));
        let stated = if version >= 4 { parts::decode(|| words.next()) } else { None };
        let numbers = Vec::from_iter(words.map(f32::from_bits));
        let earlier = (1..=UNSTATED_SHAPE.len()).map(|count| &UNSTATED_SHAPE[..count]);
        let its_shape = (stated.as_deref().into_iter().chain([shape]).chain(earlier))
            .find(|its| {
                parts::check_fit(its, shape).is_ok() && 3 * parts::length(its) == numbers.len()
            })
            .filter(|its| its.len() > 1 || *its == shape)
            .context("it is for another evaluation")?;
        ensure!(
            its_settings == settings,
            "it is from a run with other games or settings: repeat those, or delete it to start afresh"
        );
        let targets = [&mut soap.parameters, &mut soap.means, &mut soap.squares];
        for (numbers, target) in numbers.chunks(numbers.len() / 3).zip(targets) {
            parts::widen((numbers, its_shape), (target, shape));
        }
        restore_bases(soap, bases.into_iter(), version);
        soap.steps = steps;
        Ok(Stage { epoch, chunk })
    };
    decode().with_context(|| format!("cannot resume from {}", path.display()))
}

/// Each block has two, as far as the words go. A smaller basis fills a corner of a larger one.
fn restore_bases(
    soap: &mut Soap,
    mut words: impl Iterator<Item = u32>,
    version: u16,
) -> Option<()> {
    for block in &mut soap.bases {
        for index in 0..2 {
            let side = if version >= 4 { words.next()? } else { PADDED_SIDE } as usize;
            let mut square = || {
                let numbers = words.by_ref().take(side.saturating_mul(side)).map(f32::from_bits);
                Array2::from_shape_vec((side, side), numbers.collect()).ok()
            };
            let (covariance, axes) = (square()?, square()?);
            if let Some(basis) = block.get_mut(index) {
                let shared = side.min(basis.axes.nrows());
                let corner = s![..shared, ..shared];
                basis.covariance.slice_mut(corner).assign(&covariance.slice(corner));
                basis.axes.slice_mut(corner).assign(&axes.slice(corner));
            }
        }
    }
    Some(())
}
