//! The file that holds an evaluation's weights.
//!
//! All little-endian: the magic, a `u16` version, a `u16` kind, the weights as `i16`, and a `u64`
//! checksum of all that comes before it. A version fixes each kind's layout, and only adds weights
//! at the end that do nothing while they are zero.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::{network, patterns};
use crate::random::checksum;

const MAGIC: &[u8; 8] = b"WUZIWGTS";
const VERSION: u16 = 2;
const HEADER: usize = MAGIC.len() + 4;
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
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &(self.kind as u16).to_le_bytes()].concat();
        bytes.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn decode(bytes: &[u8]) -> anyhow::Result<Weights> {
        ensure!(bytes.starts_with(MAGIC), "it is not a wuzi weights file");
        let (body, stored_sum) = (bytes.split_last_chunk())
            .filter(|(body, _)| body.len() >= HEADER)
            .context("the file is cut short")?;
        let field = |at: usize| u16::from_le_bytes([body[at], body[at + 1]]);
        let version = field(MAGIC.len());
        ensure!(
            (1..=VERSION).contains(&version),
            "it has format version {version}, and this wuzi reads versions 1 to {VERSION}"
        );
        let kind = match field(MAGIC.len() + 2) {
            1 => Kind::Patterns,
            2 => Kind::Network,
            other => bail!("it holds an unknown kind of weights ({other})"),
        };
        let expected = HEADER + 2 * kind.weight_count(version) + stored_sum.len();
        ensure!(
            bytes.len() == expected,
            "it is damaged: {} bytes long instead of {expected}",
            bytes.len()
        );
        ensure!(
            checksum(body) == u64::from_le_bytes(*stored_sum),
            "it is damaged: the checksum is wrong"
        );
        let mut values: Vec<i16> =
            body[HEADER..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        values.resize(kind.weight_count(VERSION), 0);
        Ok(Weights { kind, values })
    }
}
