//! From SGF's tokens to a tree, and what its header says.

use std::mem::take;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::names;
use super::syntax::{Scanner, Token};
use crate::game::{Color, Rule};
use crate::record::draft::{Draft, Given, MAX_STEPS};
use crate::record::line::letter;
use crate::record::tree::{Move, NodeId, Property, ROOT, point, unescape};
use crate::record::{Hint, RecordError, excerpt, rule_names};

/// Gomoku is game 4, but its programs also write Go's 1, and 5.
const GAME_TYPES: [&str; 4] = ["", "1", "4", "5"];

pub(in crate::record) fn read(text: &str, given: Given) -> impl Iterator<Item = Result<Draft>> {
    let mut scanner = Scanner::new(text);
    std::iter::from_fn(move || {
        let mut game = Builder { size: given.size(), ..Builder::default() };
        let mut meaning = Ok(());
        let syntax = scanner.game(|line, token| {
            if meaning.is_ok() {
                meaning = game.take(line, token).and_then(|()| Ok(given.admit(&game.draft.tree)?));
            }
        })?;
        game.draft.rule = game.draft.rule.or(game.title_rule);
        Some(syntax.and(meaning).map(|()| game.draft))
    })
}

#[derive(Default)]
struct Builder<'a> {
    draft: Draft,
    size: usize,
    /// The rule that the game's name ends with.
    title_rule: Option<Rule>,
    /// The node that the next one follows; none before the root.
    last: Option<NodeId>,
    /// For each open bracket, the node that it branches from.
    forks: Vec<Option<NodeId>>,
    /// Once the main line has ended, how many of its brackets are still open.
    trunk: Option<usize>,
    /// The line on which the node in hand began.
    node_line: Option<usize>,
    /// Whether a bracket has opened, and no node has been added since.
    is_bare: bool,
    /// The properties of the node in hand, and all their values.
    pending: Vec<Pending<'a>>,
    values: String,
}

struct Pending<'a> {
    name: &'a str,
    is_known: bool,
    line: usize,
    values: Range<usize>,
}

impl<'a> Builder<'a> {
    fn take(&mut self, line: usize, token: Token<'a>) -> Result<()> {
        match token {
            Token::Open => {
                self.end_node()?;
                self.forks.push(self.last);
                self.is_bare = true;
            }
            Token::Close => {
                if self.is_bare {
                    self.node_line.get_or_insert(line);
                }
                self.end_node()?;
                self.last = self.forks.pop().flatten().or(Some(ROOT));
                self.trunk = Some(self.trunk.unwrap_or(usize::MAX).min(self.forks.len()));
            }
            Token::Node => {
                self.end_node()?;
                self.node_line = Some(line);
            }
            Token::Name(written) => self.begin_property(line, written)?,
            Token::Value(value) => {
                self.values.push_str(value);
                self.pending.last_mut().context("a value has no name")?.values.end += value.len();
            }
            Token::Foreign(text) => {
                bail!("line {line}: {} is not SGF; give it a file of its own", excerpt(text))
            }
            Token::Outside(text) => {
                let fault = "{} is outside the game's brackets";
                bail!(RecordError::coded("outside_game", fault, &[&excerpt(text)]).on_line(line))
            }
        }
        Ok(())
    }

    fn begin_property(&mut self, line: usize, written: &'a str) -> Result<()> {
        let standard = names::standard(written);
        let name = standard.unwrap_or(written);
        let is_stray =
            self.trunk == Some(self.forks.len()) && matches!(name, "B" | "W" | "AB" | "AW" | "AE");
        ensure!(!is_stray, "line {line}: {name} follows a variation, but is not in one");
        ensure!(self.pending.len() < MAX_STEPS, "line {line}: a node has too many properties");
        self.node_line.get_or_insert(line);
        let values = self.values.len()..self.values.len();
        self.pending.push(Pending { name, is_known: standard.is_some(), line, values });
        Ok(())
    }

    fn end_node(&mut self) -> Result<()> {
        let Some(line) = self.node_line.take() else { return Ok(()) };
        let (mut pending, mut values) = (take(&mut self.pending), take(&mut self.values));
        let property =
            |it: &Pending<'a>| Property { name: it.name, written: &values[it.values.clone()] };
        if self.trunk.is_none() {
            for it in &pending {
                let inspected = self.inspect(property(it), it.is_known, it.line);
                inspected.with_context(|| format!("line {}: {}", it.line, it.name))?;
            }
            pending.retain(|it| !names::is_header(it.name));
        }
        self.add_nodes(line, pending.iter().map(|it| (it.line, property(it))))?;
        pending.clear();
        values.clear();
        (self.pending, self.values, self.is_bare) = (pending, values, false);
        Ok(())
    }

    /// Adds one node, or several if the root has a move or a node has two.
    fn add_nodes<'p>(
        &mut self,
        line: usize,
        properties: impl Iterator<Item = (usize, Property<'p>)> + Clone,
    ) -> Result<()> {
        let (size, is_root) = (self.size, self.last.is_none());
        let is_move = |property: Property| {
            property.values().all(|value| read_move(property.name, value, size).is_some())
        };
        if is_root {
            self.draft.note_line(line);
        }
        let mut first = None;
        for (line, property) in properties.clone().filter(|&(_, property)| is_move(property)) {
            for value in property.values() {
                first = first.or(Some(self.add_node(line, read_move(property.name, value, size))?));
            }
        }
        let first = match first {
            Some(node) => node,
            None if is_root => *self.last.insert(ROOT),
            None => {
                self.add_node(properties.clone().next().map_or(line, |(line, _)| line), None)?
            }
        };
        let (mut has_moved, mut turn) = (false, None);
        for (line, property) in properties {
            has_moved |= is_move(property);
            if has_moved && property.name == "PL" {
                turn = Some((line, property));
                continue;
            } else if is_move(property) {
                turn = None;
                continue;
            }
            let node = match names::is_an_annotation(property.name) {
                true => self.last.unwrap_or(ROOT),
                false if is_root => ROOT,
                false => first,
            };
            self.draft.tree.add(node, property)?;
        }
        // In the tree, a node's `PL` takes effect before its move.
        if let Some((line, property)) = turn {
            let node = self.add_node(line, None)?;
            self.draft.tree.add(node, property)?;
        }
        Ok(())
    }

    fn add_node(&mut self, line: usize, played: Option<Move>) -> Result<NodeId> {
        if self.trunk.is_none() {
            self.draft.note_line(line);
        }
        Ok(*self.last.insert(self.draft.tree.add_child(self.last.unwrap_or(ROOT), played)?))
    }

    /// Looks at a property of the main line for what it says of the board and the rule.
    fn inspect(&mut self, property: Property, is_known: bool, line: usize) -> Result<()> {
        let draft = &mut self.draft;
        if !is_known && property.values().any(resembles_a_point) {
            let doubt = "the unknown property {} may be a stone, but none was placed";
            draft.warn(
                line,
                RecordError::coded("unplaced_stones", doubt, &[&excerpt(property.name)]),
            );
        }
        let is_read = matches!(property.name, "GM" | "SZ" | "RU" | "GN" | "QPR");
        for text in property.values().take_while(|_| is_read).map(unescape) {
            let value = text.trim();
            match property.name {
                "GM" => {
                    let is_gomoku = GAME_TYPES.contains(&value);
                    ensure!(is_gomoku, "game type {} is not gomoku", excerpt(value));
                }
                "SZ" => {
                    self.size = size(value)?;
                    let earlier = draft.size.replace(self.size).unwrap_or(self.size);
                    ensure!(
                        earlier == self.size,
                        "the size was {earlier}, and is now {}",
                        self.size
                    );
                }
                "RU" => read_rule(draft, value, line),
                "GN" => self.title_rule = title_rule(value),
                _ => {
                    let doubt = "{} may hold opening stones, but none was placed";
                    draft.warn(
                        line,
                        RecordError::coded("unplaced_stones", doubt, &[&property.name]),
                    );
                }
            }
        }
        Ok(())
    }
}

/// The move that a property's value stands for, on a board of `size`.
pub(in crate::record) fn read_move(name: &str, value: &str, size: usize) -> Option<Move> {
    let color = Color::ALL.into_iter().find(|&color| letter(color) == name)?;
    let text = unescape(value);
    let point = if is_pass(text.trim(), size) { None } else { Some(point(text.trim()).ok()?) };
    Some(Move { color, point })
}

pub(in crate::record) fn read_rule(draft: &mut Draft, value: &str, line: usize) {
    let named = format!("RU: {}", excerpt(value));
    match rule_names::rule(value) {
        Some(rule) if draft.rule.is_none_or(|earlier| earlier == rule) => draft.rule = Some(rule),
        Some(_) => {
            let fault =
                RecordError::coded("second_rule", "{} is the game's second rule", &[&named]);
            draft.rule_fault = Some(fault.on_line(line));
        }
        None if value.is_empty() => {}
        None if rule_names::is_an_editors_default(value) => {
            let doubt = RecordError::coded("vague_rule", "{} does not say what wins", &[&named]);
            draft.warn(line, doubt.with_hint(Some(Hint::GiveRule)));
        }
        None => {
            let rules = Rule::ALL.map(Rule::name).join(", ");
            let fault =
                RecordError::coded("unknown_rule", "{} is none of the rules {}", &[&named, &rules]);
            draft.rule_fault = Some(fault.on_line(line));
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

fn size(value: &str) -> Result<usize> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    ensure!(width == height, "the board {} is not a square", excerpt(value));
    width.parse().ok().with_context(|| format!("{} is not a board size", excerpt(value)))
}
