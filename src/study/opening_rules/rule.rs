//! The opening rules, and their names.

use std::fmt;
use std::str::FromStr;

use crate::game::Rule;

/// More fifth moves than anyone declares, though Yamaguchi's rule sets no limit.
pub(crate) const MOST_OFFERS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningRule {
    Rif,
    Yamaguchi,
    /// With the most fifth moves that may be declared.
    Soosyrv(usize),
    /// With the number of fifth moves in an offer.
    Taraguchi(usize),
    Swap2,
}

impl OpeningRule {
    /// The rule that goes with it, unless it is used with several.
    pub(crate) fn usual_rule(self) -> Option<Rule> {
        (self != OpeningRule::Swap2).then_some(Rule::Renju)
    }

    /// The last stone, counted from 1, that must lie in a square about the centre.
    pub(super) fn last_confined_stone(self) -> usize {
        match self {
            OpeningRule::Swap2 => 0,
            OpeningRule::Taraguchi(_) => 5,
            _ => 3,
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OpeningRule::Rif => write!(f, "RIF"),
            OpeningRule::Yamaguchi => write!(f, "Yamaguchi"),
            OpeningRule::Soosyrv(most) => write!(f, "Soosyrv-{most}"),
            OpeningRule::Taraguchi(offers) => write!(f, "Taraguchi-{offers}"),
            OpeningRule::Swap2 => write!(f, "Swap2"),
        }
    }
}

impl FromStr for OpeningRule {
    type Err = String;

    fn from_str(text: &str) -> Result<OpeningRule, String> {
        let lower = text.trim().to_lowercase();
        let (name, digits) = lower.split_at(lower.trim_end_matches(char::is_numeric).len());
        let number = |usual| {
            let number = if digits.is_empty() { Some(usual) } else { digits.parse().ok() };
            let allowed = number.filter(|number| (1..=MOST_OFFERS).contains(number));
            allowed.ok_or(format!("the number of fifth moves must be from 1 to {MOST_OFFERS}"))
        };
        match (name.trim_end_matches(['-', '_', ' ']), digits) {
            ("rif", "") => Ok(OpeningRule::Rif),
            ("yamaguchi", "") => Ok(OpeningRule::Yamaguchi),
            ("soosyrv" | "soosõrv" | "soosorv", _) => number(8).map(OpeningRule::Soosyrv),
            ("taraguchi", _) => number(10).map(OpeningRule::Taraguchi),
            ("swap", "2") => Ok(OpeningRule::Swap2),
            _ => Err(format!(
                "unknown opening rule \"{text:.30}\": they are rif, yamaguchi, soosyrv-N, \
                 taraguchi-N and swap2"
            )),
        }
    }
}
