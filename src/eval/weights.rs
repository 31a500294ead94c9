//! The file that holds an evaluation's weights.
//!
//! The contents are a `u16` kind and then the weights as `i16`. A version fixes each kind's layout,
//! and only adds weights at the end that do nothing while they are zero.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::{network, patterns};
use crate::container::Format;

const FORMAT: Format =
    Format { name: "weights file", magic: b"WUZIWGTS", version: 4, version_size: 2 };
/// Far more than any weights take, so that a wrong path to a huge file fails fast.
const MAX_BYTES: u64 = 32 << 20;

/// The evaluation that a set of weights is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Patterns = 1,
    Network = 2,
}

impl Kind {
    fn weight_count(self, version: u16) -> usize {
        match self {
            Kind::Patterns => patterns::WEIGHT_COUNT,
            Kind::Network if version == 1 => network::layout::REGION_LAYER.start,
            Kind::Network if version == 2 => network::layout::PHASE.start,
            Kind::Network if version == 3 => network::layout::LINK_BIAS.start,
            Kind::Network => network::layout::LENGTH,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) kind: Kind,
    pub(crate) values: Vec<i16>,
}

impl Weights {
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
        let words = [self.kind as i16].into_iter().chain(self.values.iter().copied());
        FORMAT.pack(&words.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
    }

    pub(crate) fn decode(bytes: &[u8]) -> anyhow::Result<Weights> {
        let (version, contents) = FORMAT.unpack(bytes)?;
        let mut words = contents.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let kind = match words.next().context("it is cut short")? {
            1 => Kind::Patterns,
            2 => Kind::Network,
            other => bail!("it holds an unknown kind of weights ({other})"),
        };
        let (count, expected) = (words.len(), kind.weight_count(version));
        ensure!(count == expected, "it holds {count} weights instead of {expected}");
        let mut values: Vec<i16> = words.collect();
        values.resize(kind.weight_count(FORMAT.version), 0);
        Ok(Weights { kind, values })
    }
}
