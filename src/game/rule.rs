//! What counts as a win.

use std::fmt;
use std::str::FromStr;

use super::Color;

/// The rule that a game is played under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win; six or more are legal and win nothing.
    Standard,
    /// Black needs exactly five, and loses by an overline, a double four or a double three.
    Renju,
    /// Five win unless enemy stones cap both ends; six or more always win.
    Caro,
    /// As caro, but six or more win nothing.
    CaroExact,
}

impl Rule {
    pub(crate) const ALL: [Rule; 5] =
        [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];

    /// Whether an unbroken row wins. It is `capped` when enemy stones stand at both ends.
    pub(crate) fn row_wins(self, color: Color, length: usize, capped: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(capped && self.has_caps()),
            _ => match self {
                Rule::Freestyle | Rule::Caro => true,
                Rule::Standard | Rule::CaroExact => false,
                Rule::Renju => color == Color::White,
            },
        }
    }

    /// Whether enemy stones at both ends spoil a five.
    pub(crate) fn has_caps(self) -> bool {
        matches!(self, Rule::Caro | Rule::CaroExact)
    }

    /// Whether `color` can lose by a foul.
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Rule::Renju && color == Color::Black
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Caro => "caro",
            Rule::CaroExact => "caro-exact",
        }
    }

    /// The rule's number in the Gomocup protocol.
    pub(crate) fn code(self) -> u8 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro => 8,
            Rule::CaroExact => 9,
        }
    }

    /// The rule with a Gomocup number. GUIs send 2 for renju, and 5 and 6 for freestyle with swaps.
    pub(crate) fn from_code(code: i64) -> Option<Rule> {
        match code {
            2 => Some(Rule::Renju),
            5 | 6 => Some(Rule::Freestyle),
            _ => Rule::ALL.into_iter().find(|rule| i64::from(rule.code()) == code),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Rule, ParseRuleError> {
        Rule::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseRuleError(text.chars().take(20).collect()))
    }
}

/// The text did not name a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseRuleError(String);

impl fmt::Display for ParseRuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "unknown rule {:?}: the rules are {}",
            self.0,
            Rule::ALL.map(Rule::name).join(", ")
        )
    }
}

impl std::error::Error for ParseRuleError {}
