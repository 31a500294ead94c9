//! The file that holds an evaluation's weights.
//!
//! The contents are a `u16` kind, from version 5 the shape, and then the weights as `i16`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::network::layout;
use super::parts::{self, Part};
use super::patterns;
use crate::container::Format;

const FORMAT: Format =
    Format { name: "weights file", magic: b"WUZIWGTS", version: 5, version_size: 2 };
/// Far more than any weights take, so that a wrong path to a huge file fails fast.
const MAX_BYTES: u64 = 32 << 20;

/// The evaluation that a set of weights is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Patterns = 1,
    Network = 2,
}

impl Kind {
    /// The shape that the engine plays with, and that training makes.
    pub(crate) fn shape(self) -> &'static [Part] {
        match self {
            Kind::Patterns => &[Part { rows: 1, columns: patterns::WEIGHT_COUNT }],
            Kind::Network => &layout::SHAPE,
        }
    }

    /// The shape of a file that is too old to state one.
    fn unstated_shape(self, version: u16) -> &'static [Part] {
        match self {
            Kind::Patterns => self.shape(),
            Kind::Network => &layout::UNSTATED_SHAPE[..[9, 14, 16, 22][usize::from(version) - 1]],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) kind: Kind,
    /// It fits in that of the kind.
    pub(crate) shape: Vec<Part>,
    pub(crate) values: Vec<i16>,
}

impl Weights {
    /// Takes values in the shape of their kind.
    pub(crate) fn new(kind: Kind, values: Vec<i16>) -> Weights {
        Weights { kind, shape: kind.shape().to_vec(), values }
    }

    /// The values in the shape of their kind, with zeros for what they lack.
    pub(crate) fn padded(&self) -> Vec<i16> {
        let mut padded = vec![0; parts::length(self.kind.shape())];
        parts::widen((&self.values, &self.shape), (&mut padded, self.kind.shape()));
        padded
    }

    pub(crate) fn built_in(kind: Kind) -> Weights {
        let bytes: &[u8] = match kind {
            Kind::Patterns => include_bytes!("patterns.weights"),
            Kind::Network => include_bytes!("network.weights"),
        };
        Weights::decode(bytes).expect("the built-in weights are tested")
    }

    pub(crate) fn read(path: &Path) -> anyhow::Result<Weights> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
            Weights::decode(&bytes)
        };
        read().with_context(|| format!("cannot load weights from {}", path.display()))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::from((self.kind as u16).to_le_bytes());
        bytes.extend(parts::encode(&self.shape).flat_map(u32::to_le_bytes));
        bytes.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        FORMAT.pack(&bytes)
    }

    pub(crate) fn decode(bytes: &[u8]) -> anyhow::Result<Weights> {
        let (version, contents) = FORMAT.unpack(bytes)?;
        let (&kind, mut rest) = contents.split_first_chunk().context("it is cut short")?;
        let kind = match u16::from_le_bytes(kind) {
            1 => Kind::Patterns,
            2 => Kind::Network,
            other => bail!("it holds an unknown kind of weights ({other})"),
        };
        let word = || Some(u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?));
        let shape = match version {
            ..5 => kind.unstated_shape(version).to_vec(),
            _ => parts::decode(word).context("it is cut short")?,
        };
        parts::check_fit(&shape, kind.shape())?;
        let values =
            Vec::from_iter(rest.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        let (count, expected) = (values.len(), parts::length(&shape));
        ensure!(count == expected, "it holds {count} weights instead of {expected}");
        Ok(Weights { kind, shape, values })
    }
}
