//! The names that records give to rules.

use crate::game::Rule;

/// Renju and its opening rules, each of which implies it.
const RENJU: &str = "renju yamaguchi soosyrv soosorv soosõrv taraguchi tarannikov taranikov sakata \
                     jonsson jönsson 连珠 連珠 有禁 山口 索索夫 рэндзю рендзю";
/// Beside one of those, these words leave the rule in doubt.
const DENIALS: &str = "no non not without freestyle";
/// These say nothing about what wins.
const FILLERS: &str = "gomoku rule rules opening swap swap1 swap2";
/// What editors write when nobody has chosen a rule: mostly the rules of Go.
const DEFAULTS: &str = "japanese chinese korean aga goe ing nz gomoku";
const MAX_NAME: usize = 100;

/// The rule with this name or Gomocup number.
pub(super) fn rule(name: &str) -> Option<Rule> {
    if let Ok(code) = name.parse() {
        return Rule::from_code(code);
    }
    let name = (name.len() <= MAX_NAME).then(|| name.to_lowercase())?;
    let words = || name.split(|c: char| !c.is_alphanumeric());
    if RENJU.split(' ').any(|renju| name.contains(renju)) || words().any(|word| word == "rif") {
        let denied = words().any(|word| is_among(word, DENIALS)) || name.contains(['无', '無']);
        return (!denied).then_some(Rule::Renju);
    }
    let bare: String = words().filter(|word| !is_among(word, FILLERS)).collect();
    Rule::ALL.into_iter().find(|rule| rule.name().replace('-', "") == bare)
}

pub(super) fn is_an_editors_default(name: &str) -> bool {
    is_among(name, DEFAULTS)
}

/// The rule of a Gomocup league, whose name may have a size and a division joined to it.
pub(super) fn league(name: &str) -> Option<Rule> {
    let name = (name.len() <= MAX_NAME).then(|| name.to_lowercase())?;
    let leagues = [
        ("renju", Rule::Renju),
        ("standard", Rule::Standard),
        ("caro", Rule::CaroExact),
        ("freestyle", Rule::Freestyle),
        ("fastgame", Rule::Freestyle),
    ];
    let known = leagues.into_iter().find(|(league, _)| name.contains(league));
    known.map(|(_, rule)| rule).or_else(|| rule(&name))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|item| item.eq_ignore_ascii_case(word))
}
