//! What the binary formats share: a magic and a version first, and checksums after their contents.

use anyhow::{Context, Result, ensure};

use crate::random::checksum;

/// A binary format. All its numbers are little-endian.
pub(crate) struct Format {
    /// What a message calls such a file.
    pub(crate) name: &'static str,
    pub(crate) magic: &'static [u8; 8],
    /// The version that is written. Every earlier one is read too.
    pub(crate) version: u16,
    /// The bytes that the version takes.
    pub(crate) version_size: usize,
}

impl Format {
    pub(crate) const fn header_size(&self) -> usize {
        self.magic.len() + self.version_size
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        [self.magic, &u64::from(self.version).to_le_bytes()[..self.version_size]].concat()
    }

    /// The version in the header that `bytes` start with.
    pub(crate) fn version_of(&self, bytes: &[u8]) -> Result<u16> {
        ensure!(bytes.starts_with(self.magic), "it is not a wuzi {}", self.name);
        let field = bytes.get(self.magic.len()..self.header_size()).context("it is cut short")?;
        let version = field.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        ensure!(
            (1..=self.version.into()).contains(&version),
            "it has format version {version}, and this wuzi reads up to version {}",
            self.version
        );
        Ok(version as u16)
    }

    /// A whole file: the header, `contents`, and a `u64` checksum of both.
    pub(crate) fn pack(&self, contents: &[u8]) -> Vec<u8> {
        seal::<8>([&self.header(), contents].concat())
    }

    /// The version and the contents of a file that [`pack`](Format::pack) made.
    pub(crate) fn unpack<'a>(&self, bytes: &'a [u8]) -> Result<(u16, &'a [u8])> {
        let version = self.version_of(bytes)?;
        ensure!(bytes.len() >= self.header_size() + 8, "it is cut short");
        let sealed = unseal::<8>(bytes).with_context(|| {
            format!("it is damaged or cut short: {} bytes long, with a wrong checksum", bytes.len())
        })?;
        Ok((version, &sealed[self.header_size()..]))
    }
}

/// `bytes`, followed by the low `N` bytes of their checksum.
pub(crate) fn seal<const N: usize>(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend_from_slice(&checksum(&bytes).to_le_bytes()[..N]);
    bytes
}

/// What was given to [`seal`], unless it has changed since.
pub(crate) fn unseal<const N: usize>(bytes: &[u8]) -> Option<&[u8]> {
    let (contents, sum) = bytes.split_last_chunk::<N>()?;
    checksum(contents).to_le_bytes().starts_with(sum).then_some(contents)
}
