//! One of several equal parts of a numbered job.

use std::fmt;
use std::str::FromStr;

/// Part K of N, written `K/N` and counted from 1. It owns every Nth item of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    part: u64,
    parts: u64,
}

impl Shard {
    /// Whether the item numbered `index`, from 0, belongs to this part.
    pub(crate) fn owns(self, index: u64) -> bool {
        index % self.parts == self.part - 1
    }

    /// How many of the first `items` belong to this part.
    pub(crate) fn share_of(self, items: u64) -> u64 {
        items.saturating_sub(self.part - 1).div_ceil(self.parts)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parse = || {
            let (part, parts) = text.split_once('/')?;
            let shard =
                Shard { part: part.trim().parse().ok()?, parts: parts.trim().parse().ok()? };
            (1..=shard.parts).contains(&shard.part).then_some(shard)
        };
        parse().ok_or_else(|| "expected K/N with K from 1 to N, as in 2/8".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn every_item_has_one_owner() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|item| shards.iter().filter(|shard| shard.owns(item)).count() == 1));
    }

    #[test]
    fn impossible_shards_are_refused() {
        assert!(
            ["0/3", "4/3", "1/0", "1", "a/b"].iter().all(|text| text.parse::<Shard>().is_err())
        );
    }
}
