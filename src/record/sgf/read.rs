//! What SGF's properties mean.

use anyhow::{Context, Result, bail, ensure};

use super::names::Name;
use super::syntax::{Scanner, Token, unescape};
use crate::game::{Color, Point, Rule};
use crate::record::draft::{Draft, MAX_STEPS, Step};
use crate::record::{GameResult, Hint, excerpt, rule_names};

/// Gomoku is game 4, but its programs also write Go's 1, and 5.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];

/// The games of a text. Those that name no size are on a board of `size`.
pub(in crate::record) fn read(text: &str, size: usize) -> impl Iterator<Item = Result<Draft>> {
    let mut scanner = Scanner::new(text);
    std::iter::from_fn(move || {
        let (draft, node) = (Draft::default(), Vec::new());
        let mut game = MainLine { draft, size, name: Name::Harmless, node, title_rule: None };
        let mut meaning = Ok(());
        let syntax = scanner.game(|line, token| {
            if meaning.is_ok() {
                meaning = game.take(line, token);
            }
        })?;
        game.draft.rule = game.draft.rule.or(game.title_rule);
        Some(syntax.and(meaning).map(|()| game.draft))
    })
}

struct MainLine<'a> {
    draft: Draft,
    size: usize,
    /// The property that the next values belong to.
    name: Name<'a>,
    node: Vec<Property<'a>>,
    /// The rule that the game's name ends with.
    title_rule: Option<Rule>,
}

struct Property<'a> {
    order: usize,
    name: &'static str,
    value: &'a str,
    line: usize,
}

impl<'a> MainLine<'a> {
    fn take(&mut self, line: usize, token: Token<'a>) -> Result<()> {
        match (token, self.name) {
            (Token::Name(written), _) => self.name = Name::of(written),
            (Token::Value(value), Name::Read(name, order)) => {
                ensure!(self.node.len() < MAX_STEPS, "line {line}: a node has too many values");
                self.node.push(Property { order, name, value, line });
            }
            (Token::Value(value), Name::Unknown(name)) if resembles_a_point(value) => {
                let doubt = format!("the unknown property {} may be a stone", excerpt(name));
                self.draft.warn(line, &format!("{doubt}, and was left out"), None);
                self.name = Name::Harmless;
            }
            (Token::Value(_), _) => {}
            (Token::NodeEnd, _) => self.read_node()?,
            (Token::Unplaced(written), _) => {
                if let Name::Read(name @ ("B" | "W" | "AB" | "AW" | "AE"), _) = Name::of(written) {
                    bail!("line {line}: {name} follows a variation, but is not in one");
                }
            }
            (Token::Outside(text), _) => {
                let doubt = format!("{} is outside the game's brackets", excerpt(text));
                self.draft.warn(line, &format!("{doubt}, and was left out"), None);
            }
        }
        Ok(())
    }

    fn read_node(&mut self) -> Result<()> {
        let mut node = std::mem::take(&mut self.node);
        node.sort_by_key(|property| property.order);
        node.into_iter().try_for_each(|Property { name, value, line, .. }| {
            self.read_property(name, value, line).with_context(|| format!("line {line}: {name}"))
        })
    }

    fn read_property(&mut self, name: &str, escaped: &str, line: usize) -> Result<()> {
        let draft = &mut self.draft;
        draft.count_text(escaped.len())?;
        let text = unescape(escaped);
        let value = text.trim();
        let color = if name.ends_with('B') { Color::Black } else { Color::White };
        match name {
            "GM" => {
                ensure!(GAME_TYPES.contains(&value), "game type {} is not gomoku", excerpt(value));
            }
            "SZ" => {
                self.size = size(value)?;
                let earlier = draft.size.replace(self.size).unwrap_or(self.size);
                ensure!(earlier == self.size, "the size was {earlier}, and is now {}", self.size);
            }
            "RU" => read_rule(draft, value, line),
            "GN" => self.title_rule = title_rule(value),
            "RE" => draft.result = result(value),
            "PB" => draft.black = Some(text),
            "PW" => draft.white = Some(text),
            "C" | "GC" => draft.push(line, Step::Comment(text))?,
            "PL" => draft.push(line, Step::Turn(player(value)?))?,
            "B" | "W" if is_pass(value, self.size) => draft.push(line, Step::Turn(!color))?,
            "B" | "W" => draft.push(line, Step::Play(point(value)?, Some(color)))?,
            "AB" | "AW" | "AE" if !value.is_empty() => {
                for point in rectangle(value)? {
                    draft.push(line, Step::Set(point, (name != "AE").then_some(color)))?;
                }
            }
            "QPR" => draft.warn(line, "QPR may hold opening stones, and was left out", None),
            _ => {}
        }
        Ok(())
    }
}

fn read_rule(draft: &mut Draft, value: &str, line: usize) {
    let named = format!("RU: {}", excerpt(value));
    match rule_names::rule(value) {
        Some(rule) if draft.rule.is_none_or(|earlier| earlier == rule) => draft.rule = Some(rule),
        Some(_) => {
            draft.rule_fault = Some(format!("line {line}: {named} is the game's second rule"))
        }
        None if value.is_empty() => {}
        None if rule_names::is_an_editors_default(value) => {
            let doubt = format!("{named} does not say what wins, and was left out");
            draft.warn(line, &doubt, Some(Hint::GiveRule));
        }
        None => {
            let rules = Rule::ALL.map(Rule::name).join(", ");
            draft.rule_fault = Some(format!("line {line}: {named} is none of the rules {rules}"));
        }
    }
}

/// A renju server ends the game's name with the opening rule, as in `RIF rule`.
fn title_rule(title: &str) -> Option<Rule> {
    rule_names::rule(title.strip_suffix(" rule")?.rsplit(' ').next()?)
        .filter(|&rule| rule == Rule::Renju)
}

/// On a board of 20 or more, `tt` is a point.
fn is_pass(value: &str, size: usize) -> bool {
    let is = |word: &str| value.eq_ignore_ascii_case(word);
    is("") || is("pass") || is("--") || is("tt") && size < 20
}

fn resembles_a_point(value: &str) -> bool {
    matches!(value.as_bytes(), [b'a'..=b'v', b'a'..=b'v'])
}

fn point(value: &str) -> Result<Point> {
    let index = |letter: u8| letter.to_ascii_lowercase() - b'a';
    match *value.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Ok(Point::new(index(x), index(y)))
        }
        _ => bail!("{} is not a point: expected two letters, as in hh", excerpt(value)),
    }
}

/// A point, or all those between two corners, as in `aa:cc`.
fn rectangle(value: &str) -> Result<impl Iterator<Item = Point>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (point(from)?, point(to)?);
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row = move |y| span(from.x(), to.x()).map(move |x| Point::new(x, y));
    Ok(span(from.y(), to.y()).flat_map(row))
}

fn size(value: &str) -> Result<usize> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    ensure!(width == height, "the board {} is not a square", excerpt(value));
    width.parse().ok().with_context(|| format!("{} is not a board size", excerpt(value)))
}

fn player(value: &str) -> Result<Color> {
    match value {
        "B" | "b" | "1" => Ok(Color::Black),
        "W" | "w" | "2" => Ok(Color::White),
        _ => bail!("{} is neither B nor W", excerpt(value)),
    }
}

fn result(value: &str) -> Option<GameResult> {
    match value.to_ascii_lowercase().as_str() {
        "0" | "draw" | "jigo" => Some(GameResult::Draw),
        text => Some(GameResult::Win(player(text.split('+').next()?).ok()?)),
    }
}
